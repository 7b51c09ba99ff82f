// The hands of everyone at a stage, read a tick at a time.

import { Gamepads, heldOn } from "./gamepads.js";
import { Hands } from "./hands.js";
import { inOrder, keysOf } from "./key_sets.js";

export class People {
  /** The first person's hands also have the pointer, the tilt and the buttons on a touch screen. */
  first = new Hands();
  all = [this.first];
  pads = new Gamepads();
  /** @type {Map<string, [Hands, string]>} A place on a shared keyboard → whose it is, and the game's key. */
  #dealt = new Map();
  /** @type {string[]} */
  #keys = [];
  /** @type {Map<string, Hands>} */
  #heldByPads = new Map();

  seat(count, controls) {
    this.all = Array.from({ length: Math.max(1, count) }, (_, at) => this.all[at] ?? new Hands());
    this.#keys = inOrder(controls);
    this.#dealt.clear();
    if (!this.areSeveral) return;
    for (const [person, hands] of this.all.entries()) {
      for (const [key, place] of keysOf(controls, person)) this.#dealt.set(place, [hands, key]);
    }
  }

  get areSeveral() {
    return this.all.length > 1;
  }

  ownerOf(code) {
    return this.#dealt.get(code === "NumpadEnter" ? "Enter" : code);
  }

  release(holder) {
    for (const hands of this.all) hands.release(holder);
  }

  releaseAll() {
    for (const hands of this.all) hands.down.clear();
  }

  begin() {
    this.#feelPads(); // The button that began the game is not also a jump.
    for (const hands of this.all) hands.begin();
  }

  /** Each person's input, in the code of core/tape.py. */
  read() {
    this.#feelPads();
    return this.all.map((hands) => hands.read()).join("|");
  }

  #feelPads() {
    const held = new Map();
    for (const { pad, person } of this.pads.dealt(this.all.length)) {
      for (const key of heldOn(pad, this.#keys)) {
        const holder = `pad ${pad.index} ${key}`;
        held.set(holder, this.all[person]);
        this.all[person].hold(holder, key);
      }
    }
    for (const [holder, hands] of this.#heldByPads) if (held.get(holder) !== hands) hands.release(holder);
    this.#heldByPads = held;
  }
}
