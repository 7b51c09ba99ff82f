// Under a %%journal cell: copies the journal to the browser, and offers back what the server lost.

import { button, make } from "../../link/dom.js";
import { widget } from "../host.js";
import { openMirror } from "./mirror.js";

export default widget(({ ask }, el) => {
  const keep = async () => {
    const mirror = await openMirror((await ask("hello", {}, 0)).owner, ask);
    const lost = await mirror.compare((await ask("entries", { stamps: [] }, 0)).entries);
    el.dataset.kept = "true";
    if (!lost.length) return el.replaceChildren();
    const bringBack = () => mirror.recover(lost).then(keep, (error) => el.append(error.message));
    el.replaceChildren(
      make("p", {}, "This browser has journal entries that the server has lost."),
      button("Bring my work back", bringBack, { class: "gk-button gk-primary" }),
    );
  };
  keep().catch(() => {}); // The entry itself is saved, and the next cell tries again.
});
