// What a player's hands are doing, read a tick at a time in the code of core/tape.py.

const LONGEST_STROKE = 256;

export class Hands {
  down = new Map(); // what is holding (a key's code, a finger) → the keys that it holds
  pressed = new Set();
  pointer = "";
  /** @type {string[]} */
  stroke = [];
  /** @type {number[] | null} */
  tilt = null;
  /** @type {number[] | null} The tilt at which play began. */
  level = null;

  hold(holder, ...keys) {
    if (this.down.has(holder)) return;
    this.down.set(holder, keys);
    for (const key of keys) this.pressed.add(key);
  }

  release(holder) {
    this.down.delete(holder);
  }

  moveTo(place) {
    if (place === this.pointer) return;
    this.pointer = place;
    if (this.stroke.push(place) > LONGEST_STROKE) this.stroke = this.stroke.filter((_, at) => at % 2 === 0);
  }

  // What happened while the game was stopped is no part of it.
  begin() {
    this.pressed.clear();
    this.stroke = [];
    this.level = null;
  }

  read() {
    const words = [...new Set([...this.down.values(), [...this.pressed]].flat())];
    for (const key of this.pressed) words.push(`+${key}`);
    if (this.pointer) words.push(`@${this.pointer}`);
    for (const place of this.stroke) words.push(`~${place}`);
    if (this.tilt) {
      this.level ??= this.tilt;
      const { level } = this;
      const turned = (angle, axis) => Math.round(((angle - level[axis] + 540) % 360) - 180);
      words.push(`/${this.tilt.map(turned)}`);
    }
    this.pressed.clear();
    this.stroke = [];
    return words.join(" ");
  }
}
