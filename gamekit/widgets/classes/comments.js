// How critiques and observers' notes look.

import { answersOf } from "./cards.js";
import { box, field, h, tag, text } from "./controls.js";
import { drafted } from "./drafts.js";
import { openStage } from "./stage.js";
import { playable } from "./works.js";

/** `tools(comment)` gives the reader's own buttons for a critique or a reply. */
export function critiqueCard(app, critique, work, tools) {
  const reply = (data, uid) => app.ask("reply", { id: critique.id, text: data.get("text"), uid });
  const form = drafted(
    app.form(`reply-${critique.id}`, reply, "Send reply", field("Your reply", box("text", { maxlength: 2000 }))),
  );
  return h(
    "article.critique",
    { "data-key": critique.id, "data-hidden": critique.hidden && "" },
    h(
      "p.row",
      h("b", text(critique.mine ? "You" : critique.author)),
      h("small.quiet", `on version ${critique.version}`),
      critique.addressed && tag(`Addressed in version ${critique.addressed}`, "good"),
      critique.hidden && tag("Hidden", "bad"),
    ),
    answersOf(critique),
    critique.replies.map((said) =>
      h(
        ".reply",
        { "data-key": said.id, "data-hidden": said.hidden && "" },
        h("b", text(said.author)),
        h("span.words", { dir: "auto" }, said.text),
        tools(said),
      ),
    ),
    h(
      ".row",
      critique.move != null &&
        playable(work, work.versions[critique.version - 1]) &&
        app.action(`See move ${critique.move}`, critique.id, () =>
          openStage(app, "moment", { id: critique.id }, { critique }),
        ),
      tools(critique),
    ),
    app.message(critique.id),
    !work.blind && h("details.fold", { open: form.hasDraft && "" }, h("summary", "Reply"), form),
  );
}

export function noteCard(app, note, ...tools) {
  return h(
    "article.critique",
    { "data-key": note.id, "data-hidden": note.hidden && "" },
    h("p.quiet", text(note.observer), " watched ", text(note.player)),
    h("p.words", { dir: "auto" }, note.text),
    h(
      ".row",
      app.action(`See move ${note.move}`, note.id, () =>
        openStage(app, "moment", { id: note.id, note: true }, { note }),
      ),
      tools,
    ),
    app.message(note.id),
  );
}
