// Deals a game's controls out to the people at one keyboard. Keys are named by where they lie.

export const WAYS = ["up", "left", "down", "right"];
const LETTERS = ["w", "a", "s", "d"];

/** Each person's four ways, and then their keys for everything else, the handiest first. */
const SETS = [
  "KeyW KeyA KeyS KeyD Space KeyE KeyQ KeyX Digit1 Digit2",
  "ArrowUp ArrowLeft ArrowDown ArrowRight Enter Period Comma Slash Semicolon Quote",
  "KeyI KeyJ KeyK KeyL KeyO KeyU KeyM KeyN Digit8 Digit9",
  "KeyT KeyF KeyG KeyH KeyY KeyV KeyB KeyC Digit5 Digit6",
].map((set) => set.split(" "));

export const isKey = (name) => name !== "pointer" && name !== "tilt";

/** A game's keys for the four ways, and then its others. Space is the first of those. */
export function inOrder(controls) {
  const keys = [...new Set(controls.flatMap(([names]) => names).filter(isKey))];
  const has = (...wanted) => wanted.every((key) => keys.includes(key));
  const ways = !WAYS.some((way) => has(way)) && (has("a", "d") || has("w", "s")) ? LETTERS : WAYS;
  const others = keys.filter((key) => !ways.includes(key) && key !== "space");
  return [...ways, ...(has("space") ? ["space"] : []), ...others];
}

/**
 * The place on the keyboard of each of the game's keys, for the first person, the second and so on.
 * @returns {Map<string, string>}
 */
export function keysOf(controls, person) {
  const keys = inOrder(controls).slice(0, SETS[person].length);
  return new Map(keys.map((key, at) => [key, SETS[person][at]]));
}
