import assert from "node:assert/strict";
import { test } from "node:test";

import { boxed, pileUnder, strike, writingSize } from "../../gamekit/widgets/table/pieces.js";
import { toolsFor } from "../../gamekit/widgets/table/tools.js";

const at = (id, kind, x, y = 0) => ({ id, kind, x, y, count: 1 });

test("a click takes a whole deck, ten tokens or one piece, and never more than is left", () => {
  const taken = (what, left) => `${boxed(what, left).count} ${boxed(what, left).kind}`;
  assert.deepEqual(
    [taken("deck", 52), taken("index", 20), taken("black", 50), taken("white", 3), taken("used", 2), taken("die", 0)],
    ["52 cards", "1 cards", "10 black", "3 white", "1 page", "0 die"],
  );
});

test("a piece stacks on the uppermost near pile of its kind, and never on itself", () => {
  const piles = [at(1, "cards", 0), at(2, "cards", 10), at(3, "black", 0), at(4, "die", 0)];
  const under = (kind, x, except) => pileUnder(piles, kind, { x, y: 0 }, except)?.id;
  assert.deepEqual([under("cards", 5), under("cards", 5, 2), under("black", 5)], [2, 1, 3]);
  for (const none of [under("cards", 60), under("white", 0), under("die", 0)]) assert.equal(none, undefined);
});

test("a bat hits a ball that it sweeps through, harder when it is quicker, and none behind it", () => {
  const swing = (from, to, time) => strike([at(1, "ball", 300)], { x: from, y: 0, time: 0 }, { x: to, y: 0, time });
  assert.ok(swing(0, 600, 400).x < 300);
  assert.ok(swing(0, 600, 400).power > swing(0, 600, 900).power);
  assert.equal(swing(0, 600, 0).power, 100);
  for (const miss of [swing(0, 100, 50), swing(310, 600, 50), swing(290, 290, 50)]) assert.equal(miss, undefined);
});

test("more writing, or a longer word, is set smaller but stays legible", () => {
  assert.ok(writingSize("Go") > writingSize("Go on to the end"));
  assert.ok(writingSize("ab cd ef gh") > writingSize("abcdefghijk"));
  assert.equal(writingSize("word ".repeat(200)), 6);
});

function selecting(pile, frozen = false) {
  const asked = [];
  const tools = toolsFor({
    view: { piles: [pile], hand: 7, frozen },
    measures: { pens: { page: ["black", "red"], whiteboard: ["marker"] } },
    nodes: { count: { value: "3" } },
    pile: () => pile,
    card: () => undefined,
    placeOf: ({ x, y }) => ({ x, y }),
    act: (action) => asked.push(action),
  });
  const press = (key) => tools.find((tool) => tool[1] === key)[2]() && asked.at(-1);
  return { keys: tools.map(([, key]) => key).filter(Boolean), press };
}

test("no two tools of a piece share a key, and a frozen table has none", () => {
  for (const kind of ["cards", "black", "die", "bat", "ball", "page", "whiteboard"]) {
    const pile = { ...at(1, kind, 0), count: 4, top: kind === "cards" ? { face: "index" } : undefined };
    const { keys } = selecting(pile);
    assert.deepEqual(keys, [...new Set(keys)]);
    assert.ok(keys.includes("Delete"));
    assert.deepEqual(selecting(pile, true).keys, []);
  }
});

test("the number in the bar counts for a deck, and not for a single card", () => {
  const draw = (count) => selecting({ ...at(1, "cards", 0), count, top: { face: "back:deck" } }).press("h");
  assert.deepEqual(draw(52), { do: "draw", pile: 1, hand: 7, count: 3 });
  assert.deepEqual(draw(1), { do: "draw", pile: 1, hand: 7, count: 1 });
});
