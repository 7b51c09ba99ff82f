import assert from "node:assert/strict";
import { test } from "node:test";
import { connect } from "../../gamekit/link/link.js";

/** A link whose other end is `answer`, which gives the reply to a message, or nothing. */
function linked(answer = () => {}) {
  const [sent, listeners] = [[], new Set()];
  const say = ({ buffers = [], ...message }) => {
    for (const listener of listeners) listener(message, buffers);
  };
  const link = connect({
    send(message, buffers) {
      sent.push({ ...message, buffers });
      const reply = answer(message);
      if (reply) queueMicrotask(() => say({ ticket: message.ticket, ...reply }));
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  });
  return { link, sent, say, listeners };
}

test("each request gets its own answer, in whatever order they come", async () => {
  const { link, sent, say } = linked();
  const asked = [link.ask("first", { n: 1 }), link.ask("second")];
  assert.deepEqual(JSON.parse(sent[0].piece), { ask: "first", n: 1 });
  say({ ticket: sent[1].ticket, answer: "two" });
  say({ ticket: sent[0].ticket, answer: "one" });
  assert.deepEqual(await Promise.all(asked), ["one", "two"]);
});

test("a refusal fails with Python's words", async () => {
  const { link } = linked(() => ({ error: "No such entry." }));
  await assert.rejects(link.ask("open"), (error) => error.message === "No such entry." && !error.silent);
});

test("silence fails once the patience has run out, and no sooner", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const { link, sent, say } = linked();
  const [slow, never] = [link.ask("slow", {}, 5000), link.ask("never", {}, 5000)];
  t.mock.timers.tick(4900);
  say({ ticket: sent[0].ticket, answer: "in time" });
  t.mock.timers.tick(200);
  assert.equal(await slow, "in time");
  await assert.rejects(never, { silent: true, message: /not answering/ });
});

test("a port that is closed fails at once", async () => {
  const { link } = linked(() => assert.fail("closed"));
  await assert.rejects(link.ask("save"), { silent: true });
});

test("a long request goes in pieces of whole characters", async () => {
  for (const lead of ["", "x"]) {
    const { link, sent } = linked(({ last }) => last && { answer: "kept" });
    const text = lead + "🎲".repeat(600_000);
    assert.equal(await link.ask("save", { text }), "kept");
    assert.ok(sent.length > 1 && sent.every(({ piece }) => piece.length <= 1e6 && piece.isWellFormed()));
    assert.ok(JSON.parse(sent.map(({ piece }) => piece).join("")).text === text);
  }
});

test("a long answer is pulled piece by piece", async () => {
  const pieces = ['["a",', '"b"]'];
  const { link } = linked(({ pull }) =>
    pull === "f" ? { buffers: [Buffer.from(pieces.shift())], last: !pieces.length } : { long: { file: "f" } },
  );
  assert.deepEqual(await link.ask("all"), ["a", "b"]);
});

test("a file goes whole, in pieces, before the request that reads it", async () => {
  const { link, sent } = linked(() => ({ answer: "read" }));
  const bytes = Buffer.alloc(2_500_000, "abcdefg");
  assert.equal(await link.give("import", new File([bytes], "deck.csv")), "read");
  assert.equal(JSON.parse(sent.pop().piece).upload, sent[0].push);
  assert.equal(sent.length, 3);
  assert.ok(Buffer.concat(sent.map(({ buffers }) => Buffer.from(buffers[0]))).equals(bytes));
});

test("events are heard by their type, and none crosses after hanging up", () => {
  const { link, sent, say, listeners } = linked();
  const heard = [];
  link.on("timer", ({ id }) => heard.push(id));
  say({ type: "timer", id: 1 });
  say({ type: "sounds", id: 2 });
  link.tell("before");
  link.hangUp();
  link.tell("after");
  assert.deepEqual([heard, sent.map(({ type }) => type), listeners.size], [[1], ["before"], 0]);
});
