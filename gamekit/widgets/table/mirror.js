// The browser's own copy of a person's tables, for a server that loses its disk, as Binder does.

import { keep, keptUnder } from "../../link/kept.js";
import { widget } from "../host.js";

const PREFIX = "table-1:";

export default widget(async (link, el) => {
  el.hidden = true;
  link.on("keep", ({ id, text }) => keep(PREFIX + id, text));
  // A copy that is not taken stays here, and is offered at the next visit.
  for (const [id, text] of await keptUnder(PREFIX)) await link.ask("found", { id, text }, 0).catch(() => {});
});
