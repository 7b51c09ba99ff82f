import assert from "node:assert/strict";
import { test } from "node:test";
import {
  critiqued,
  critiquesOf,
  firstWorks,
  heardIn,
  playable,
  runnable,
  toCritique,
} from "../../gamekit/widgets/classes/works.js";
import { awaitsMark, progress } from "../../gamekit/widgets/dashboard/tallies.js";

const work = (id, ...versions) => ({
  id,
  kind: "variant",
  versions: versions.map((v, n) => ({ number: n + 1, ...v })),
});

import { paced } from "../../gamekit/widgets/walled/pace.js";

test("a game may talk to the server for ever at a player's pace, but may not flood it", () => {
  const [steady, flood] = [paced(), paced()];
  const turns = Array.from({ length: 3000 }, (_, turn) => turn);
  assert.ok(turns.every((turn) => steady(50_000, turn * 50)));
  assert.ok(!turns.every((turn) => flood(10, turn)));
  assert.ok(!paced()(6_000_000, 0));
});

test("code runs on the server only once it is approved, and in a browser at once", () => {
  const code = { ...work("a", { approved: true }, { approved: false }), kind: "code" };
  assert.deepEqual([playable(code), playable(code, code.versions[0])], [false, true]);
  const walled = { ...code, walled: true };
  assert.deepEqual([playable(walled), runnable(walled)], [true, false]);
});

test("work to critique keeps the order that it was shared out in, until it is done", () => {
  const app = { state: { works: ["a", "b", "c"].map((id) => work(id, {})), critiques: [] } };
  const after = (news) => {
    Object.assign(app.state, news);
    return toCritique(app).map(({ id }) => id);
  };
  assert.deepEqual(after({ given: ["c", "gone", "a"] }), ["c", "a"]);
  assert.deepEqual(after({ given: ["a", "c"] }), ["c", "a"]);
  assert.deepEqual(after({ given: ["b", "c"] }), ["c", "b"]);
  assert.deepEqual(after({ critiques: [{ hand_in: "c", version: 1, mine: true }] }), ["b", "c"]);
});

test("a critique of version 1 does not count for version 2", () => {
  const app = { state: { critiques: [{ hand_in: "a", version: 1, mine: true }] } };
  assert.deepEqual([critiqued(app, work("a", {})), critiqued(app, work("a", {}, {}))], [true, false]);
});

test("a work's critiques follow news that replaces only the critiques", () => {
  const app = { state: { critiques: [] } };
  assert.equal(critiquesOf(app, work("a")).length, 0);
  app.state = { ...app.state, critiques: [{ hand_in: "a" }, { hand_in: "b" }] };
  assert.equal(critiquesOf(app, work("a")).length, 1);
});

test("thirty cards show, and one that is on show stays when news pushes it down", () => {
  const works = Array.from({ length: 50 }, (_, id) => ({ id }));
  assert.deepEqual(
    [undefined, 3, 34].map((last) => firstWorks(works, last).length),
    [30, 30, 35],
  );
});

test("only what others said is news, on the tab that shows it", () => {
  const critiques = [
    { id: "heard", mine: false, replies: [{ id: "my reply", mine: true }, { id: "their reply" }] },
    { id: "written", mine: true, replies: [{ id: "the maker's reply" }] },
  ];
  const state = { critiques, notes: [{ id: "note" }, { id: "my note", mine: true }] };
  assert.deepEqual(heardIn(state, "mine"), ["heard", "their reply", "note"]);
  assert.deepEqual(heardIn(state, "classmates"), ["the maker's reply"]);
  assert.deepEqual(heardIn(state, "today"), []);
});

test("a hand-in awaits a mark until the newest version for each assignment has one", () => {
  const found = work("a", { assignment: 1 }, { assignment: 1 }, { assignment: 2 });
  const awaits = (...keys) => awaitsMark({ state: { marks: Object.fromEntries(keys.map((key) => [key, {}])) } }, found);
  assert.deepEqual([awaits("a-1", "a-3"), awaits("a-2"), awaits("a-2", "a-3")], [true, true, false]);
});

test("the register counts this lesson's work, and two critiques of one work once", () => {
  const said = { hand_in: "new", version: 1, author_id: "y" };
  const state = {
    lesson: { started: 10 },
    works: [work("old", { created: 9, author_ids: ["y"] }), work("new", { created: 10, author_ids: ["x"] })],
    critiques: [said, said],
    students: [{ id: "x" }, { id: "y" }],
    given: { y: ["new", "other"] },
  };
  const rows = progress({ state }).map(({ handed, reviewed, due }) => `${handed}, ${reviewed} of ${due}`);
  assert.deepEqual(rows, ["1, 0 of 0", "0, 1 of 2"]);
});
