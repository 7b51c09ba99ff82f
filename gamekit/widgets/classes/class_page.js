// The student's page. The kernel puts the board, or the journal, under it.

import { mount, POLL } from "./app.js";
import { briefOf, cover, dueDate } from "./cards.js";
import { classmates } from "./classmates.js";
import { empty, h, PRIMARY, press, tabBar, tag, text } from "./controls.js";
import { stored, whereabouts } from "./drafts.js";
import { keepCopy, lostWork, myWork } from "./my_work.js";
import { leaveStage, openStage, stageView } from "./stage.js";
import { look, watching } from "./watching.js";
import { critiqued, heardIn, latest } from "./works.js";

export default mount((app) => {
  let tab = "today";
  /** @type {{details: {game?: string, id?: string}, started: number} | null} What is on the board, and its lesson. */
  let bench = null;
  let picking = false;
  let briefs = false;
  let begun = false;
  const fresh = new Set(); // Replies that were unread when this visit to Classmates began.

  const show = () => {
    whereabouts.set(`page-${app.state.owner}`, { tab, bench, stage: app.stage });
    return app.ask("show", { place: app.stage || app.watched || (tab === "today" && picking) ? "" : tab }, 60_000);
  };
  const go = (key) => {
    [tab, app.watched] = [key, null];
    fresh.clear();
    markRead();
    app.draw();
    (app.stage ? leaveStage(app) : show()).catch(() => {});
  };
  const put = async (details) => {
    const { started } = app.state.lesson;
    await app.ask("bench", details, 120_000);
    [bench, picking] = [{ details, started }, false];
    await show();
  };
  const onToday = () => bench?.started === app.state.lesson.started && !bench?.details.game && !bench?.details.id;

  function read() {
    const kept = stored.get(`read-${app.state.owner}`) ?? [];
    return new Set(Array.isArray(kept) ? kept : heardIn(app.state, "mine").slice(0, kept)); // The first release kept a count.
  }
  function unread(where) {
    const known = read();
    return heardIn(app.state, where).filter((id) => !known.has(id));
  }
  function markRead() {
    const news = app.stage || app.watched ? [] : unread(tab);
    for (const id of news) fresh.add(id);
    if (news.length) stored.set(`read-${app.state.owner}`, [...read(), ...news]);
  }

  /** Goes where the cell asked for, or else back to where the visitor was before a reload. */
  function begin() {
    const { start, lesson, works, owner } = app.state;
    const was = (!start.tab && whereabouts.get(`page-${owner}`)) || {};
    const wanted = works.find((work) => work.id === start.id);
    const stage = wanted
      ? { request: "visit", details: { id: wanted.id }, work: wanted.id, number: latest(wanted).number }
      : was.stage;
    tab = start.tab ?? was.tab ?? tab;
    if (stage) app.run("start", () => openStage(app, stage.request, stage.details, stage));
    if (was.bench?.started === lesson.started) app.run("bench", () => put(was.bench.details));
    else if (tab === "journal") show().catch(() => {});
  }

  app.onStage = () => {
    markRead();
    return show();
  };
  app.onState = () => {
    if (!begun) begin();
    begun = true;
    if (bench === null && app.state.lesson.game && !app.said.bench) app.run("bench", () => put({}));
    markRead();
    if (app.state.alone) keepCopy(app);
  };
  app.refresh();
  app.every(POLL, () => app.state && app.refresh());
  app.every(POLL, () => app.watched && look(app));

  function today() {
    const { lesson, games, assignments, alone } = app.state;
    const pick = () => {
      picking = !picking;
      return show().then(() => {});
    };
    const handed = new Set(app.state.handed);
    const owed = assignments.filter((task) => !handed.has(task.id)).reverse();
    const choosing = picking || (bench === null && !lesson.game);
    return [
      h(
        "section.card.today",
        h(
          ".grow",
          h("small.label", lesson.game ? `Today · ${lesson.title}` : alone ? "Working alone" : "Today"),
          h(
            "h2",
            { dir: "auto" },
            lesson.question ||
              (lesson.game
                ? "Play, change a rule, and hand it in."
                : alone
                  ? "Pick a game, change a rule, and hand it in."
                  : "Your teacher has not picked a game yet. Try any of these."),
          ),
        ),
        h(
          ".row",
          lesson.game &&
            bench !== null &&
            !onToday() &&
            app.action("Open today's game", "bench", () => put({}), PRIMARY),
          bench !== null && app.action(picking ? "Back to the board" : "Other games", "pick", pick),
          assignments.length > 0 &&
            press(
              ["Assignments", owed.length > 0 && ` (${owed.length} to do)`],
              () => {
                briefs = !briefs;
                app.draw();
              },
              { "aria-expanded": String(briefs) },
            ),
        ),
      ),
      app.message("bench"),
      briefs &&
        [...owed, ...assignments.filter((task) => handed.has(task.id))].map((task) =>
          h(
            "details.card.fold",
            { "data-key": task.id, open: task === owed[0] && "" },
            h("summary", text(task.title), " ", dueDate(task), " ", handed.has(task.id) && tag("✓ Handed in", "good")),
            briefOf(task),
          ),
        ),
      choosing &&
        h(
          ".games",
          games.map(({ name, title }) =>
            h(
              "button.game",
              { type: "button", "data-key": name, onclick: () => app.run("bench", () => put({ game: name })) },
              cover(app, name),
              title,
            ),
          ),
        ),
    ];
  }

  return () => {
    const trouble = app.trouble && h("p.card.notice", { role: "alert" }, app.trouble);
    if (!app.state) return trouble || empty("Opening the class…");
    const { works, given, alone, name } = app.state;
    const due = works.filter((work) => given.includes(work.id) && !critiqued(app, work)).length;
    const revise = async (work) => {
      tab = "today";
      await put({ id: work.id });
    };
    const views = {
      today,
      classmates: () => classmates(app, fresh),
      mine: () => myWork(app, revise),
      journal: () => null,
    };
    return [
      h(
        "header.top",
        h("h1", text(alone ? "Your studio" : name)),
        tabBar(
          [
            ["today", "Today"],
            ["classmates", "Classmates", due + unread("classmates").length],
            ["mine", "My work", unread("mine").length],
            ["journal", "My journal"],
          ],
          tab,
          go,
        ),
      ),
      trouble,
      lostWork(app),
      app.message("start"),
      app.stage ? stageView(app) : app.watched ? watching(app) : h(".stack", { "data-key": tab }, views[tab]()),
    ];
  };
});
