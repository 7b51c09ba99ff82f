// Adds a style sheet to the page. The theme's also gives ipywidgets' controls what screen
// readers need, and keeps keys typed in a frame from JupyterLab's shortcuts.

function mend(frame) {
  const set = (node, name, value) => node.getAttribute(name) !== value && node.setAttribute(name, value);
  const all = (selector) => frame.querySelectorAll(selector);
  for (const control of all(".widget-inline-hbox :is(.noUi-handle, .widget-readout, select, input, textarea)")) {
    const label = control.closest(".widget-inline-hbox").querySelector(".widget-label")?.textContent.trim();
    if (label) set(control, "aria-label", label);
    if (control.isContentEditable) set(control, "role", "textbox");
  }
  for (const note of all(".gk-note")) set(note, "role", "status");
  for (const body of all(".gk-tab-body")) set(body, "tabindex", "0"); // It scrolls.
  for (const tab of all(".gk-tab")) set(tab, "aria-pressed", String(tab.classList.contains("gk-current")));
  for (const canvas of all(".gk-surface canvas")) {
    set(canvas, "tabindex", "-1");
    set(canvas, "aria-hidden", "true");
  }
}

function render({ model, el }) {
  el.classList.add("gk-sheet");
  el.hidden = true;
  const id = `gk-sheet-${model.get("name")}`;
  const style = document.getElementById(id) ?? document.head.appendChild(document.createElement("style"));
  style.id = id;
  if (style.textContent !== model.get("text")) style.textContent = model.get("text");
  if (model.get("name") !== "theme") return;

  let due = null;
  const watcher = new MutationObserver(() => {
    due ??= setTimeout(() => { due = null; if (el.parentElement) mend(el.parentElement); }, 30);
  });
  let waiting = setInterval(() => {
    const frame = el.parentElement;
    if (!frame) return;
    clearInterval(waiting);
    frame.dataset.lmSuppressShortcuts = "true";
    watcher.observe(frame, { childList: true, subtree: true, attributeFilter: ["class"] });
    mend(frame);
  }, 20);
  return () => { clearInterval(waiting); watcher.disconnect(); };
}

export default { render };
