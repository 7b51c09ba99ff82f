// Who has done what, and what waits for a mark. Nothing here touches the page.

import { critiquesOfLatest, grouped, latest } from "../classes/works.js";

export const isToday = (app, work) => latest(work).created >= app.state.lesson.started;

/** What each student has done in this lesson. */
export function progress(app) {
  const works = app.state.works.filter((work) => isToday(app, work));
  const made = grouped(works, (work) => latest(work).author_ids);
  const critiqued = grouped(works, (work) => new Set(critiquesOfLatest(app, work).map((said) => said.author_id)));
  return app.state.students.map((student) => ({
    student,
    handed: made.get(student.id)?.length ?? 0,
    reviewed: critiqued.get(student.id)?.length ?? 0,
    due: app.state.given[student.id]?.length ?? 0,
  }));
}

export const markOf = (app, work, version) => app.state.marks[`${work.id}-${version.number}`];

/** Whether the newest version for some assignment has no mark. */
export const awaitsMark = (app, work) =>
  [...grouped(work.versions, (version) => [version.assignment]).values()].some(
    (versions) => !markOf(app, work, versions.at(-1)),
  );
