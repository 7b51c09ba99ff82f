// The student's page. The kernel puts the board, or the journal, under it.

export default mount((app) => {
  let tab = "today";
  let bench = null; // The start of the lesson whose game is on the board, or 0 for another game.
  let picking = false;
  let watched = null;
  let begun = false;

  const show = () => app.ask("show", { place: app.stage || watched || (tab === "today" && picking) ? "" : tab }, 60_000);
  const go = (key) => {
    [tab, watched] = [key, null];
    app.draw();
    (app.stage ? leaveStage(app) : show()).catch(() => {});
    if (key === "mine") markRead();
  };
  const put = async (details) => {
    const started = app.state.lesson.started;
    await app.ask("bench", details, 120_000);
    [bench, picking] = [details.game ? 0 : started, false];
    await show();
  };
  const heard = () => [...app.state.critiques.filter((said) => !said.mine).flatMap((said) => [said, ...said.replies]), ...app.state.notes].filter((said) => !said.mine).length;
  const markRead = () => stored.set(`read-${app.state.owner}`, heard());
  const done = (work) => critiquesOf(app, work).some((critique) => critique.mine);

  app.onStage = show;
  app.onState = () => {
    const { start, lesson, alone, works } = app.state;
    if (!begun && start.tab) tab = start.tab;
    const wanted = !begun && works.find((work) => work.id === start.id);
    if (wanted) app.run("start", () => openStage(app, "visit", { id: wanted.id }, { work: wanted.id, number: latest(wanted).number }));
    begun = true;
    if (bench === null && lesson.game && !app.said.bench) app.run("bench", () => put({}));
    if (tab === "mine") markRead();
    if (alone) keepCopy(app);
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
    const choosing = picking || (bench === null && !lesson.game);
    return [
      h("section.card.today",
        h(".grow", h("small.label", lesson.game ? `Today · ${lesson.title}` : alone ? "Working alone" : "Today"),
          h("h2", { dir: "auto" }, lesson.question || (lesson.game ? "Play, change a rule, and hand it in."
            : alone ? "Pick a game, change a rule, and hand it in." : "Your teacher has not picked a game yet. Try any of these."))),
        h(".row", lesson.game && bench !== null && bench !== lesson.started && app.action("Open today's game", "bench", () => put({}), { class: "gk-button gk-primary" }),
          bench !== null && app.action(picking ? "Back to the board" : "Other games", "pick", pick))),
      app.message("bench"),
      assignments.map((task) => h("details.card.fold", { "data-key": task.id }, h("summary", text(task.title), " ", dueDate(task)), briefOf(task))),
      choosing && h(".games", games.map(({ name, title }) =>
        h("button.game", { type: "button", "data-key": name, onclick: () => app.run("bench", () => put({ game: name })) }, cover(app, name), title))),
    ];
  }

  function classmates() {
    const { works, given, live, lesson, alone, limit } = app.state;
    const others = works.filter((work) => !work.mine).reverse();
    const card = (work) => h("article.card.work", { "data-key": work.id }, heading(app, work, done(work) && tag("✓ Critiqued", "good")), changeList(latest(work).changes), noteOf(latest(work)),
      h(".row", visitButton(app, work, playable(work) || work.kind === "table" ? "Play and critique" : "Read and critique"),
        ["code", "variant", "level"].includes(work.kind) && app.action("Download", work.id, () => app.save("notebook", { id: work.id }), { "aria-label": `Download ${work.title} as a notebook` })),
      app.message(work.id), alone && work.kind === "code" && codeFold(app, work, latest(work)),
      done(work) && h("details.fold", { open: critiquesOf(app, work).some((said) => said.replies.length) && "" }, h("summary", "Your critique, and any replies"),
        playable(work) && results(latest(work)), critiquesOf(app, work).filter((said) => said.mine).map((said) => critiqueCard(app, said, work, () => null))));
    const group = (key, title, listed) => listed.length > 0 && h(`section.stack.${key}`, h("h2", title), h(".grid", listed.map(card)));
    const borrow = async (file) => {
      const report = await app.ask("borrow", file, 60_000);
      if (report.result === "failed") throw new Error(report.words);
      return report.words;
    };
    const watch = (match) => async () => { watched = { ...match, held: null }; await look(); };
    return [
      group("given", "Yours to critique", others.filter((work) => given.includes(work.id))),
      group("rest", given.length ? "The rest of the class" : "Handed in", others.filter((work) => !given.includes(work.id))),
      !others.length && empty(alone ? "Open a classmate's hand-in file to play it. Your critique goes back in your own file."
        : lesson.critique ? "No classmate has handed in yet. Their work will appear here." : "Classmates' work appears here when your teacher opens the critique."),
      alone && [h(".row", app.upload("Open a classmate's file", "borrow", limit, borrow)), app.message("borrow")],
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
      app.form(`note-${id}`, send, "Keep this note", field("What did you see?", box("text", { maxlength: 2000, oninput: hold })))));
  }

  return () => {
    const trouble = app.trouble && h("p.card.notice", { role: "alert" }, app.trouble);
    if (!app.state) return trouble || empty("Opening the class…");
    const { works, given, owner, alone, name } = app.state;
    const due = works.filter((work) => given.includes(work.id) && !done(work)).length;
    const unread = tab === "mine" ? 0 : heard() - (stored.get(`read-${owner}`) ?? 0);
    const revise = async (work) => { tab = "today"; await put({ id: work.id }); };
    const views = { today, classmates, mine: () => myWork(app, revise), journal: () => null };
    return [
      h("header.top", h("h1", text(alone ? "Your studio" : name)),
        tabBar([["today", "Today"], ["classmates", "Classmates", due], ["mine", "My work", unread], ["journal", "Journal"]], tab, go)),
      trouble, lostWork(app), app.message("start"),
      app.stage ? stageView(app) : watched ? watching() : h(".stack", { "data-key": tab }, views[tab]()),
    ];
  };
});
