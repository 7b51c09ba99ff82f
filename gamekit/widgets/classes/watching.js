// Watching a classmate's match, and taking notes on its moves.

import { sentence } from "../../link/link.js";
import { box, field, h, text } from "./controls.js";
import { drafted } from "./drafts.js";

export async function look(app) {
  const asked = app.watched;
  try {
    Object.assign(asked, await app.ask("watch", { id: asked.id, at: asked.held, stamp: asked.stamp }), {
      trouble: "",
    });
  } catch (error) {
    asked.trouble = error.silent ? "" : sentence(error);
  }
  app.draw();
}

export function watching(app) {
  const { id, player, picture, at, length, over, trouble } = app.watched;
  const scrub = (event) => {
    const to = Number(event.currentTarget.value);
    app.watched.held = to === length ? null : to;
    look(app);
  };
  // A note is about the move that was showing when the typing began.
  const hold = () => {
    app.watched.held ??= at;
  };
  const send = async (data, uid) => {
    await app.ask("note", { id, at: app.watched.at, text: data.get("text"), uid });
    app.watched.held = null;
    return `Noted at move ${app.watched.at}.`;
  };
  return h(
    "section.card.split.watching",
    h(
      ".stack",
      h(
        ".row",
        app.action("← Back", "back", () => {
          app.watched = null;
        }),
        h("h3", "Watching ", text(player)),
      ),
      picture && h("img.scene", { src: picture, alt: app.watched.text || "The board" }),
      trouble && h("p", { "data-tone": "bad" }, trouble),
    ),
    picture &&
      h(
        ".stack",
        field(
          `Move ${at} of ${length}${over ? ". The game is over." : ""}`,
          h("input", {
            type: "range",
            name: "move",
            min: 0,
            max: length,
            value: at,
            "data-bound": "",
            onchange: scrub,
          }),
        ),
        drafted(
          app.form(
            `note-${id}`,
            send,
            "Keep this note",
            field("What did you see?", box("text", { maxlength: 2000, oninput: hold })),
          ),
        ),
      ),
  );
}
