import assert from "node:assert/strict";
import { test } from "node:test";
import { keysOf } from "../../gamekit/presenters/stage/key_sets.js";
import { People } from "../../gamekit/presenters/stage/people.js";

const ARENA = [
  [["z"], "Block"],
  [["up", "left", "down", "right"], "Move"],
  [["space"], "Dash"],
];

// A stand-in for navigator.getGamepads.
let pads = [];
Object.defineProperty(globalThis, "navigator", { value: { getGamepads: () => pads }, configurable: true });
const pad = (index, down = [], axes = [0, 0], mapping = "standard") => {
  const buttons = Array.from({ length: 17 }, (_, at) => ({ pressed: down.includes(at) }));
  return { index, connected: true, mapping, axes, buttons };
};
function seated(count) {
  pads = [];
  const people = new People();
  people.seat(count, ARENA);
  return people;
}

test("four people with ten keys each share no key, and none has the keys that pause and restart", () => {
  const many = [...ARENA, [["a", "b", "c", "d", "e"], "More"]];
  const places = [0, 1, 2, 3].flatMap((person) => [...keysOf(many, person).values()]);
  assert.equal(new Set(places).size, 40);
  assert.ok(!places.includes("KeyP") && !places.includes("KeyR"));
});

test("each person's keys arrive under the game's own names", () => {
  const people = seated(2);
  for (const code of ["KeyD", "KeyE", "ArrowUp", "NumpadEnter"]) {
    const [hands, key] = people.ownerOf(code);
    hands.hold(code, key);
  }
  assert.equal(people.read(), "right z +right +z|up space +up +space");
  people.release("ArrowUp");
  assert.equal(people.read(), "right z|space");
});

test("a game that moves with letters gives the second person the arrows for them", () => {
  const keys = keysOf([[["a", "d"], "Walk"]], 1);
  assert.deepEqual([keys.get("a"), keys.get("d")], ["ArrowLeft", "ArrowRight"]);
});

test("someone alone is dealt no keys, and has every pad", () => {
  const people = seated(1);
  pads = [pad(0, [14]), pad(1, [0])];
  assert.equal(people.ownerOf("KeyW"), undefined);
  assert.equal(people.read(), "left space +left +space");
});

test("a stick counts only when it is pushed well over, and a button is pressed once", () => {
  const people = seated(1);
  pads = [pad(0, [1], [0.2, -0.9])];
  assert.deepEqual([people.read(), people.read()], ["up z +up +z", "up z"]);
});

test("the first pad is the last person's, and nobody's pad changes hands when another goes", () => {
  const people = seated(2);
  pads = [pad(0, [15])];
  assert.equal(people.read(), "|right +right");
  pads = [pad(0, [15]), pad(1, [12])];
  assert.equal(people.read(), "up +up|right");
  pads = [null, pad(1, [12])];
  assert.equal(people.read(), "up|");
});

test("a pad whose buttons are not known does nothing", () => {
  const people = seated(1);
  pads = [pad(0, [0], [1, 1], "")];
  assert.equal(people.read(), "");
});

test("the button that begins a game is not pressed in it", () => {
  const people = seated(1);
  pads = [pad(0, [0])];
  assert.deepEqual([people.pads.pressed(), people.pads.pressed()], [["first"], []]);
  people.begin();
  assert.equal(people.read(), "space");
});
