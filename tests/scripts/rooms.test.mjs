import assert from "node:assert/strict";
import { test } from "node:test";

import { clockFace, deadline } from "../../gamekit/widgets/rooms/clock.js";

test("a clock shows hours only when there are some", () => {
  assert.deepEqual([5, 60, 3599, 3600, 14_399].map(clockFace), ["0:05", "1:00", "59:59", "1:00:00", "3:59:59"]);
});

test("a slow answer leaves the deadline alone, but a new turn or the end moves it", () => {
  assert.equal(deadline(30_000, 10_300, 20), 30_000);
  assert.equal(deadline(30_000, 10_000, 60), 70_000);
  assert.equal(deadline(30_000, 29_800, 0), 29_800);
});
