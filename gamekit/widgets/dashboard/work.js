// The dashboard's Work tab: every hand-in, with a mark for each of its versions.

import { changeList, codeFold, heading, noteOf, results, rulesOf, someCards, taskTags } from "../classes/cards.js";
import { critiqueCard, noteCard } from "../classes/comments.js";
import { box, count, empty, field, h, menu, tag, text } from "../classes/controls.js";
import { drafted } from "../classes/drafts.js";
import { peopleButton, visitButton } from "../classes/stage.js";
import { byline, critiquesOf, latest, playable, runnable, taskOf } from "../classes/works.js";
import { awaitsMark, isToday, markOf } from "./tallies.js";

function marking(app, work, version) {
  const { assignments, plain_rubric } = app.state;
  const [key, place] = [`${work.id}-${version.number}`, { id: work.id, version: version.number }];
  const [task, mark] = [taskOf(app, version), markOf(app, work, version)];
  const rubric = task?.rubric ?? plain_rubric;
  const points = new Map(Object.entries(mark?.points ?? {}));
  const lines = [...new Set([...Object.keys(rubric), ...points.keys()])];
  const send = async (data) => {
    const given = Object.fromEntries(lines.map((name) => [name, data.get(`points-${name}`)]));
    await app.tell("mark", {
      ...place,
      assignment: version.assignment ?? "",
      comment: data.get("comment"),
      points: given,
    });
    await app.refresh();
    return markOf(app, work, version) ? "Saved. Only you can see it." : "Saved. This version has no mark.";
  };
  const onchange = ({ currentTarget: { value } }) =>
    app.run(`move-${key}`, async () => {
      await app.tell("file_under", { ...place, assignment: value });
      return mark ? "Moved, with its mark." : "Moved.";
    });
  const form = drafted(
    app.form(
      `mark-${key}`,
      send,
      "Save the mark",
      lines.map((name) =>
        field(
          Object.hasOwn(rubric, name) ? `${name} (of ${rubric[name]})` : `${name} (earlier rubric)`,
          h("input", { type: "number", name: `points-${name}`, min: 0, step: "any", value: points.get(name) }),
        ),
      ),
      field("Private comment", box("comment", {}, mark?.comment ?? "")),
    ),
  );
  const several = work.versions.length > 1;
  return h(
    "details.fold.marking",
    { "data-key": key, open: form.hasDraft && "" },
    h(
      "summary",
      several ? `Version ${version.number}. ` : "",
      mark ? `Marked: ${mark.words}` : "Mark",
      " ",
      several && taskTags(app, version),
      mark?.doubts.length > 0 && tag("Check this mark", "warn"),
    ),
    mark?.doubts.map((words) => h("p.quiet", { dir: "auto" }, words, " Save the mark once it is right.")),
    version !== latest(work) &&
      h(
        ".stack",
        h("p.quiet", text(byline(work, version))),
        changeList(version.changes),
        h(".row", visitButton(app, work, `Open version ${version.number}`, version)),
      ),
    field(
      "Assignment",
      menu("assignment", [["", "None"], ...assignments.map(({ id, title }) => [id, title])], version.assignment ?? "", {
        onchange,
      }),
    ),
    app.message(`move-${key}`),
    form,
  );
}

export function workView(app) {
  const { works, notes, assignments } = app.state;
  const hide = (said) =>
    app.action(said.hidden ? "Show again" : "Hide", said.id, () =>
      app.tell("hide", { id: said.id, hidden: !said.hidden }),
    );
  const card = (work) => {
    const version = latest(work);
    const heard = critiquesOf(app, work);
    return h(
      "article.card.work",
      { "data-key": work.id },
      heading(app, work),
      rulesOf(version),
      noteOf(version),
      playable(work) && [results(version), peopleButton(app, version, work)],
      h(
        ".row",
        visitButton(app, work, "Open"),
        runnable(work) && !version.bots && app.action("Run the bots", work.id, () => app.tell("bots", { id: work.id })),
        app.action(work.hidden ? "Show to the class" : "Hide from the class", work.id, () =>
          app.tell("hide", { id: work.id, work: true, hidden: !work.hidden }),
        ),
      ),
      app.message(work.id),
      work.kind === "code" &&
        work.versions.filter((other) => other === version || other.approved).map((other) => codeFold(app, work, other)),
      heard.length > 0 &&
        h(
          "details.fold",
          { "data-key": "heard" },
          h("summary", count(heard.length, "critique")),
          heard.map((said) => critiqueCard(app, said, work, hide)),
        ),
      [...work.versions].reverse().map((other) => marking(app, work, other)),
    );
  };
  const doubted = (work) => work.versions.some((version) => markOf(app, work, version)?.doubts.length);
  const filters = [
    ["all", "Everything", () => true],
    ["today", "This lesson", (work) => isToday(app, work)],
    ["unmarked", "Not yet marked", (work) => awaitsMark(app, work)],
    ...(works.some(doubted) ? [["doubted", "Marks to check", doubted]] : []),
    ...assignments.map(({ id, title }) => [
      id,
      title,
      (work) => work.versions.some((version) => version.assignment === id),
    ]),
  ];
  const [filter, , fits] = filters.find(([key]) => key === app.filter) ?? filters[0];
  const onchange = (event) => {
    [app.filter, app.more] = [event.currentTarget.value, {}];
    app.draw();
  };
  const shown = works.filter(fits).reverse();
  return [
    h(".row", field("Show", menu("filter", filters, filter, { onchange }))),
    shown.length ? someCards(app, "work", shown, card) : empty("Nothing here has been handed in yet."),
    notes.length > 0 &&
      h(
        "section.card.notes",
        h("h3", "Observers' notes"),
        notes.map((note) => noteCard(app, note, hide(note))),
      ),
  ];
}
