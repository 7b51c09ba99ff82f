// Where a key goes. This is the one rule for every board, stage and level editor on a page:
//
// 1. Typing belongs to the box, form or cell that it is typed in.
// 2. A control that was reached with Tab keeps the keys that work it. One that was clicked does not.
// 3. Any other key is offered to one game, if it is in sight: the one around the focus. On a page
//    that is not a notebook, with the focus nowhere, that is the game used last, or else the first.
//
// keys.js watches the page and applies it.

const NAMED_KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", " ": "space" };
const DOUBLE_PRESS = 500; // ms

export const isChord = (event) =>
  (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/** A key as a game names it. With Ctrl, Alt or Command held it is the browser's, and has no name. */
export const keyName = (event) => (isChord(event) ? null : (NAMED_KEYS[event.key] ?? event.key.toLowerCase()));

export const isAgain = (press, last) => last?.key === press.key && press.timeStamp - last.timeStamp < DOUBLE_PRESS;

/**
 * Whose a key is: the focused "control"'s, the "game"'s, or only "offered" to the game.
 * @param {string} key
 * @param {{isControl: boolean, isPressable: boolean, wasClicked: boolean}} focused
 */
export function ownerOf(key, { isControl, isPressable, wasClicked }) {
  const presses = key === " " || key === "Enter";
  if (key === "Tab" || (isControl && !wasClicked && (presses || !isPressable))) return "control";
  // Space after a click on New game must not press it again, whether or not the game has a use for it.
  return presses && wasClicked && isPressable ? "game" : "offered";
}

/** Of the games in sight, the one that hears a key when the focus is nowhere. */
export function likeliest(games, lastDesk, boxOf) {
  const asRead = (a, b) => boxOf(a).top - boxOf(b).top || boxOf(a).left - boxOf(b).left;
  return games.find(({ desk }) => desk === lastDesk) ?? [...games].sort(asRead)[0];
}
