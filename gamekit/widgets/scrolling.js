// Scrolls to an answer that Python has put on the page.

const ENOUGH = 0.6; // of the window: so much of a tall answer counts as in sight
const SETTLING = 700; // ms
const LONGEST_WAIT = 10_000;
let stopScrolling = () => {};

const heightOf = (node) => node.offsetHeight;

function isInSight(node) {
  const box = node.getBoundingClientRect();
  let [top, bottom] = [0, innerHeight];
  for (let outer = node.parentElement; outer && outer !== document.body; outer = outer.parentElement) {
    if (getComputedStyle(outer).overflowY === "visible") continue;
    const edges = outer.getBoundingClientRect();
    [top, bottom] = [Math.max(top, edges.top), Math.min(bottom, edges.bottom)];
  }
  return box.top >= top - 1 && box.top + Math.min(box.height, ENOUGH * innerHeight) <= bottom + 1;
}

// The message can overtake the widget, and what is round it may still be growing. So this keeps
// looking for a moment, and gives way as soon as the person does anything.
export function bringIntoView({ mark, if_asked }) {
  if (if_asked && (!navigator.userActivation?.isActive || document.activeElement?.closest(".gk-board"))) return;
  stopScrolling();
  const asked = performance.now();
  const person = new AbortController();
  let found;
  const timer = setInterval(() => {
    const shown = [...document.getElementsByClassName(mark)].filter(heightOf);
    if (shown.length) found ??= performance.now();
    if (shown.length && !shown.some(isInSight))
      shown[0].scrollIntoView({ block: heightOf(shown[0]) > ENOUGH * innerHeight ? "start" : "nearest" });
    if (performance.now() > (found ? found + SETTLING : asked + LONGEST_WAIT)) stopScrolling();
  }, 40);
  stopScrolling = () => {
    clearInterval(timer);
    person.abort();
  };
  for (const event of ["wheel", "pointerdown", "keydown"])
    addEventListener(event, stopScrolling, { capture: true, passive: true, signal: person.signal });
}
