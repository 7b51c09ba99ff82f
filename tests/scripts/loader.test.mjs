import assert from "node:assert/strict";
import { test } from "node:test";
import { load, whenLoaded } from "../../gamekit/link/loader.js";

// Node can't import from a blob's address. Like a browser's, each of these is new.
let made = 0;
globalThis.Blob = class {
  constructor([text]) {
    this.text = text;
  }
};
URL.createObjectURL = ({ text }) => `data:text/javascript;base64,${btoa(`${text}//${made++}`)}`;

test("a widget is the default export of the last module, with its imports joined up", async () => {
  const texts = {
    a: "export const two = 2;",
    b: 'import { two } from "gamekit:a"; export const six = two * 3;',
    c: 'import { two } from "gamekit:a"; import { six } from "gamekit:b"; export default two + six;',
  };
  assert.equal(await load(texts), 8);
});

test("a module that two widgets import runs once, even if they load together", async () => {
  const shared = "export const seen = [];";
  const user = 'import { seen } from "gamekit:shared"; export default seen;';
  const [board, stage] = await Promise.all([load({ shared, board: user }), load({ shared, stage: user })]);
  assert.equal(board, stage);
});

test("a module that fails says why, and the next widget still loads", async () => {
  await assert.rejects(load({ broken: 'throw new Error("on purpose");' }), /on purpose/);
  assert.equal(await load({ sound: "export default 1;" }), 1);
});

test("a widget is ready before its modules are, and is shown once they have come", async () => {
  const slow = "await new Promise((done) => setTimeout(done, 20)); export default { render: ({ el }) => el };";
  const widget = whenLoaded({ slow });
  assert.equal(widget.initialize({}), undefined);
  assert.equal(await widget.render({ el: "shown" }), "shown");
});
