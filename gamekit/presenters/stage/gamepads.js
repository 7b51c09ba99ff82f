// Gamepads, in the browser's standard mapping: whose each is, and which of a game's keys it holds.

const CROSS = [12, 14, 13, 15]; // up, left, down, right
const START = 9;
const PUSHED = 0.4; // of a stick's travel. Less is a resting thumb, or wear.
export const BUTTONS = ["A", "B", "X", "Y", "LB", "RB", "LT", "RT"];

export function connected() {
  try {
    return [...navigator.getGamepads()].flatMap((pad) => (pad?.connected ? [pad] : []));
  } catch {
    return []; // A page that is not secure has none, and a frame may be refused them.
  }
}

export const isStandard = (pad) => pad.mapping === "standard";

/** `keys` is as `inOrder` gives them. */
export function heldOn(pad, keys) {
  const [x = 0, y = 0] = pad.axes;
  const isDown = (button) => Boolean(pad.buttons[button]?.pressed);
  const ways = [-y, -x, y, x].map((push, way) => push > PUSHED || isDown(CROSS[way]));
  const down = [...ways, ...BUTTONS.map((_, button) => isDown(button))];
  return keys.filter((_, at) => down[at]);
}

export class Gamepads {
  /** @type {Map<number, number>} A pad keeps its turn in the queue while others come and go. */
  #turns = new Map();
  #wasDown = new Set();

  /** Each pad with its person. The last person gets the first pad, since the first has the keyboard. */
  dealt(people) {
    const pads = connected().filter(isStandard);
    for (const index of this.#turns.keys()) if (!pads.some((pad) => pad.index === index)) this.#turns.delete(index);
    for (const { index } of pads.filter((pad) => !this.#turns.has(pad.index))) {
      const taken = [...this.#turns.values()];
      let turn = 0;
      while (taken.includes(turn)) turn++;
      this.#turns.set(index, turn);
    }
    return pads.map((pad) => ({ pad, person: people - 1 - ((this.#turns.get(pad.index) ?? 0) % people) }));
  }

  /** Whether "start" or the "first" button has gone down on any pad since this was last asked. */
  pressed() {
    const down = new Set();
    for (const { index, buttons } of connected().filter(isStandard)) {
      if (buttons[START]?.pressed) down.add(`start ${index}`);
      if (buttons[0]?.pressed) down.add(`first ${index}`);
    }
    const fresh = [...down].filter((press) => !this.#wasDown.has(press));
    this.#wasDown = down;
    return fresh.map((press) => press.split(" ")[0]);
  }
}
