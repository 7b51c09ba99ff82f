// The browser's own copy of a person's tables, for a server that loses its disk, as Binder does.

import { keep, keptUnder } from "../../link/kept.js";
import { widget } from "../host.js";

const PREFIX = "table-1:";

export default widget((link, el) => {
  el.hidden = true;
  const reported = report(link).catch(() => {});
  link.on("keep", ({ id, text }) => reported.then(() => keep(PREFIX + id, text)));
});

/** A lost table's copy gets a new id, since a new, empty table may have its old one. It stays until it is taken. */
async function report(link) {
  const copies = Object.fromEntries(await keptUnder(PREFIX));
  for (const [id, newId] of Object.entries(await link.ask("found", { copies }, 0))) {
    if (await keep(PREFIX + newId, copies[id])) await keep(PREFIX + id, "");
  }
}
