import assert from "node:assert/strict";
import { test } from "node:test";
import { Hands } from "../../gamekit/presenters/stage/hands.js";

test("a key is pressed for one tick, and held until it is let go", () => {
  const hands = new Hands();
  hands.hold("KeyA", "a", "left");
  assert.equal(hands.read(), "a left +a +left");
  hands.hold("KeyA", "a", "left"); // The keyboard repeats it.
  assert.equal(hands.read(), "a left");
  hands.release("KeyA");
  assert.equal(hands.read(), "");
});

test("a tap between two ticks is not lost", () => {
  const hands = new Hands();
  hands.hold("Space", "space");
  hands.release("Space");
  assert.deepEqual([hands.read(), hands.read()], ["space +space", ""]);
});

test("a key stays down while anything holds it", () => {
  const hands = new Hands();
  hands.hold("ArrowLeft", "left");
  hands.hold("thumb", "left");
  hands.read();
  hands.release("thumb");
  assert.equal(hands.read(), "left");
});

test("the pointer's way is told once, and its place at every tick", () => {
  const hands = new Hands();
  for (const place of ["118,39", "118,39", "120,40"]) hands.moveTo(place);
  assert.deepEqual([hands.read(), hands.read()], ["@120,40 ~118,39 ~120,40", "@120,40"]);
});

test("a very long stroke is thinned, and keeps both its ends", () => {
  const hands = new Hands();
  for (let x = 0; x <= 1000; x++) hands.moveTo(`${x},0`);
  const [place, ...way] = hands.read().split(" ");
  assert.ok(way.length <= 256);
  assert.deepEqual([place, way[0], way.at(-1)], ["@1000,0", "~0,0", "~1000,0"]);
});

test("tilt is measured from how the phone was held at the start, the short way round", () => {
  const hands = new Hands();
  hands.tilt = [10, 175];
  assert.equal(hands.read(), "/0,0");
  hands.tilt = [5, -175];
  assert.equal(hands.read(), "/-5,10");
  hands.begin();
  assert.equal(hands.read(), "/0,0");
});

test("what was done while the game was stopped is no part of it", () => {
  const hands = new Hands();
  hands.hold("Space", "space");
  hands.release("Space");
  hands.moveTo("1,2");
  hands.begin();
  assert.equal(hands.read(), "@1,2");
});
