// The dashboard across a term: students, assignments, imports and exports.

function studentsView(app) {
  const { students, limits, works } = app.state;
  const card = ({ id, name, team, reference, joined }) => {
    const edit = async (data) => { await app.tell("student", { id, name: data.get("name") === name ? null : data.get("name"), team: data.get("team") }); await app.refresh(); return "Saved."; };
    const recover = async () => `Recovery code: ${await app.tell("recovery", { id })}. It works once, within a week, on the join page.`;
    const others = students.filter((other) => other.id !== id).map((other) => [other.id, other.name]);
    return h("details.card.fold.student", { "data-key": id },
      h("summary", text(name), " ", team && tag(text(team)), " ", h("small.quiet", count(works.filter((work) => work.author_ids.includes(id)).length, "hand-in"), !joined && ", not joined")),
      reference && h("p.quiet", text(reference)),
      h(".row", app.action("Download portfolio", id, () => app.save("export", { what: "portfolio", id, name })), app.action("Recovery code", id, recover)), app.message(id),
      app.form(`edit-${id}`, edit, "Save", field("Name", line("name", { value: name })), field("Team", line("team", { value: team }))),
      !joined && others.length > 0 && h("details.fold", { "data-key": "merge" }, h("summary", "The same person as someone else?"),
        app.form(`merge-${id}`, (data) => app.tell("merge", { id, into: data.get("into") }), "Merge", field("Give this work to", menu("into", others)))),
      fold("Delete their data", h("p", "Their journal, hand-ins, comments and games go for good. Shared work stays with its other authors."),
        h(".row", app.action(["Delete ", text(name), " for good"], id, () => app.tell("delete_student", { id }), { class: "gk-button gkc-danger" }))));
  };
  return [
    h(".columns.even", h("section.card.roster", h("h3", "Roster"), h("p.quiet", "A CSV or XLSX file with a Name column, and perhaps Team and Student ID. A student who joins under a listed name takes that place."),
      h(".row", app.upload("Import a roster", "roster", limits.roster, (file) => app.tell("roster", file))), app.message("roster")),
    h("section.card.teams", h("h3", "Teams"), app.form("teams", async (data) => { await app.tell("teams", { size: Number(data.get("size")) }); return "The new teams are below."; }, "Deal new teams",
      field("Team size", menu("size", [2, 3, 4, 5, 6].map((n) => [n, `${n}`]), 3))))),
    students.length ? h(".grid", students.map(card)) : empty("No students yet."),
  ];
}

function assignmentsView(app) {
  const { assignments, samples, works, students } = app.state;
  const editor = (task = {}) => {
    const send = async (data) => {
      const words = await app.tell("assignment", { fields: { ...Object.fromEntries(data), id: task.id } });
      await app.refresh();
      return words;
    };
    const rubric = Object.entries(task.rubric ?? {}).map(([name, most]) => `${name}: ${most}`).join("\n");
    return drafted(app.form(`task-${task.id ?? app.state.id}`, send, task.id ? "Save" : "Set the assignment", field("Title", line("title", { value: task.title })),
      field("Brief", box("brief", { rows: 4 }, task.brief)), field("Constraint", line("constraint", { value: task.constraint })),
      field("Due", h("input", { type: "date", name: "due", value: task.due })), field("Rubric, a criterion and its points on each line", box("rubric", { rows: 3, placeholder: "Clear rules: 4" }, rubric))));
  };
  const handed = (task) => new Set(works.flatMap((work) => work.versions).filter((version) => version.assignment === task.id).flatMap((version) => version.author_ids)).size;
  return h(".columns",
    h(".stack", assignments.map((task) => h("article.card", { "data-key": task.id }, h("h3", text(task.title)),
      h("p.row", dueDate(task), tag(`${handed(task)} of ${students.length} handed in`)), briefOf(task),
      fold("Edit", editor(task), h(".row", app.action("Remove", task.id, () => app.tell("drop_assignment", { id: task.id }))), app.message(task.id)))),
    samples.filter((sample) => !assignments.some((task) => task.title === sample.title)).map((sample) =>
      h("article.card.sample", { "data-key": sample.title }, h("h3", sample.title), h("p.quiet", sample.brief),
        h(".row", app.action("Set this one", sample.title, () => app.tell("assignment", { fields: sample }), { "aria-label": `Set ${sample.title}` })), app.message(sample.title)))),
    h("section.card.new", h("h3", "A new assignment"), editor()));
}

