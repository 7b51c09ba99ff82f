import assert from "node:assert/strict";
import { test } from "node:test";
import { snapped } from "../../gamekit/presenters/painting/pieces.js";

const ZOOMS = [0.31, 0.77, 1, 2.4375, 3.333];

test("patches meet exactly at any zoom", () => {
  for (const zoom of ZOOMS) {
    for (let x = -512; x < 9000; x += 256) {
      const [start, length] = snapped(zoom, x + 0.3, 0, 256, true);
      assert.equal(start + length, snapped(zoom, x + 256.3, 0, 256, true)[0]);
    }
  }
});

test("a sprite keeps its size as it moves, and a row of them has no gaps", () => {
  for (const zoom of ZOOMS) {
    for (let x = 0; x < 50; x += 0.37) {
      const [start, length] = snapped(zoom, x, -8, 16, false);
      const [next, same] = snapped(zoom, x + 16, -8, 16, false);
      assert.equal(length, same);
      assert.ok(start + length >= next);
    }
  }
});
