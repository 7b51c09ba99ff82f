// The dashboard across a term: assignments, exports and the class itself.

import { briefOf, dueDate } from "../classes/cards.js";
import { box, field, fold, h, line, PRIMARY, tag, text, toggle } from "../classes/controls.js";
import { drafted } from "../classes/drafts.js";
import { arcadeCard } from "../publishing/arcade.js";
import { importCard, importCheck } from "./importing.js";

export function assignmentsView(app) {
  const { assignments, samples, works, students } = app.state;
  const editor = (task = {}) => {
    const send = async (data) => {
      const words = await app.tell("assignment", { fields: { ...Object.fromEntries(data), id: task.id } });
      await app.refresh();
      return words;
    };
    const rubric = Object.entries(task.rubric ?? {})
      .map(([name, most]) => `${name}: ${most}`)
      .join("\n");
    return drafted(
      app.form(
        `task-${task.id ?? app.state.id}`,
        send,
        task.id ? "Save" : "Set the assignment",
        field("Title", line("title", { value: task.title })),
        field("Brief", box("brief", { rows: 4 }, task.brief)),
        field("Constraint", line("constraint", { value: task.constraint })),
        field("Due", h("input", { type: "date", name: "due", value: task.due })),
        field(
          "Rubric, a criterion and its points on each line",
          box("rubric", { rows: 3, placeholder: "Clear rules: 4" }, rubric),
        ),
      ),
    );
  };
  const handed = (task) =>
    new Set(
      works
        .flatMap((work) => work.versions)
        .filter((version) => version.assignment === task.id)
        .flatMap((version) => version.author_ids),
    ).size;
  return h(
    ".columns",
    h(
      ".stack",
      assignments.map((task) =>
        h(
          "article.card",
          { "data-key": task.id },
          h("h3", text(task.title)),
          h("p.row", dueDate(task), tag(`${handed(task)} of ${students.length} handed in`)),
          briefOf(task),
          fold(
            "Edit",
            editor(task),
            h(
              ".row",
              app.action("Remove", task.id, () => app.tell("drop_assignment", { id: task.id })),
            ),
            app.message(task.id),
          ),
        ),
      ),
      samples
        .filter((sample) => !assignments.some((task) => task.title === sample.title))
        .map((sample) =>
          h(
            "article.card.sample",
            { "data-key": sample.title },
            h("h3", sample.title),
            h("p.quiet", sample.brief),
            h(
              ".row",
              app.action("Set this one", sample.title, () => app.tell("assignment", { fields: sample }), {
                "aria-label": `Set ${sample.title}`,
              }),
            ),
            app.message(sample.title),
          ),
        ),
    ),
    h("section.card.new", h("h3", "A new assignment"), editor()),
  );
}

export function classView(app) {
  const { name, lesson } = app.state;
  return [
    importCheck(app),
    h(
      ".columns",
      h(
        ".stack",
        h(
          "section.card.export",
          h("h3", "Export"),
          h(
            "p.quiet",
            "A portfolio is one page of a student's hand-ins and critiques, without marks. The class's zip can be imported again.",
          ),
          h(
            ".row",
            app.action("Export the class", "export", () => app.save("export", { what: "class" }), PRIMARY),
            app.action("Gradebook as CSV", "export", () => app.save("export", { what: "gradebook" })),
          ),
          app.message("export"),
        ),
        arcadeCard(app),
        importCard(app),
        h(
          "section.card.forms",
          h("h3", "Your own critique form"),
          h("p.quiet", "A JSON file with a name and a list of prompts."),
          h(
            ".row",
            app.upload("Add a form", "form", (file) => app.give("add_form", file)),
          ),
          app.message("form"),
        ),
      ),
      h(
        ".stack",
        h(
          "section.card.this",
          h("h3", "This class"),
          h(
            ".row",
            toggle("Newcomers may join", lesson.joining, () =>
              app.run("door", () => app.tell("set", { settings: { joining: !lesson.joining } })),
            ),
            app.action("New class code", "door", async () => {
              await app.tell("new_code");
              return "The old code no longer works. Those who have joined stay in.";
            }),
          ),
          app.message("door"),
          app.form(
            "rename",
            async (data) => {
              await app.tell("rename", { name: data.get("name") });
              await app.refresh();
              return "Renamed.";
            },
            "Rename",
            field("Name", line("name", { value: name })),
          ),
          fold(
            "Delete this class",
            app.form(
              "delete",
              (data) => app.tell("delete_class", { name: data.get("name") }),
              "Delete the class and all its work",
              field("Type its name, to be sure", line("name")),
            ),
          ),
        ),
        newClass(app, "Another class"),
      ),
    ),
  ];
}

export function newClass(app, title) {
  return h(
    "section.card.another",
    h("h3", title),
    app.form(
      "class",
      async (data) => {
        await app.ask("class", { name: data.get("name"), new: true });
      },
      "Make the class",
      field("The new class's name", line("name", { maxlength: 80 })),
    ),
  );
}
