// What Publish shows: journal entries to tick, and the button that downloads the zip.

import { button, make, statusLine } from "../../link/dom.js";
import { sentence } from "../../link/link.js";
import { widget } from "../host.js";

const ABOUT = "Make a web page of this game, with the rules and bots that it has now. Its players need no Python.";
const NEXT = "Upload it to itch.io as an HTML game, or send it to a friend, who unzips it and opens index.html.";

export default widget((link, el) => {
  const [message, say] = statusLine();
  const [list, notes] = [make("div", { class: "gk-ticks" }), make("ul", { role: "status" })];
  const ticked = () => [...list.querySelectorAll(":checked")].map((box) => box.value);

  async function listEntries() {
    const entries = await link.ask("entries", {}, 0);
    const before = ticked();
    const tick = ({ id, title, day }) => {
      const box = make("input", { type: "checkbox", value: id });
      box.checked = before.includes(id);
      return make("label", {}, box, make("bdi", {}, title), make("small", { class: "gk-muted" }, day));
    };
    list.replaceChildren(...entries.map(tick));
    if (!entries.length) list.append(make("p", { class: "gk-muted" }, "Your journal has no entries yet."));
  }
  const refresh = () => listEntries().catch((error) => say(sentence(error), true));

  async function publish() {
    if (saver.ariaBusy === "true") return;
    saver.ariaBusy = "true";
    notes.replaceChildren();
    say("Trying the game as a browser would…");
    try {
      const name = await link.save("zip", { ticked: ticked() }, say);
      notes.append(...(await link.ask("notes")).map((note) => make("li", {}, note)));
      say(`Downloaded ${name}. ${NEXT}`);
    } catch (error) {
      say(sentence(error), true);
    }
    saver.ariaBusy = "false";
  }
  const saver = button("Publish as a zip", publish, { class: "gk-button gk-primary" });
  const entries = make("fieldset", {}, make("legend", {}, "Journal entries to show with it"), list);
  const open = make("p", { class: "gk-muted" }, "Anyone with the page can read the game's code and what you tick.");
  el.append(
    make(
      "div",
      { class: "gk-publish" },
      make("h3", {}, "Publish your game"),
      make("p", {}, ABOUT),
      entries,
      open,
      saver,
      message,
      notes,
    ),
  );
  link.on("entries", refresh);
  refresh();
});
