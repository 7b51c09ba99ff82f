// The page around a notebook: its theme, its widgets, and a notice when its kernel has gone.

import { showLost } from "../../link/lost.js";
import { beforeEachUpload, showWidget, voila } from "../../upstream/static/widget-manager.js";

const dark = matchMedia("(prefers-color-scheme: dark)");
const followSystem = () => {
  document.body.dataset.jpThemeLight = String(!dark.matches);
  document.body.dataset.jpThemeName = dark.matches ? "JupyterLab Dark" : "JupyterLab Light";
};
dark.addEventListener("change", followSystem);
followSystem();

// A board waits for the typeface before it draws.
for (const face of document.fonts) face.load().catch(() => {});

// anywidget needs this, and browsers keep it from a class's plain http:// address.
/** @type {any} */ (crypto).randomUUID ??= () =>
  "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
    (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
  );

// anywidget needs this too, and Safari has it only from 17.4.
AbortSignal.any ??= (signals) => {
  const all = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) all.abort(signal.reason);
    signal.addEventListener("abort", () => all.abort(signal.reason), { signal: all.signal });
  }
  return all.signal;
};

const part = (/** @type {string} */ name) => /** @type {HTMLElement} */ (document.getElementById(`gk-site-${name}`));

const most = Number(document.body.dataset.maxUpload);
if (most) {
  beforeEachUpload((event) => {
    const files = /** @type {HTMLInputElement} */ (event.target).files ?? [];
    const refusal = part("refusal");
    refusal.hidden = [...files].reduce((sum, file) => sum + file.size, 0) <= most;
    if (refusal.hidden) return;
    event.stopImmediatePropagation();
    refusal.textContent = `That file is too big: the limit is ${most / 1e6} MB.`;
    setTimeout(() => {
      refusal.hidden = true;
    }, 10000);
  });
}

// Leaving a page ends its kernel, so the Back button must not bring back the old page.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const until = (/** @type {() => unknown} */ isSo) =>
  new Promise((resolve) => {
    const look = () => (isSo() ? resolve(true) : setTimeout(look, 10));
    look();
  });

addEventListener("load", async () => {
  const reveal = () => {
    part("loading")?.remove();
    document.body.dataset.ready = "true";
  };
  await until(voila);
  const manager = voila().widgetManager;
  if (!manager) {
    showLost("kernel", true);
    return reveal();
  }
  const { kernel } = manager;
  const tell = () => {
    const live = kernel.connectionStatus === "connected" && kernel.status !== "dead";
    showLost("kernel", !live || kernel.isDisposed);
  };
  // A short break mends itself, and a page that is being left needs no notice. So wait a little.
  for (const signal of [kernel.connectionStatusChanged, kernel.disposed]) {
    signal.connect(() => setTimeout(tell, 3000));
  }
  // Showing the prose before the widgets would make it jump.
  const patience = setTimeout(reveal, 15000);
  if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
  // The game comes first. The widgets further down wait for its first frame, but not for long.
  const [first, ...others] = /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll(".gk-site-output[data-widget]")
  );
  if (first) await showWidget(manager, first);
  clearTimeout(patience);
  reveal();
  const board = first?.querySelector(".gk-board");
  const late = performance.now() + 1000;
  await until(() => !board || board.hasAttribute("data-frames") || performance.now() > late);
  for (const place of others) {
    await new Promise((resolve) => setTimeout(resolve));
    showWidget(manager, place);
  }
});
