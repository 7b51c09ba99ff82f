// The one notice that a page has lost touch with Python.

import { button, make } from "./dom.js";

const ID = "gk-lost";
// A notebook has no style sheet of ours outside its widgets, so the notice brings its own.
const STYLE = `
#${ID} {
  position: fixed; inset: auto 12px 32px; z-index: 1000; display: flex; gap: 16px; align-items: center;
  width: fit-content; margin: 0 auto; padding: 10px 10px 10px 18px; border-radius: 16px; box-shadow: 0 8px 30px #0004;
  border: 2px solid var(--gk-warn, var(--jp-warn-color1)); background: var(--gk-paper, var(--jp-layout-color1));
  color: var(--gk-ink, var(--jp-ui-font-color1)); font: 16px/1.5 Nunito, system-ui, sans-serif;
}
#${ID}[hidden] { display: none; }
#${ID} :is(a, button) {
  padding: 8px 18px; border: 0; border-radius: 10px; font: inherit; font-weight: 700; cursor: pointer;
  text-decoration: none;
  background: var(--gk-accent, var(--jp-brand-color1)); color: var(--gk-on_accent, var(--jp-ui-inverse-font-color1));
}`;

function notice() {
  const words = "This page has lost touch with its game. What you saved is safe.";
  // Reloading mends a served page. In a notebook it does not, and Python may only be busy.
  const isPage = document.body.dataset.voila || "standalone" in document.body.dataset;
  const rest = isPage
    ? [words, make("a", { href: "" }, "Reload")]
    : [`${words} If no cell is busy, run the cells again.`, button("Close", () => bar.setAttribute("hidden", ""))];
  const bar = make("div", { id: ID, role: "alert" }, make("style", {}, STYLE), rest);
  return document.body.appendChild(bar);
}

/**
 * The notice shows while any reason for it holds. They are kept on the element, since a served page
 * and its widgets each load this module.
 * @param {"silence" | "kernel"} reason
 * @param {boolean} holds
 */
export function showLost(reason, holds) {
  if (!globalThis.document?.body) return;
  const bar = document.getElementById(ID) ?? (holds && notice());
  if (!bar) return;
  bar.classList.toggle(reason, holds);
  if (!bar.classList.length) bar.remove();
}
