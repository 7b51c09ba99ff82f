// How hand-ins, results and critiques look, on the student's page and the dashboard.

const KINDS = { variant: "Variant", level: "Level", table: "Table game", journal: "Journal", code: "Own game" };
const CARDS_AT_ONCE = 30;
const latest = (work) => work.versions.at(-1);
const playable = (work, version = latest(work)) => ["variant", "level"].includes(work.kind) || (work.kind === "code" && version.approved);
const byline = (work, version = latest(work)) => version.authors.join(", ") || "A classmate";
const critiquesOf = (app, work) => (app.state.heard ??= grouped(app.state.critiques, (critique) => [critique.hand_in])).get(work.id) ?? [];
const critiquesOfLatest = (app, work) => critiquesOf(app, work).filter((critique) => critique.version === latest(work).number);
const taskOf = (app, version) => app.state.assignments.find((task) => task.id === version.assignment);
const taskTags = (app, version) => [taskOf(app, version) && tag(text(taskOf(app, version).title)), version.late && tag("Late", "bad")];

/** A Map from each key that `keysOf` gives to the things that have it. */
function grouped(things, keysOf) {
  const groups = new Map();
  for (const thing of things) for (const key of keysOf(thing)) (groups.get(key) ?? groups.set(key, []).get(key)).push(thing);
  return groups;
}

/** A grid of the first cards, since a term has hundreds. Those on show stay there when news pushes them down. */
function someCards(app, key, works, card) {
  const more = (app.more ??= {});
  const shown = works.slice(0, Math.max(CARDS_AT_ONCE, works.findIndex((work) => work.id === more[key]) + 1));
  more[key] = shown.at(-1)?.id;
  const onclick = () => { more[key] = works.slice(0, shown.length + CARDS_AT_ONCE).at(-1).id; app.draw(); };
  return [h(".grid", shown.map(card)),
    shown.length < works.length && h(".row", h("button", { type: "button", class: "gk-button", onclick }, `Show more (${works.length - shown.length} left)`))];
}

function cover(app, game, kind = "variant") {
  if (game && !(game in app.covers)) {
    app.covers[game] = "";
    app.ask("cover", { game }, 0).then((uri) => { app.covers[game] = uri; app.draw(); }, () => {});
  }
  return app.covers[game] ? h("img.cover", { alt: "", src: app.covers[game] })
    : h(".cover.blank", { "aria-hidden": "true", "data-kind": kind }, { code: "{ }", journal: "Aa", table: "♠ ♦ ♣" }[kind]);
}

const changeList = (changes) => changes.length > 0 &&
  h("p.changes", changes.map(([rule, before, after]) => h("mark", `${rule} `, after === undefined ? h("b", "changed") : [text(before), " → ", h("b", text(after))])));

/** What a version's authors changed, apart from the rules that the teacher gave them to start from. */
const rulesOf = ({ changes, start = [] }) => [changeList(changes), start.length > 0 &&
  h("small.quiet", "Set by the teacher: ", text(start.map(([rule, , value]) => (value === undefined ? rule : `${rule} ${value}`)).join(", ")))];

function meter(label, share, words, tone) {
  return h(".meter", h("span", label), h("i", { "aria-hidden": "true" }, h("i", { "data-of": tone, style: `width:${Math.round(share * 100)}%` })), h("b", words));
}

/** People's results beside the bots'. */
function results({ people, bots }) {
  const seats = Math.max(1, people.wins.length, bots?.wins.length ?? 0);
  const wins = (who, tone, of, seat) => of?.games > 0 &&
    meter(who, (of.wins[seat] ?? 0) / of.games, `${Math.round((100 * (of.wins[seat] ?? 0)) / of.games)}% of ${of.games}`, tone);
  const taps = (label, value, tone) => value != null && meter(label, value / 5, `${value.toFixed(1)} of 5`, tone);
  const lengths = [["people", people], ["bots", bots]].filter(([, of]) => of?.length != null).map(([who, of]) => `${Math.round(of.length)} for ${who}`);
  return h(".results",
    (people.games > 0 || bots?.games > 0) && Array.from({ length: Math.min(seats, 4) }, (_, seat) => [
      h("h5", seats > 1 ? `Player ${seat + 1} wins` : "Games won"),
      wins("People", "people", people, seat), wins(bots?.bots === "random" ? "Random bots" : "Best bots", "bots", bots, seat)]),
    people.ratings > 0 && [h("h5", count(people.ratings, "rating")), taps("Fun", people.fun, "fun"), taps("Confusion", people.confusion, "confusion")],
    h("small.quiet", people.games ? "" : "No person has finished a game yet. ", lengths.length > 0 && `Mean length in moves (seconds, if real-time): ${lengths.join(", ")}.`));
}

function heading(app, work, ...tags) {
  const version = latest(work);
  return h("header.head", cover(app, work.game, work.kind),
    h("", h("h3", text(work.title)), h("p.quiet", text(byline(work)), work.game_title && [" · ", text(work.game_title)]),
      h("p.row", tag(`${KINDS[work.kind]}, version ${version.number}`), taskTags(app, version), work.hidden && tag("Hidden by the teacher", "bad"),
        work.kind === "code" && (version.approved ? tag("Approved", "good") : tag("Not yet approved", "warn")), tags)));
}

