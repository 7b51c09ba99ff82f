// The hand-in form, under a board and on the class page.

import { box, field, h, line, menu, tick } from "./controls.js";
import { drafted, draftOf, stored } from "./drafts.js";
import { gameUpload, pathOf } from "./folders.js";

/** `revises` is the hand-in that the form starts on. A next version starts with the last one's assignment and partners. */
export function offerForm(app, choices, { key: name, revises = "", fits, after }, ...first) {
  const key = `${name}-${choices.owner}`;
  const own = choices.own.filter(fits);
  const earlier = own.find(({ id }) => id === (draftOf(key).revises?.[0] ?? revises));
  const choose = () => {
    const { assignment, partners, ...rest } = draftOf(key);
    stored.set(`draft-${key}`, rest);
    app.draw();
  };
  const send = async (data) => {
    const plain = Object.fromEntries(
      ["title", "note", "revises", "assignment", "opinions"].map((name) => [name, data.get(name) ?? ""]),
    );
    const details = { ...plain, entries: data.getAll("entries"), partners: data.getAll("partners") };
    const [[file], folder] = ["file", "folder"].map((name) => data.getAll(name).filter((chosen) => chosen.name));
    const upload = async () => {
      const wanted = folder.length ? await app.ask("wanted", { names: folder.map(pathOf) }) : [];
      const { file: whole, ...about } = gameUpload(file, folder, wanted);
      return app.give("hand_in", whole, { ...details, ...about });
    };
    const made = await (file || folder.length ? upload() : app.ask("hand_in", details, 60_000));
    if (made.bots) app.ask("bots", { id: made.id }, 0).catch(() => {}); // The teacher can run them later.
    await after(made.words);
    return made.words;
  };
  const ticks = (name, listed, on = []) =>
    h(
      ".ticks",
      listed.map(([id, label]) => tick("checkbox", name, id, label, on.includes(id))),
    );
  const shared = earlier?.authors.length > 1 || draftOf(key).partners?.length > 0;
  const options = [["", "A new hand-in"], ...own.map(({ id, title }) => [id, `The next version of ${title}`])];
  return drafted(
    app.form(
      key,
      send,
      "Hand it in",
      first,
      own.length > 0 && field("This is", menu("revises", options, earlier?.id ?? "", { onchange: choose })),
      field("Title", line("title", { maxlength: 120, placeholder: earlier?.title })),
      field("What should your classmates look out for?", box("note", { maxlength: 5000 })),
      h(
        ".stack",
        { "data-key": `of-${earlier?.id}` },
        choices.assignments.length > 0 &&
          field("Assignment", menu("assignment", [["", "None"], ...choices.assignments], earlier?.assignment ?? "")),
        choices.partners.length > 0 &&
          h(
            "details.fold",
            { open: shared && "" },
            h("summary", earlier ? "Who made this version with you?" : "Made with classmates?"),
            ticks("partners", choices.partners, earlier?.authors),
          ),
      ),
      choices.entries.length > 0 &&
        h(
          "fieldset",
          h("legend", "Journal entries for your teacher and classmates to read. The rest stay private."),
          ticks("entries", choices.entries),
        ),
      h(".ticks", tick("checkbox", "opinions", "yes", "I would like opinions as well as questions")),
    ),
  );
}
