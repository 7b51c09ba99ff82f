import assert from "node:assert/strict";
import { test } from "node:test";
import { Clock } from "../../gamekit/presenters/stage/clock.js";

/** A going clock on a screen of that rate. Python answers each beat after `trip` ms. */
function stage(t, { hertz = 60, trip = 0 } = {}) {
  let [now, next, ticks] = [0, null, 0];
  const seen = { beats: [], answers: [], stalls: 0, trip };
  globalThis.requestAnimationFrame = (turn) => {
    next = turn;
  };
  globalThis.cancelAnimationFrame = () => {
    next = null;
  };
  t.mock.method(performance, "now", () => now);
  const clock = new Clock({
    read: () => ticks++,
    send(beat) {
      seen.beats.push(beat);
      seen.answers.push(now + seen.trip);
    },
    stalled: () => seen.stalls++,
  });
  const run = (seconds) => {
    for (let frame = 0; frame < Math.round(seconds * hertz); frame++) {
      now += 1000 / hertz;
      for (; seen.answers[0] <= now; seen.answers.shift()) clock.answered();
      next?.(now);
    }
  };
  clock.start();
  return { clock, seen, run, played: () => seen.beats.flatMap((beat) => beat.inputs) };
}

for (const hertz of [30, 60, 75, 144]) {
  test(`ten seconds are 600 ticks on a screen of ${hertz} Hz`, (t) => {
    const { run, played } = stage(t, { hertz });
    run(10);
    assert.ok(Math.abs(played().length - 600) <= 1, `${played().length} ticks`);
  });
}

test("a slow line loses no tick, and never holds more than two beats", (t) => {
  const { clock, seen, run, played } = stage(t, { trip: 200 });
  for (let frame = 0; frame < 300; frame++) {
    run(1 / 60);
    assert.ok(seen.answers.length <= 2);
  }
  clock.flush();
  assert.deepEqual(played(), [...Array(300).keys()]);
});

test("after a long wait the game goes on by half a second at most", (t) => {
  const { seen, run } = stage(t, { trip: 2000 });
  run(3);
  assert.equal(Math.max(...seen.beats.map((beat) => beat.inputs.length)), 30);
});

test("slow motion plays a quarter of the ticks, and says so", (t) => {
  const { clock, seen, run, played } = stage(t);
  clock.speed = 0.25;
  run(4);
  assert.equal(played().length, 60);
  assert.ok(seen.beats.every((beat) => beat.slow));
});

test("a key is sent at once, and hammering keys does not speed the game up", (t) => {
  const { clock, run, played } = stage(t);
  clock.hurry();
  assert.equal(played().length, 1);
  for (let frame = 0; frame < 120; frame++) {
    run(1 / 60);
    clock.hurry();
    clock.hurry();
  }
  assert.ok(played().length <= 121);
});

test("lost beats are written off, and only a long silence is a stall", (t) => {
  const { seen, run } = stage(t, { trip: Infinity });
  run(15);
  assert.ok(seen.beats.length > 2);
  assert.equal(seen.stalls, 0);
  run(2);
  assert.equal(seen.stalls, 1);
});

test("a stopped clock sends nothing", (t) => {
  const { clock, seen, run } = stage(t);
  clock.stop();
  run(1);
  clock.hurry();
  clock.flush();
  assert.deepEqual(seen.beats, []);
});
