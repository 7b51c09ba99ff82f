import assert from "node:assert/strict";
import { test } from "node:test";
import { blankDraft, digestsOf, promptsOf, textOf } from "../../gamekit/widgets/journal/draft.js";
import { differences } from "../../gamekit/widgets/journal/mirror.js";
import { knownAfter } from "../../gamekit/widgets/typed_form.js";

const log = { prompts: ["Goal", "Result"] };

test("an answer stays in sight when the kind changes, and a blank one does not", () => {
  const draft = { ...blankDraft(), answers: { Why: "Fun", Who: " " } };
  assert.deepEqual(promptsOf(draft, log), ["Goal", "Result", "Why"]);
  assert.deepEqual(promptsOf(draft, undefined), ["Why"]);
});

test("an entry that is being edited is asked no prompts", () => {
  assert.deepEqual(promptsOf({ ...blankDraft(), editing: true }, log), []);
});

test("an entry's text has the answered prompts in the order shown, and then the rest", () => {
  const draft = { ...blankDraft(), text: "More.", answers: { Why: "Fun", Result: " Won\n", Goal: "" } };
  assert.equal(textOf(draft, log), "## Result\nWon\n\n## Why\nFun\n\nMore.");
});

test("a draft's pictures include those of its pins", () => {
  assert.deepEqual(digestsOf({ images: [["a.png", "a"]], pins: [{ digests: ["b", "c"] }] }), ["a", "b", "c"]);
});

test("a copy is dropped only if the server has every version in it", () => {
  const first = { stamp: "1", marks: ["a"] };
  const edited = { stamp: "2", marks: ["a", "b"] };
  assert.deepEqual(differences([edited], [first]), { uncopied: [edited], lost: [], outgrown: [first] });
  assert.deepEqual(differences([first], [edited]), { uncopied: [first], lost: [edited], outgrown: [] });
  assert.deepEqual(differences([first], [first]), { uncopied: [], lost: [], outgrown: [] });
});

test("a removed entry that the server lost is neither offered nor dropped", () => {
  const removed = { stamp: "1", marks: ["a"], removed: true };
  assert.deepEqual(differences([], [removed]), { uncopied: [], lost: [], outgrown: [] });
});

test("a form remembers what it began from and its last eleven sendings, each once", () => {
  let known = [{ text: "start" }];
  for (let n = 1; n <= 20; n++) known = knownAfter(knownAfter(known, { text: n }), { text: n });
  const texts = known.map(({ text }) => text);
  assert.deepEqual(texts, ["start", 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]);
});
