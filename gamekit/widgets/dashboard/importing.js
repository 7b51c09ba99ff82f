// Importing homework on the dashboard. The files are tried first, so the teacher can correct a match.

import { sentence } from "../../link/link.js";
import { count, field, h, menu, tag, text } from "../classes/controls.js";
import { asOne, pathOf } from "../classes/folders.js";
import { checkRow, showCheck, studentOptions } from "./matches.js";

const IMPORT_TONES = { new: "good", failed: "bad", unmatched: "warn" };
const assignmentOptions = (app) => [["", "None"], ...app.state.assignments.map((task) => [task.id, task.title])];

export function importCard(app) {
  const { id, limit, has_roster } = app.state;
  const look = async (files) => {
    const paths = new Map(files.map((file) => [pathOf(file), file]));
    const sizes = Object.fromEntries([...paths].map(([path, file]) => [path, file.size]));
    const batches = await app.tell("import_order", { sizes });
    if (!batches.length) throw new Error("There are no files to import there. Choose others.");
    app.homework = null;
    const assignment = app.root.querySelector("[name=under]").value;
    const sent = batches.map((names) => asOne(names.map((name) => [name, paths.get(name)])));
    const draft = { class: id, assignment, files: sent, choices: {} };
    await sendHomework(app, draft, "import", true);
    app.homework = draft;
    showCheck(app);
  };
  return h(
    "section.card.import",
    h("h3", "Import homework"),
    h(
      "p.quiet",
      `Hand-in files, notebooks, games' folders and journals, a course site's zip of them, or an exported class, up to ${limit / 1e6} MB each. You check whose each is first. No code is run, and importing twice changes nothing.`,
    ),
    !has_roster &&
      h(
        "p.quiet",
        "This class has no roster, so a new name makes a new student. To match ids and logins, import a roster under Students first.",
      ),
    field("For the assignment", menu("under", assignmentOptions(app), "")),
    h(
      ".row",
      app.upload("Choose files", "import", look, { multiple: "" }),
      app.upload("Choose a folder", "import", look, { multiple: "", webkitdirectory: "" }),
    ),
    app.message("import"),
  );
}

async function sendHomework(app, draft, place, trial) {
  const { assignment } = draft;
  const one = ({ file, parts }, choices) =>
    app
      .give("import", file, { parts, assignment, choices, trial })
      .catch((error) => [{ file: parts[0][0], result: "failed", words: sentence(error), partners: {} }]);
  const answers = [];
  for (const entry of draft.files) {
    app.said[place] = { words: `Reading file ${answers.length + 1} of ${draft.files.length}…` };
    app.draw();
    answers.push(await one(entry, draft.choices));
  }
  // A student is made once, however often their file is sent.
  if (!trial)
    draft.choices = Object.fromEntries(Object.entries(draft.choices).filter(([, choice]) => choice !== "new"));
  // A critique may have come before the work that it is about.
  for (const [index, first] of answers.entries()) {
    if (trial || !first.some((report) => report.waiting)) continue;
    const second = await one(draft.files[index], draft.choices);
    answers[index] = first.map((report, n) =>
      second[n]?.waiting < report.waiting ? { ...second[n], result: "new" } : report,
    );
  }
  delete app.said[place];
  Object.assign(draft, { reports: answers.flat(), done: !trial });
}

export function importCheck(app) {
  const draft = app.homework;
  if (draft?.class !== app.state.id) return null;
  const { students } = app.state;
  const chooser = (key, label, found, likely = []) => {
    const ranked = [...students].sort((a, b) => Number(likely.includes(b.id)) - Number(likely.includes(a.id)));
    const options = [
      ...(found ? [] : [["", "Choose…"]]),
      ...studentOptions(ranked),
      ["new", "A new student"],
      ["skip", "Leave out"],
    ];
    const onchange = ({ currentTarget: { value } }) => {
      if (value && value !== found) draft.choices[key] = value;
      else delete draft.choices[key];
      app.draw();
    };
    return menu(key, options, draft.choices[key] ?? found, { onchange, "aria-label": label, "data-key": key });
  };
  const asks = (report) => report.result === "unmatched" && !draft.choices[report.file];
  const row = (report) => {
    const { file, result, words, choice, likely, partners } = report;
    // Once a student is made, the menu shows them by name.
    const found =
      (draft.done && choice === "new" && students.find((student) => student.name === report.student)?.id) || choice;
    return checkRow(
      file,
      [tag(result, IMPORT_TONES[result]), " ", h("b", text(file))],
      words,
      asks(report) && "asks",
      (found || result === "unmatched") && chooser(file, `Whose is ${file}?`, found, likely),
      Object.entries(partners).map(([name, partner]) =>
        field(["Partner ", text(name)], chooser(name, `Who is ${name}?`, partner)),
      ),
    );
  };
  const take = async () => {
    await sendHomework(app, draft, "take", false);
    // What the kernel skips by itself, such as a receipt or a gradebook, is not work.
    const meant = draft.reports.filter(({ result, choice }) => result !== "skipped" || choice);
    return `${draft.reports.filter((report) => ["new", "unchanged"].includes(report.result)).length} of ${count(meant.length, "file")} imported.`;
  };
  const waiting = draft.reports.filter(asks).length;
  return h(
    "section.card.check",
    { tabindex: -1 },
    h("h3", draft.done ? "What was imported" : "Check whose work this is"),
    h(
      ".row",
      field(
        "File them under",
        menu("filed", assignmentOptions(app), draft.assignment, {
          onchange: (event) => {
            draft.assignment = event.currentTarget.value;
          },
        }),
      ),
    ),
    h(".matches", draft.reports.map(row)),
    h(
      "p",
      draft.done ? "To correct a match, choose another student and import again. " : "Nothing is imported yet. ",
      waiting > 0 && h("b", `${count(waiting, "file")} will stay out until you choose a student.`),
    ),
    h(
      ".row",
      app.action(draft.done ? "Import again" : "Import these files", "take", take, {
        class: `gk-button${draft.done ? "" : " gk-primary"}`,
      }),
      app.action(draft.done ? "Close" : "Cancel", "take", () => {
        app.homework = null;
      }),
    ),
    app.message("take"),
  );
}
