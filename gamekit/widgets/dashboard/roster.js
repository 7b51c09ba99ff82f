// Importing a roster. It is tried first, so the teacher can correct a column or a row.

import { sentence } from "../../link/link.js";
import { field, h, menu, PRIMARY, tag, text } from "../classes/controls.js";
import { checkRow, showCheck, studentOptions } from "./matches.js";

const ROSTER_ROLES = [
  ["name", "Whole name"],
  ["first", "First name"],
  ["last", "Last name"],
  ["team", "Team"],
  ["id", "Id or login"],
];

export function rosterCard(app) {
  const look = async (file) => {
    app.roster = null;
    await tryRoster(app, { class: app.state.id, file, columns: {}, choices: {} });
    showCheck(app);
  };
  return h(
    "section.card.roster",
    h("h3", "Roster"),
    h(
      "p.quiet",
      "A CSV or XLSX file with a Name column, or an export from Canvas, Moodle, Google Classroom, Blackboard or nbgrader. You check it before anyone is added. A student who joins under a listed name takes that place.",
    ),
    h(".row", app.upload("Import a roster", "roster", look)),
    app.message("roster"),
  );
}

async function tryRoster(app, draft) {
  const { file, sheet, columns, choices } = draft;
  const turn = ++app.rosterTurn;
  const account = await app.give("roster", file, { sheet, columns, choices, trial: true });
  if (turn === app.rosterTurn) app.roster = { ...draft, account };
}

export function rosterCheck(app, draft) {
  const { sheets, columns, used, rows, notes, problem, words } = draft.account;
  const again = () =>
    tryRoster(app, draft)
      .catch((error) => {
        draft.account.problem = sentence(error);
      })
      .then(app.draw);
  const turnTo = ({ currentTarget: { value } }) => {
    Object.assign(draft, { sheet: value, columns: {}, choices: {} });
    again();
  };
  const change =
    (part, key) =>
    ({ currentTarget: { value } }) => {
      draft[part][key] = value;
      // Choosing a whole name, or a half, puts an earlier choice of the other aside.
      if (part === "columns" && value)
        for (const other of { name: ["first", "last"], first: ["name"], last: ["name"] }[key] ?? [])
          delete draft.columns[other];
      again();
    };
  const close = () => {
    app.roster = null;
    app.rosterTurn += 1;
  };
  const take = async () => {
    const account = await app.give("roster", draft.file, {
      sheet: draft.sheet,
      columns: draft.columns,
      choices: draft.choices,
    });
    close();
    app.said.roster = { words: account.words };
  };
  const options = [["new", "A new student"], ["skip", "Leave out"], ...studentOptions(app.state.students)];
  const row = ({ number, name, team, reference, choice, words }) =>
    checkRow(
      `${number}`,
      [h("b", text(name || `Row ${number}`)), " ", team && tag(text(team)), " ", h("small.quiet", text(reference))],
      words,
      choice === "skip" && "out",
      name &&
        menu(`row-${number}`, options, draft.choices[number] ?? choice, {
          onchange: change("choices", number),
          "aria-label": `Row ${number}, ${name}`,
        }),
    );
  return h(
    "section.card.check",
    { tabindex: -1 },
    h("h3", "Check ", text(draft.file.name)),
    h(
      ".row",
      sheets.length > 1 &&
        field(
          "Sheet",
          menu(
            "sheet",
            sheets.map((name) => [name, name]),
            draft.sheet ?? sheets[0],
            { onchange: turnTo },
          ),
        ),
      ROSTER_ROLES.map(([role, label]) =>
        field(
          label,
          menu(`column-${role}`, [["", "None"], ...columns], draft.columns[role] ?? used[role][0] ?? "", {
            onchange: change("columns", role),
          }),
        ),
      ),
    ),
    notes.map((note) => h("p.quiet", text(note))),
    problem
      ? h("p.said", { role: "alert", "data-tone": "bad" }, problem)
      : [h(".matches", rows.map(row)), h("p", { role: "status" }, `Nothing is imported yet. ${words}`)],
    h(
      ".row",
      !problem && app.action("Import this roster", "enrol", take, PRIMARY),
      app.action("Cancel", "enrol", close),
    ),
    app.message("enrol"),
  );
}