const noteOf = (version) => version.note && h("p.words", { dir: "auto" }, version.note);

function answersOf(critique) {
  return critique.answers.map(([, ask, words, kind]) =>
    h("p.answer", h("b", ask, kind === "lines" && ` (${words.split("\n").length})`), h("span.words", { dir: "auto" }, words)));
}

/** `tools(comment)` gives the reader's own buttons for a critique or a reply. */
function critiqueCard(app, critique, work, tools) {
  const reply = (data, uid) => app.ask("reply", { id: critique.id, text: data.get("text"), uid });
  const form = drafted(app.form(`reply-${critique.id}`, reply, "Send reply", field("Your reply", box("text", { maxlength: 2000 }))));
  return h("article.critique", { "data-key": critique.id, "data-hidden": critique.hidden && "" },
    h("p.row", h("b", text(critique.mine ? "You" : critique.author)), h("small.quiet", `on version ${critique.version}`),
      critique.addressed && tag(`Addressed in version ${critique.addressed}`, "good"), critique.hidden && tag("Hidden", "bad")),
    answersOf(critique),
    critique.replies.map((said) => h(".reply", { "data-key": said.id, "data-hidden": said.hidden && "" },
      h("b", text(said.author)), h("span.words", { dir: "auto" }, said.text), tools(said))),
    h(".row", critique.move != null && playable(work, work.versions[critique.version - 1]) &&
      app.action(`See move ${critique.move}`, critique.id, () => openStage(app, "moment", { id: critique.id }, { critique })), tools(critique)),
    app.message(critique.id),
    !work.blind && h("details.fold", { open: form.hasDraft && "" }, h("summary", "Reply"), form));
}

function noteCard(app, note, ...tools) {
  return h("article.critique", { "data-key": note.id, "data-hidden": note.hidden && "" },
    h("p.quiet", text(note.observer), " watched ", text(note.player)), h("p.words", { dir: "auto" }, note.text),
    h(".row", app.action(`See move ${note.move}`, note.id, () => openStage(app, "moment", { id: note.id, note: true }, { note })), tools), app.message(note.id));
}

async function openStage(app, request, details, about) {
  await app.ask(request, details, 120_000);
  app.stage = { ...about, request, details };
  await app.onStage?.();
  app.root.scrollIntoView({ block: "start" });
  setTimeout(() => app.root.querySelector(".gkc-back")?.focus({ preventScroll: true }), 200);
}

function visitButton(app, work, label, version = latest(work)) {
  const visit = () => openStage(app, "visit", { id: work.id, version: version.number }, { work: work.id, number: version.number });
  return app.action(label, work.id, visit, { "aria-label": `${label}: ${work.title}`, class: `gk-button${work.mine ? "" : " gk-primary"}` });
}

async function leaveStage(app) {
  app.stage = null;
  app.draw();
  await app.ask("leave");
  await app.onStage?.();
}

/** What stands over the board while a hand-in or a replay is open. */
function stageView(app) {
  const { critique, note, number } = app.stage;
  const work = app.state.works.find((other) => other.id === app.stage.work);
  const version = work?.versions[number - 1];
  return h("section.card.stage", app.action("← Back", "back", () => leaveStage(app), { class: "gk-button gkc-back" }),
    work && h(".grow", h("h3.title", text(work.title), " ", h("small.quiet", `Version ${number} · `, text(byline(work, version)))), rulesOf(version), noteOf(version),
      work.kind === "code" && !version.approved && h("p.quiet", "This game is code that has not been approved, so it does not run here. Download it to play it in your own notebook.")),
    work?.kind === "code" && !version.approved &&
      [app.action("Download", "notebook", () => app.save("notebook", { id: work.id, version: number })), app.message("notebook")],
    (critique || note) && h(".grow", h("h3", text(critique?.author ?? note.observer), ` points at move ${(critique ?? note).move}`),
      critique ? answersOf(critique) : h("p.words", { dir: "auto" }, note.text), h("small.quiet", "Press “Play on from here” to take over.")));
}

/** The code of a version, and under it the button that lets exactly that code run. */
function codeFold(app, work, version) {
  const key = `${work.id}-${version.number}`;
  const place = { id: work.id, version: version.number };
  const read = (app.code ??= {})[key];
  const ontoggle = () => read || app.run(key, async () => { app.code[key] = await app.ask("code", place); });
  const approve = (digest) => () => app.ask("approve", { ...place, digest });
  return h("details.fold", { ontoggle, "data-key": key }, h("summary", `Read the code of version ${version.number}`),
    read && [h("pre.code", { tabindex: 0, dir: "ltr" }, read.code),
      h("p.quiet", "Approved code runs on this computer with all your rights, and can reach everyone's work. Approve only what you have read and understood."),
      h(".row", version.approved ? app.action("Withdraw approval", key, approve(null)) : app.action("Approve this version", key, approve(read.digest), { class: "gk-button gk-primary" }))],
    app.message(key));
}

const dueDate = (task) => task.due && tag(`Due ${new Date(`${task.due}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "long" })}`, "warn");
const briefOf = (task) => [h("p.words", { dir: "auto" }, task.brief), task.constraint && h("p", h("b", "Constraint: "), text(task.constraint)),
  h("small.quiet", "Marked on: ", text(Object.entries(task.rubric).map(([name, most]) => `${name} (${most})`).join("; ")))];
