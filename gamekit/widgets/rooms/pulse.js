// Asks the kernel for news, one question at a time, and counts a clock down between the answers.

import { make } from "../../link/dom.js";
import { widget } from "../host.js";
import { clockFace, deadline } from "./clock.js";

const SILENCE = 12_000;
const UNTOUCHED = 90 * 60_000; // A page left open all night must let its kernel go idle.

function write(line, text) {
  if (line.textContent !== text) line.textContent = text;
}

/** The kernel replaces whole parts of the page. The keyboard and the view then go on to the new part. */
function focusKeeper(link, el, hear) {
  let last;
  let inUse = false;
  const inSight = (node) => node.getClientRects().length > 0;
  const first = (selector) => [...(el.closest(".gk-meeting")?.querySelectorAll(selector) ?? [])].find(inSight);
  hear(["focusin", "pointerdown"], ({ type, target }) => {
    inUse = el.closest(".gk-meeting")?.contains(target);
    last = type === "focusin" && inUse && target;
  });
  // Someone who has gone on to another part of the notebook is left there.
  link.on("top", () => inUse && el.closest(".gk-row").scrollIntoView({ block: "nearest" }));
  return () => {
    if (!last || inSight(last) || ![document.body, last].includes(document.activeElement)) return;
    const next = first(".gk-surface")
      ? ".gk-bridge[tabindex]"
      : first(".gkt")
        ? ".gkt-felt"
        : ".gk-line button, select";
    first(next)?.focus({ preventScroll: true });
  };
}

export default widget((link, el) => {
  const problem = make("span", { role: "status", class: "gk-problem" });
  const clock = make("span", { role: "timer", class: "gk-clock", hidden: "" });
  el.classList.add("gk-pulse");
  el.append(problem, clock);
  let [label, ends, every, touched, resting] = ["", 0, 1, Date.now(), false];

  const hear = (names, listener) => {
    for (const name of names) document.addEventListener(name, listener, { capture: true, signal: link.signal });
  };
  const showClock = () => {
    const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
    clock.hidden = !label;
    clock.dataset.low = left <= 10;
    write(clock, left ? `${label} ${clockFace(left)}` : "Time is up");
  };
  const beat = async () => {
    try {
      const answer = await link.ask("beat", { query: location.search }, SILENCE);
      [label, every, ends] = [answer.label, answer.every, deadline(ends, performance.now(), answer.left)];
      write(problem, "");
      showClock();
    } catch (error) {
      write(problem, error.silent ? "" : error.message); // The link itself shows a lost connection.
    }
  };
  const keepBeating = async () => {
    if (link.signal.aborted) return;
    resting = document.hidden || Date.now() - touched > UNTOUCHED;
    if (resting) return write(problem, document.hidden ? "" : "Paused. Touch the page to catch up.");
    await beat();
    setTimeout(keepBeating, 1000 * every);
  };
  hear(["visibilitychange", "pointerdown", "pointermove", "keydown"], () => {
    touched = Date.now();
    // A page that is hidden may be closed next, so this is the last chance to save typing.
    if (document.hidden) beat();
    else if (resting) keepBeating();
  });
  const mendFocus = focusKeeper(link, el, hear);
  const ticking = [showClock, mendFocus].map((tick) => setInterval(tick, 250));
  setTimeout(keepBeating);
  return () => ticking.map(clearInterval);
});
