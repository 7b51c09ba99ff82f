// Gives ipywidgets' controls what screen readers need.

function mend(frame) {
  const set = (node, name, value) => node.getAttribute(name) !== value && node.setAttribute(name, value);
  const all = (selector) => frame.querySelectorAll(selector);
  for (const control of all(".widget-inline-hbox :is(.noUi-handle, .widget-readout, select, input, textarea)")) {
    const kind = control.type === "checkbox" ? ".widget-label-basic" : ".widget-label";
    const label = control.closest(".widget-inline-hbox").querySelector(kind)?.textContent.trim();
    if (label) set(control, "aria-label", label);
    if (control.isContentEditable) set(control, "role", "textbox");
  }
  for (const note of all(".gk-note")) set(note, "role", "status");
  for (const body of all(".gk-tab-body")) set(body, "tabindex", "0"); // It scrolls.
  for (const tab of all(".gk-tab, .gk-choice, .gk-ask"))
    set(tab, "aria-pressed", String(tab.classList.contains("gk-current")));
  for (const canvas of all(".gk-surface canvas")) {
    set(canvas, "tabindex", "-1");
    set(canvas, "aria-hidden", "true");
  }
}

/** Mends the frame that `el` is put in, whenever it changes, until the signal. */
export function keepLabelled(el, signal) {
  let due;
  const watcher = new MutationObserver(() => {
    if (due) return;
    due = setTimeout(() => {
      due = null;
      if (el.parentElement) mend(el.parentElement);
    }, 30);
  });
  const waiting = setInterval(() => {
    const frame = el.parentElement;
    if (!frame) return;
    clearInterval(waiting);
    frame.dataset.lmSuppressShortcuts = "true"; // Keys typed in a frame are not JupyterLab's shortcuts.
    watcher.observe(frame, { childList: true, subtree: true, attributeFilter: ["class"] });
    mend(frame);
  }, 20);
  signal.addEventListener("abort", () => {
    clearInterval(waiting);
    watcher.disconnect();
  });
}
