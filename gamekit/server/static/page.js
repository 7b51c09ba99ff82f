// The page around a notebook: its theme, its widgets, and a notice when its kernel has gone.
(() => {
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
  crypto.randomUUID ??= () =>
    "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx".replace(/x/g, () =>
      (crypto.getRandomValues(new Uint8Array(1))[0] % 16).toString(16),
    );

  // anywidget gives a widget's script two seconds to load, and past that drops all its messages.
  // A slow phone can take longer.
  const timeout = AbortSignal.timeout.bind(AbortSignal);
  AbortSignal.timeout = (ms) => timeout(ms === 2000 ? 120000 : ms);

  // An upload button sends its files in one message, and a class server hangs up on a large one.
  // The button's <input> is outside the page, so it is met only as it is clicked.
  const most = Number(document.body.dataset.maxUpload);
  const refuseLarge = (event) => {
    const refusal = document.getElementById("gk-site-refusal");
    refusal.hidden = [...event.target.files].reduce((sum, file) => sum + file.size, 0) <= most;
    if (refusal.hidden) return;
    event.stopImmediatePropagation();
    refusal.textContent = `That file is too big: the limit is ${most / 1e6} MB.`;
    setTimeout(() => (refusal.hidden = true), 10000);
  };
  HTMLInputElement.prototype.click = function () {
    if (most && this.type === "file" && !this.isConnected) {
      this.addEventListener("change", refuseLarge, { capture: true });
    }
    HTMLElement.prototype.click.call(this);
  };

  // Voila calls this during a slow cell, to keep the connection open.
  window.voila_heartbeat = () => {};

  // Leaving a page ends its kernel, so the Back button must not bring back the old page.
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  const until = (isSo) =>
    new Promise((resolve) => {
      const look = () => (isSo() ? resolve() : setTimeout(look, 10));
      look();
    });

  // Voila would do this before the widgets' state has come, and on a slow machine it gives up.
  const showWidget = (manager, place) => {
    const kind = "application/vnd.jupyter.widget-view+json";
    const output = manager.rendermime.createRenderer(kind);
    output.addClass("jp-OutputArea-output");
    output.constructor.attach(output, place);
    return output.renderModel({ data: { [kind]: { model_id: place.dataset.widget } } });
  };

  addEventListener("load", async () => {
    const asleep = document.getElementById("gk-site-asleep");
    const reveal = () => {
      document.getElementById("gk-site-loading")?.remove();
      document.body.dataset.ready = "true";
    };
    await until(() => window.jupyterapp);
    const manager = window.jupyterapp.widgetManager;
    if (!manager) {
      asleep.hidden = false;
      return reveal();
    }
    const { kernel } = manager;
    const tell = () => {
      const live = kernel.connectionStatus === "connected" && kernel.status !== "dead";
      asleep.hidden = live && !kernel.isDisposed;
    };
    // A short break mends itself, and a page that is being left needs no notice. So wait a little.
    for (const signal of [kernel.connectionStatusChanged, kernel.disposed]) {
      signal.connect(() => setTimeout(tell, 3000));
    }
    // Showing the prose before the widgets would make it jump.
    const patience = setTimeout(reveal, 15000);
    if (!manager.restoredStatus) await new Promise((resolve) => manager.restored.connect(resolve));
    // The game comes first. The widgets further down wait for its first frame, but not for long.
    const [first, ...others] = document.querySelectorAll(".gk-site-output[data-widget]");
    if (first) await showWidget(manager, first);
    clearTimeout(patience);
    reveal();
    const board = first?.querySelector(".gk-board"), late = performance.now() + 1000;
    await until(() => !board || board.dataset.frames || performance.now() > late);
    for (const place of others) {
      await new Promise((resolve) => setTimeout(resolve));
      showWidget(manager, place);
    }
  });
})();
