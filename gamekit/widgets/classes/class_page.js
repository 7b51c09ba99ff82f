// The student's page. The kernel puts the board, or the journal, under it.

export default mount((app) => {
  let tab = "today";
  let bench = null; // What is on the board: `details` for the kernel, and when that day's lesson `started`.
  let picking = false;
  let briefs = false;
  let watched = null;
  let begun = false;
  const fresh = new Set(); // Replies that were unread when this visit to Classmates began.

  const show = () => {
    whereabouts.set(`page-${app.state.owner}`, { tab, bench, stage: app.stage });
    return app.ask("show", { place: app.stage || watched || (tab === "today" && picking) ? "" : tab }, 60_000);
  };
  const go = (key) => {
    [tab, watched] = [key, null];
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
  const onToday = () => bench.started === app.state.lesson.started && !bench.details.game && !bench.details.id;
  const done = (work) => critiquesOfLatest(app, work).some((critique) => critique.mine);

  /** The ids of what others have said, for the tab that shows it. */
  function heard(where) {
    const { critiques, notes } = app.state;
    const said = where === "mine" ? [...critiques.filter((critique) => !critique.mine).flatMap((critique) => [critique, ...critique.replies]), ...notes]
      : where === "classmates" ? critiques.filter((critique) => critique.mine).flatMap((critique) => critique.replies) : [];
    return said.filter(({ mine }) => !mine).map(({ id }) => id);
  }
  function read() {
    const kept = stored.get(`read-${app.state.owner}`) ?? [];
    return new Set(Array.isArray(kept) ? kept : heard("mine").slice(0, kept)); // The first release kept a count.
  }
  function unread(where) {
    const known = read();
    return heard(where).filter((id) => !known.has(id));
  }
  function markRead() {
    const news = app.stage || watched ? [] : unread(tab);
    for (const id of news) fresh.add(id);
    if (news.length) stored.set(`read-${app.state.owner}`, [...read(), ...news]);
  }

  /** Goes where the cell asked for, or else back to where the visitor was before a reload. */
  function begin() {
    const { start, lesson, works, owner } = app.state;
    const was = (!start.tab && whereabouts.get(`page-${owner}`)) || {};
    const wanted = works.find((work) => work.id === start.id);
    const stage = wanted ? { request: "visit", details: { id: wanted.id }, work: wanted.id, number: latest(wanted).number } : was.stage;
    tab = start.tab ?? was.tab ?? tab;
    if (stage) app.run("start", () => openStage(app, stage.request, stage.details, stage));
    if (was.bench?.started === lesson.started) app.run("bench", () => put(was.bench.details));
    else if (tab === "journal") show().catch(() => {});
  }

  app.onStage = () => { markRead(); return show(); };
  app.onState = () => {
    if (!begun) begin();
    begun = true;
    if (bench === null && app.state.lesson.game && !app.said.bench) app.run("bench", () => put({}));
    markRead();
    if (app.state.alone) keepCopy(app);
  };
  app.refresh();
  app.every(POLL, () => app.state && app.refresh());
  app.every(POLL, () => watched && look());

  async function look() {
    const asked = watched;
    try {
      Object.assign(asked, await app.ask("watch", { id: asked.id, at: asked.held, stamp: asked.stamp }), { trouble: "" });
    } catch (error) { asked.trouble = sentence(error); }
    app.draw();
  }

  function today() {
    const { lesson, games, assignments, alone } = app.state;
    const pick = () => { picking = !picking; return show().then(() => {}); };
    const handed = new Set(app.state.handed);
    const owed = assignments.filter((task) => !handed.has(task.id)).reverse();
    const choosing = picking || (bench === null && !lesson.game);
    return [
      h("section.card.today",
        h(".grow", h("small.label", lesson.game ? `Today · ${lesson.title}` : alone ? "Working alone" : "Today"),
          h("h2", { dir: "auto" }, lesson.question || (lesson.game ? "Play, change a rule, and hand it in."
            : alone ? "Pick a game, change a rule, and hand it in." : "Your teacher has not picked a game yet. Try any of these."))),
        h(".row", lesson.game && bench !== null && !onToday() && app.action("Open today's game", "bench", () => put({}), { class: "gk-button gk-primary" }),
          bench !== null && app.action(picking ? "Back to the board" : "Other games", "pick", pick),
          assignments.length > 0 && h("button", { type: "button", class: "gk-button", "aria-expanded": String(briefs), onclick: () => { briefs = !briefs; app.draw(); } },
            "Assignments", owed.length > 0 && ` (${owed.length} to do)`))),
      app.message("bench"),
      briefs && [...owed, ...assignments.filter((task) => handed.has(task.id))].map((task) =>
        h("details.card.fold", { "data-key": task.id, open: task === owed[0] && "" },
          h("summary", text(task.title), " ", dueDate(task), " ", handed.has(task.id) && tag("✓ Handed in", "good")), briefOf(task))),
      choosing && h(".games", games.map(({ name, title }) =>
        h("button.game", { type: "button", "data-key": name, onclick: () => app.run("bench", () => put({ game: name })) }, cover(app, name), title))),
    ];
  }

  function classmates() {
    const { works, given, live, lesson, alone } = app.state;
    const others = works.filter((work) => !work.mine).reverse();
    const written = (work) => critiquesOf(app, work).filter((said) => said.mine);
    const replied = (work) => written(work).some((said) => said.replies.some(({ id }) => fresh.has(id)));
    const standing = (work) => (done(work) ? tag("✓ Critiqued", "good") : written(work).length > 0 && tag(`You critiqued version ${written(work).at(-1).version}`));
    const card = (work) => h("article.card.work", { "data-key": work.id }, heading(app, work, standing(work), replied(work) && tag("New reply", "warn")), rulesOf(latest(work)), noteOf(latest(work)),
      h(".row", visitButton(app, work, playable(work) || work.kind === "table" ? "Play and critique" : "Read and critique"),
        ["code", "variant", "level"].includes(work.kind) && app.action("Download", work.id, () => app.save("notebook", { id: work.id }), { "aria-label": `Download ${work.title} as a notebook` })),
      app.message(work.id), alone && work.kind === "code" && codeFold(app, work, latest(work)),
      written(work).length > 0 && h("details.fold", { open: written(work).some((said) => said.replies.length) && "" }, h("summary", "Your critique, and any replies"),
        done(work) && playable(work) && results(latest(work)), written(work).map((said) => critiqueCard(app, said, work, () => null))));
    const group = (key, title, listed) => listed.length > 0 && h(`section.stack.${key}`, h("h2", title), someCards(app, key, listed, card));
    const borrow = async (file) => {
      const report = await app.give("borrow", file);
      if (report.result === "failed") throw new Error(report.words);
      return report.words;
    };
    const watch = (match) => async () => { watched = { ...match, held: null }; await look(); };
    return [
      group("replied", "Replies to your critiques", others.filter(replied)),
      group("given", "Yours to critique", others.filter((work) => given.includes(work.id) && !replied(work))),
      group("rest", given.length ? "The rest of the class" : "Handed in", others.filter((work) => !given.includes(work.id) && !replied(work))),
      !others.length && empty(alone ? "Open a classmate's hand-in file to play it. Your critique goes back in your own file."
        : lesson.critique ? "No classmate has handed in yet. Their work will appear here." : "Classmates' work appears here when your teacher opens the critique."),
      alone && [h(".row", app.upload("Open a classmate's file", "borrow", borrow)), app.message("borrow")],
      live.length > 0 && h("section.card.live", h("h3", "Playing now"), h("p.quiet", "Watch in silence. Your notes attach to their moves."),
        h(".row", live.map((match) => app.action(["Watch ", text(match.player)], "watch", watch(match), { "data-key": match.id })))),
    ];
  }

  function watching() {
    const { id, player, picture, at, length, over, trouble } = watched;
    const scrub = (event) => { const to = Number(event.currentTarget.value); watched.held = to === length ? null : to; look(); };
    // A note is about the move that was showing when the typing began.
    const hold = () => { watched.held ??= at; };
    const send = async (data, uid) => {
      await app.ask("note", { id, at: watched.at, text: data.get("text"), uid });
      watched.held = null;
      return `Noted at move ${watched.at}.`;
    };
    return h("section.card.split.watching",
      h(".stack", h(".row", app.action("← Back", "back", () => { watched = null; }), h("h3", "Watching ", text(player))),
        picture && h("img.scene", { src: picture, alt: watched.text || "The board" }), trouble && h("p", { "data-tone": "bad" }, trouble)),
      picture && h(".stack", field(`Move ${at} of ${length}${over ? ". The game is over." : ""}`,
        h("input", { type: "range", name: "move", min: 0, max: length, value: at, "data-bound": "", onchange: scrub })),
      drafted(app.form(`note-${id}`, send, "Keep this note", field("What did you see?", box("text", { maxlength: 2000, oninput: hold }))))));
  }

  return () => {
    const trouble = app.trouble && h("p.card.notice", { role: "alert" }, app.trouble);
    if (!app.state) return trouble || empty("Opening the class…");
    const { works, given, alone, name } = app.state;
    const due = works.filter((work) => given.includes(work.id) && !done(work)).length;
    const revise = async (work) => { tab = "today"; await put({ id: work.id }); };
    const views = { today, classmates, mine: () => myWork(app, revise), journal: () => null };
    return [
      h("header.top", h("h1", text(alone ? "Your studio" : name)),
        tabBar([["today", "Today"], ["classmates", "Classmates", due + unread("classmates").length], ["mine", "My work", unread("mine").length], ["journal", "My journal"]], tab, go)),
      trouble, lostWork(app), app.message("start"),
      app.stage ? stageView(app) : watched ? watching() : h(".stack", { "data-key": tab }, views[tab]()),
    ];
  };
});
