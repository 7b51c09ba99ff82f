import assert from "node:assert/strict";
import { test } from "node:test";
import { isAgain, keyName, likeliest, ownerOf } from "../../gamekit/presenters/painting/key_rule.js";

const press = (key, held = {}) => ({ key, ...held, getModifierState: (name) => Boolean(held[name]) });
const owners = (focused) => [" ", "Enter", "ArrowLeft", "Tab"].map((key) => ownerOf(key, focused));
const BUTTON = { isControl: true, isPressable: true };
const SLIDER = { isControl: true, isPressable: false };

test("keys have the names that games use", () => {
  const names = ["ArrowUp", " ", "Enter", "W", "7"].map((key) => keyName(press(key)));
  assert.deepEqual(names, ["up", "space", "enter", "w", "7"]);
});

test("a chord is the browser's, but a letter typed with AltGr is not", () => {
  for (const held of ["ctrlKey", "metaKey", "altKey"]) assert.equal(keyName(press("r", { [held]: true })), null);
  assert.equal(keyName(press("ł", { ctrlKey: true, altKey: true, AltGraph: true })), "ł");
});

test("a control that was reached with Tab keeps the keys that work it", () => {
  assert.deepEqual(owners(BUTTON), ["control", "control", "offered", "control"]);
  assert.deepEqual(owners(SLIDER), ["control", "control", "control", "control"]);
});

test("a control that was clicked keeps only Tab, and is never pressed again by a key", () => {
  assert.deepEqual(owners({ ...BUTTON, wasClicked: true }), ["game", "game", "offered", "control"]);
  assert.deepEqual(owners({ ...SLIDER, wasClicked: true }), ["offered", "offered", "offered", "control"]);
});

test("on the board every key but Tab is offered to the game", () => {
  assert.deepEqual(owners({}), ["offered", "offered", "offered", "control"]);
});

test("with the focus nowhere, a key goes to the game used last, or else to the first on the page", () => {
  const games = [
    { desk: "below", top: 500, left: 0 },
    { desk: "right", top: 0, left: 600 },
    { desk: "left", top: 0, left: 0 },
  ];
  const chosen = (last) => likeliest(games, last, (game) => game).desk;
  assert.deepEqual(["below", "out of sight", undefined].map(chosen), ["below", "left", "left"]);
});

test("a double press is the same key within half a second", () => {
  const last = { key: "u", timeStamp: 1000 };
  assert.ok(isAgain({ key: "u", timeStamp: 1400 }, last));
  assert.ok(!isAgain({ key: "u", timeStamp: 1600 }, last));
  assert.ok(!isAgain({ key: "r", timeStamp: 1100 }, last));
  assert.ok(!isAgain(last, undefined));
});
