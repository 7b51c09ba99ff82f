// A button beside the frame, such as Pin it, acts on the run as the server has it. So its click waits
// until the game has reported.

const PATIENCE = 1500; // ms

/**
 * `ask` asks the game to report. Call what this gives when it has.
 * @param {HTMLElement} wall
 * @param {AbortSignal} signal
 */
export function holdClicks(wall, signal, ask) {
  const desk = wall.closest(".gk-desk");
  let [owed, timer] = [0, 0];
  const held = [];
  function release() {
    clearTimeout(timer);
    owed = 0;
    for (const button of held.splice(0)) button.click();
  }
  function left() {
    owed++;
    clearTimeout(timer);
    timer = setTimeout(release, PATIENCE);
    ask();
  }
  function hold(event) {
    const button = event.target.closest("button");
    if (!owed || !button) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    held.push(button);
  }
  for (const name of ["pointerdown", "focusin"]) desk?.addEventListener(name, left, { capture: true, signal });
  desk?.addEventListener("click", hold, { capture: true, signal });
  return () => owed && --owed === 0 && release();
}
