// The hand-in form, under a board and on the class page.

function offerForm(app, choices, { key, fits, extra = async () => ({}), after }, ...first) {
  const own = choices.own.filter(fits).map(({ id, title }) => [id, `The next version of ${title}`]);
  const send = async (data) => {
    const plain = Object.fromEntries(["title", "note", "revises", "assignment", "opinions"].map((name) => [name, data.get(name) ?? ""]));
    const made = await app.ask("hand_in", { ...plain, entries: data.getAll("entries"), partners: data.getAll("partners"), ...(await extra(data)) }, 60_000);
    if (made.bots) app.ask("bots", { id: made.id }, 0).catch(() => {}); // The teacher can run them later.
    after(made.words);
    return made.words;
  };
  const ticks = (name, listed) => h(".ticks", listed.map(([id, label]) => tick("checkbox", name, id, label)));
  return drafted(app.form(`${key}-${choices.owner}`, send, "Hand it in", first,
    own.length > 0 && field("This is", menu("revises", [["", "A new hand-in"], ...own], "")),
    field("Title", line("title", { maxlength: 120 })),
    field("What should your classmates look out for?", box("note", { maxlength: 5000 })),
    choices.assignments.length > 0 && field("Assignment", menu("assignment", [["", "None"], ...choices.assignments], "")),
    choices.entries.length > 0 && h("fieldset", h("legend", "Journal entries to show with it. The rest stay private."), ticks("entries", choices.entries)),
    choices.partners.length > 0 && fold("Made with classmates?", ticks("partners", choices.partners)),
    h(".ticks", tick("checkbox", "opinions", "yes", "I would like opinions as well as questions"))));
}
