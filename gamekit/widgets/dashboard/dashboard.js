// The teacher's page. The kernel puts an opened hand-in under it.

import { mount, POLL } from "../classes/app.js";
import { empty, h, menu, tabBar, text } from "../classes/controls.js";
import { whereabouts } from "../classes/drafts.js";
import { leaveStage, stageView } from "../classes/stage.js";
import { playable } from "../classes/works.js";
import { lessonView } from "./lesson.js";
import { studentsView } from "./people.js";
import { assignmentsView, classView, newClass } from "./term.js";
import { projectorView } from "./wall.js";
import { workView } from "./work.js";

export default mount((app) => {
  let tab = whereabouts.get("dashboard") ?? "lesson";
  // Each request names its class, so that one meant for another is refused.
  app.always = () => ({ class: app.state?.id });
  app.tell = (name, details) => app.ask(name, details, 120_000);
  Object.assign(app, { scenarios: {}, turned: {}, rosterTurn: 0 });
  app.refresh();
  app.every(POLL, () => app.state && app.refresh());
  const views = {
    lesson: lessonView,
    work: workView,
    projector: projectorView,
    students: studentsView,
    assignments: assignmentsView,
    class: classView,
  };
  const go = (key) => {
    tab = key;
    whereabouts.set("dashboard", tab);
    if (app.stage) leaveStage(app).catch(() => {});
    app.draw();
  };
  const open = ({ currentTarget: { value } }) =>
    app.run("open", async () => {
      await leaveStage(app);
      await app.ask("class", { name: value });
    });

  return () => {
    const trouble = app.trouble && h("p.card.notice", { role: "alert" }, app.trouble);
    if (!app.state) return trouble || empty("Opening the dashboard…");
    const { classes, id, name, works } = app.state;
    if (!classes.length) return [h("h1", "Teacher's dashboard"), h(".narrow", newClass(app, "Make your first class"))];
    const unread = works.filter((work) => work.kind === "code" && !playable(work) && !work.hidden).length;
    return [
      h(
        "header.top",
        classes.length > 1
          ? h("h1", menu("class", classes, id, { onchange: open, "aria-label": "Switch to another class" }))
          : h("h1", text(name)),
        tabBar(
          [
            ["lesson", "Lesson"],
            ["work", "Work", unread],
            ["projector", "Projector"],
            ["students", "Students"],
            ["assignments", "Assignments"],
            ["class", "Manage class"],
          ],
          tab,
          go,
        ),
      ),
      trouble,
      app.message("open"),
      app.stage ? stageView(app) : h(".stack", { "data-key": `${id}-${tab}` }, views[tab](app)),
    ];
  };
});
