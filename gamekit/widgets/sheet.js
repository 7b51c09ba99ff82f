// Adds a style sheet to the page. The theme's also gives ipywidgets' controls what screen
// readers need, keeps keys typed in a frame from JupyterLab's shortcuts, and scrolls to answers.

function mend(frame) {
  const set = (node, name, value) => node.getAttribute(name) !== value && node.setAttribute(name, value);
  const all = (selector) => frame.querySelectorAll(selector);
  for (const control of all(".widget-inline-hbox :is(.noUi-handle, .widget-readout, select, input, textarea)")) {
    const label = control.closest(".widget-inline-hbox").querySelector(control.type === "checkbox" ? ".widget-label-basic" : ".widget-label")?.textContent.trim();
    if (label) set(control, "aria-label", label);
    if (control.isContentEditable) set(control, "role", "textbox");
  }
  for (const note of all(".gk-note")) set(note, "role", "status");
  for (const body of all(".gk-tab-body")) set(body, "tabindex", "0"); // It scrolls.
  for (const tab of all(".gk-tab, .gk-choice")) set(tab, "aria-pressed", String(tab.classList.contains("gk-current")));
  for (const canvas of all(".gk-surface canvas")) {
    set(canvas, "tabindex", "-1");
    set(canvas, "aria-hidden", "true");
  }
}

const ENOUGH = 0.6; // of the window: so much of a tall answer counts as in sight
const SETTLING = 700, LONGEST_WAIT = 10000; // milliseconds
let stopScrolling = () => {};

function isInSight(node) {
  const box = node.getBoundingClientRect();
  let top = 0, bottom = innerHeight;
  for (let outer = node.parentElement; outer && outer !== document.body; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflowY === "visible") continue;
    const edges = outer.getBoundingClientRect();
    [top, bottom] = [Math.max(top, edges.top), Math.min(bottom, edges.bottom)];
  }
  return box.top >= top - 1 && box.top + Math.min(box.height, ENOUGH * innerHeight) <= bottom + 1;
}

// The message can overtake the widget, and what is round it may still be growing. So this keeps
// looking for a moment, and gives way as soon as the person does anything.
function bringIntoView({ mark, if_asked }) {
  if (if_asked && (!navigator.userActivation?.isActive || document.activeElement?.closest(".gk-board"))) return;
  stopScrolling();
  const asked = performance.now(), person = new AbortController();
  let found = null;
  const timer = setInterval(() => {
    const shown = [...document.getElementsByClassName(mark)].filter((node) => node.offsetHeight);
    if (shown.length) found ??= performance.now();
    if (shown.length && !shown.some(isInSight)) shown[0].scrollIntoView({ block: shown[0].offsetHeight > ENOUGH * innerHeight ? "start" : "nearest" });
    if (performance.now() > (found ? found + SETTLING : asked + LONGEST_WAIT)) stopScrolling();
  }, 40);
  stopScrolling = () => { clearInterval(timer); person.abort(); };
  for (const event of ["wheel", "pointerdown", "keydown"]) addEventListener(event, stopScrolling, { capture: true, passive: true, signal: person.signal });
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

export default { initialize: ({ model }) => { model.on("msg:custom", bringIntoView); }, render };
