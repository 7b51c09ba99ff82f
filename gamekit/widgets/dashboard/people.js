// The dashboard's students: the roster, teams, and two records of one person.

import { count, empty, field, fold, h, line, menu, tag, text } from "../classes/controls.js";
import { studentOptions } from "./matches.js";
import { rosterCard, rosterCheck } from "./roster.js";

const TEAMS_BACK = { set: "Put back the teams that I set", before: "Undo the last change of teams" };

export function studentsView(app) {
  const { students, namesakes } = app.state;
  const draft = app.roster?.class === app.state.id && app.roster;
  return [
    namesakes.map((ids) => namesakesCard(app, ids)),
    app.message("merge"),
    h(".columns.even", rosterCard(app), teamsCard(app)),
    draft && rosterCheck(app, draft),
    students.length
      ? h(
          ".grid",
          students.map((student) => studentCard(app, student)),
        )
      : empty("No students yet."),
  ];
}

function standing(app, { id, joined }) {
  return (
    count(app.state.works.filter((work) => work.author_ids.includes(id)).length, "hand-in") +
    (joined ? "" : ", not joined")
  );
}

async function mergeStudents(app, id, into) {
  const [spare, kept] = [id, into].map((key) => app.state.students.find((student) => student.id === key));
  await app.tell("merge", { id, into });
  return `Merged. All the work of ${spare.name} is now with ${kept.name}.${spare.here ? " Ask them to reload their page." : ""}`;
}

function namesakesCard(app, ids) {
  const [earlier, later] = ids.map((id) => app.state.students.find((student) => student.id === id));
  const about = (student) =>
    h(
      "p",
      h("b", text(student.name)),
      student.reference && [" (", text(student.reference), ")"],
      `: ${standing(app, student)}`,
    );
  return h(
    "section.card.notice.namesakes",
    { "data-key": ids.join() },
    h("h3", "One student, or two?"),
    about(earlier),
    about(later),
    h(
      "p.quiet",
      "Ask them first. Merging puts their journals, hand-ins, marks and critiques together, and can't be undone.",
    ),
    h(
      ".row",
      app.action("One student: merge", "merge", () => mergeStudents(app, later.id, earlier.id)),
      app.action("Two students", "merge", () => app.tell("two_people", { ids })),
    ),
  );
}

function studentCard(app, student) {
  const { id, name, team, reference } = student;
  const edit = async (data) => {
    await app.tell("student", {
      id,
      name: data.get("name") === name ? null : data.get("name"),
      team: data.get("team"),
    });
    await app.refresh();
    return "Saved.";
  };
  const recover = async () =>
    `Recovery code: ${await app.tell("recovery", { id })}. It works once, within a week, on the join page, and signs their other devices out.`;
  const merge = (data) => mergeStudents(app, data.get("spare"), id);
  const others = studentOptions(app.state.students.filter((other) => other.id !== id));
  return h(
    "details.card.fold.student",
    { "data-key": id },
    h("summary", text(name), " ", team && tag(text(team)), " ", h("small.quiet", standing(app, student))),
    reference && h("p.quiet", text(reference)),
    h(
      ".row",
      app.action("Download portfolio", id, () => app.save("export", { what: "portfolio", id, name })),
      app.action("Recovery code", id, recover),
    ),
    app.message(id),
    app.form(
      `edit-${id}`,
      edit,
      "Save",
      field("Name", line("name", { value: name })),
      field("Team", line("team", { value: team })),
    ),
    h(
      "details.fold",
      { "data-key": "merge" },
      h("summary", "Also here under another name?"),
      app.form(
        `merge-${id}`,
        merge,
        "Merge",
        field("Their other name", menu("spare", [["", "Choose…"], ...others], "", { required: "" })),
        h("p.quiet", "Its journal, hand-ins, marks and critiques come here. This can't be undone."),
      ),
    ),
    fold(
      "Delete their data",
      h("p", "Their journal, hand-ins, comments and games go for good. Shared work stays with its other authors."),
      h(
        ".row",
        app.action(["Delete ", text(name), " for good"], id, () => app.tell("delete_student", { id }), {
          class: "gk-button gkc-danger",
        }),
      ),
    ),
  );
}

function teamsCard(app) {
  const deal = async (data) => {
    await app.tell("teams", { size: Number(data.get("size")) });
    return "The new teams are below.";
  };
  const back = (which) =>
    app.action(
      TEAMS_BACK[which],
      "teams",
      async () => {
        await app.tell("teams_back", { which });
        return "The earlier teams are back.";
      },
      { "data-key": which },
    );
  return h(
    "section.card.teams",
    h("h3", "Teams"),
    app.form(
      "teams",
      deal,
      "Deal new teams",
      field(
        "Team size",
        menu(
          "size",
          [2, 3, 4, 5, 6].map((n) => [n, `${n}`]),
          3,
        ),
      ),
    ),
    h(".row", app.state.earlier_teams.map(back)),
  );
}