function classView(app) {
  const { name, lesson, limits, assignments } = app.state;
  const take = async (files, load) => {
    const assignment = app.root.querySelector("[name=under]").value;
    const one = async (file) => {
      try { return await app.tell("import", { ...(await load(file)), assignment }); } catch (error) { return { file: file.name, result: "failed", words: sentence(error) }; }
    };
    const chosen = files.filter((file) => !/(^|\/)(\.|__)/.test(file.webkitRelativePath || file.name));
    app.reports = [];
    for (const file of chosen) { app.reports.push(await one(file)); app.draw(); }
    // A critique may have come before the work that it is about.
    for (const [index, first] of app.reports.entries()) {
      const second = first.words.includes("not here") && (await one(chosen[index]));
      if (second.result === "new") app.reports[index] = second;
    }
    return `${app.reports.filter((report) => report.result !== "failed").length} of ${count(chosen.length, "file")} imported.`;
  };
  const tones = { new: "good", failed: "bad" };
  return h(".columns",
    h(".stack", h("section.card.export", h("h3", "Export"), h("p.quiet", "A portfolio is one page of a student's hand-ins and critiques, without marks."),
      h(".row", app.action("Export the class", "export", () => app.save("export", { what: "class" }), { class: "gk-button gk-primary" }),
        app.action("Gradebook as CSV", "export", () => app.save("export", { what: "gradebook" }))), app.message("export")),
    h("section.card.import", h("h3", "Import homework"), h("p.quiet", `Hand-in files, notebooks and journals, up to ${limits.file / 1e6} MB each. No code is run, and importing twice changes nothing.`),
      field("For the assignment", menu("under", [["", "None"], ...assignments.map((task) => [task.id, task.title])], "")),
      h(".row", app.upload("Choose files", "import", limits.file, take, { multiple: "" }), app.upload("Choose a folder", "import", limits.file, take, { multiple: "", webkitdirectory: "" })),
      app.message("import"), (app.reports ?? []).map((report) => h("p", tag(report.result, tones[report.result]), " ", h("b", text(report.file)), " ", text(report.words)))),
    h("section.card.forms", h("h3", "Your own critique form"), h("p.quiet", "A JSON file with a name and a list of prompts."),
      h(".row", app.upload("Add a form", "form", limits.form, (file) => app.tell("add_form", file))), app.message("form"))),
    h(".stack", h("section.card.this", h("h3", "This class"),
      h(".row", toggle("Newcomers may join", lesson.joining, () => app.run("door", () => app.tell("set", { settings: { joining: !lesson.joining } }))),
        app.action("New class code", "door", async () => { await app.tell("new_code"); return "The old code no longer works. Those who have joined stay in."; })), app.message("door"),
      app.form("rename", async (data) => { await app.tell("rename", { name: data.get("name") }); await app.refresh(); return "Renamed."; }, "Rename", field("Name", line("name", { value: name }))),
      fold("Delete this class", app.form("delete", (data) => app.tell("delete_class", { name: data.get("name") }), "Delete the class and all its work", field("Type its name, to be sure", line("name"))))),
    newClass(app, "Another class")));
}

function newClass(app, title) {
  return h("section.card.another", h("h3", title),
    app.form("class", async (data) => { await app.ask("class", { name: data.get("name"), new: true }); }, "Make the class", field("The new class's name", line("name", { maxlength: 80 }))));
}
