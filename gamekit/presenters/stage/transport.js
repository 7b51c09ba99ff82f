// The row of buttons under a stage.

import { button, make } from "../../link/dom.js";

const SLOW = 0.25;

/** What the main button asks for. */
export const usual = ({ phase, next }) => ({ playing: "pause", over: next ? "next" : "restart" })[phase] ?? "play";

/**
 * The row, and what brings it up to date.
 * @param {import("../painting/surface.js").Surface} surface
 * @param {import("./clock.js").Clock} clock
 */
export function transport({ link, board, focus }, clock, ask, mute) {
  const row = make("div", { class: "gk-transport" });
  const add = (words, onPress, properties = {}) => {
    const press = (event) => {
      event.stopPropagation();
      // Someone stepping by keyboard stays on the button; everyone else goes back to the game.
      if (event.detail || !["Step", "Rewind"].includes(words)) focus();
      onPress(link.get("controls"));
    };
    return row.appendChild(button(words, press, { class: "gk-button", ...properties }));
  };
  const changeSpeed = () => {
    clock.speed = clock.speed < 1 ? 1 : SLOW;
    slow.ariaPressed = clock.speed < 1;
  };
  const changeSize = () => (document.fullscreenElement ? document.exitFullscreen() : board.requestFullscreen());
  const main = add("", (now) => ask(usual(now)), { class: "gk-button gk-primary gk-usual" });
  const restart = add("Restart", () => ask("restart"));
  const rewind = add("Rewind", () => ask("rewind"), { title: "Go back two seconds" });
  const step = add("Step", () => ask("step"), { title: "Play one tick" });
  const slow = add("Slow", changeSpeed, { title: "Quarter speed", "aria-pressed": false });
  const other = add("", ({ phase, watching }) => ask(phase === "over" ? "watch" : watching ? "take" : "bot"));
  add("Full screen", changeSize, { class: "gk-button gk-quiet" }).hidden = !document.fullscreenEnabled;
  row.append(mute);

  const show = ({ phase, next, watching, tick }) => {
    const words = { title: "Play", playing: "Pause", paused: "Resume" };
    main.textContent = words[phase] ?? (next ? "Next level" : "Play again");
    other.textContent = phase === "over" ? "Watch again" : watching ? "Take over" : "Watch a bot";
    other.hidden = phase !== "title" && phase !== "over" && !watching;
    restart.disabled = phase === "title";
    rewind.disabled = phase === "title" || (!tick && phase !== "playing");
    step.disabled = phase === "over";
  };
  return [row, show];
}
