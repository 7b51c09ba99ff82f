import assert from "node:assert/strict";
import { test } from "node:test";
import { openLine } from "../../gamekit/player/page/line.js";
import { allowed, isKnown } from "../../gamekit/player/page/nodes.js";

function started(context) {
  context.mock.timers.enable({ apis: ["setInterval"] });
  const [sent, ends] = [[], []];
  const worker = { postMessage: (message) => sent.push(message), terminate: () => ends.push("terminated") };
  openLine({}, {}, { onEnd: (why) => ends.push(why), patience: 5 }, worker);
  const wait = (seconds) => {
    for (let second = 0; second < seconds; second++) context.mock.timers.tick(1000);
  };
  return { sent, ends, wait, say: (data) => worker.onmessage({ data }) };
}

test("a worker is ended only once the game's code has run and then ignores the page", (context) => {
  const { sent, ends, wait, say } = started(context);
  wait(60);
  say({ to: "step", text: "game" });
  for (let round = 0; round < 3; round++) {
    wait(5);
    say(sent.at(-1));
  }
  assert.deepEqual(ends, []);
  for (let second = 0; second < 6; second++) {
    say({ to: "ping", text: "a guess" });
    wait(1);
  }
  assert.equal(ends[0], "terminated");
  assert.match(ends[1], /did not answer for 5 seconds/);
});

test("a flood of messages ends a worker", (context) => {
  const { ends, say } = started(context);
  for (let count = 0; count < 6000; count++) say({ to: "desk", text: "{}" });
  assert.equal(ends.length, 2);
  assert.match(ends[1], /too many messages/);
});

test("a message of the wrong shape ends a worker", (context) => {
  const { ends, say } = started(context);
  say(null);
  assert.match(ends[1], /cannot show/);
});

test("a node can neither run a script, load a file nor restyle the page", () => {
  const given = { onclick: "x()", style: "top:0", src: "a.png", id: "gk-worker", href: "javascript:x()" };
  const more = { class: "jp-Cell", fill: "url(a.svg)", type: "file", title: "Kept" };
  assert.deepEqual([...allowed({ ...given, ...more }, true)], [["title", "Kept"]]);
  assert.equal(allowed({ href: "https://example.org" }, true).get("rel"), "noopener noreferrer");
  assert.equal(allowed({ href: "https://example.org" }, false).size, 0);
  for (const tag of ["script", "style", "img", "iframe", "form", "image", "use"]) assert.ok(!isKnown([tag, {}]));
});
