// How hand-ins and their results look, on the student's page and the dashboard.

import { count, h, PRIMARY, press, tag, text } from "./controls.js";
import { byline, CARDS_AT_ONCE, firstWorks, latest, taskOf } from "./works.js";

const KINDS = { variant: "Variant", level: "Level", table: "Table game", journal: "Journal", code: "Own game" };
export const taskTags = (app, version) => [
  taskOf(app, version) && tag(text(taskOf(app, version).title)),
  version.late && tag("Late", "bad"),
];

export function someCards(app, key, works, card) {
  const { more } = app;
  const shown = firstWorks(works, more[key]);
  more[key] = shown.at(-1)?.id;
  const onclick = () => {
    more[key] = works.slice(0, shown.length + CARDS_AT_ONCE).at(-1).id;
    app.draw();
  };
  return [
    h(".grid", shown.map(card)),
    shown.length < works.length && h(".row", press(`Show more (${works.length - shown.length} left)`, onclick)),
  ];
}

export function cover(app, game, kind = "variant") {
  if (game && !(game in app.covers)) {
    app.covers[game] = "";
    app.ask("cover", { game }, 0).then(
      (uri) => {
        app.covers[game] = uri;
        app.draw();
      },
      () => {},
    );
  }
  return app.covers[game]
    ? h("img.cover", { alt: "", src: app.covers[game] })
    : h(
        ".cover.blank",
        { "aria-hidden": "true", "data-kind": kind },
        { code: "{ }", journal: "Aa", table: "♠ ♦ ♣" }[kind],
      );
}

export const changeList = (changes) =>
  changes.length > 0 &&
  h(
    "p.changes",
    changes.map(([rule, before, after]) =>
      h("mark", `${rule} `, after === undefined ? h("b", "changed") : [text(before), " → ", h("b", text(after))]),
    ),
  );

/** What a version's authors changed, apart from the rules that the teacher gave them to start from. */
export const rulesOf = ({ changes, start = [] }) => [
  changeList(changes),
  start.length > 0 &&
    h(
      "small.quiet",
      "Set by the teacher: ",
      text(start.map(([rule, , value]) => (value === undefined ? rule : `${rule} ${value}`)).join(", ")),
    ),
];

function meter(label, share, words, tone) {
  return h(
    ".meter",
    h("span", label),
    h("i", { "aria-hidden": "true" }, h("i", { "data-of": tone, style: `width:${Math.round(share * 100)}%` })),
    h("b", words),
  );
}

/** People's results beside the bots'. */
export function results({ people, bots }) {
  const seats = Math.max(1, people.wins.length, bots?.wins.length ?? 0);
  const wins = (who, tone, of, seat) =>
    of?.games > 0 &&
    meter(
      who,
      (of.wins[seat] ?? 0) / of.games,
      `${Math.round((100 * (of.wins[seat] ?? 0)) / of.games)}% of ${of.games}`,
      tone,
    );
  const taps = (label, value, tone) => value != null && meter(label, value / 5, `${value.toFixed(1)} of 5`, tone);
  const lengths = [
    ["people", people],
    ["bots", bots],
  ]
    .filter(([, of]) => of?.length != null)
    .map(([who, of]) => `${Math.round(of.length)} for ${who}`);
  return h(
    ".results",
    (people.games > 0 || bots?.games > 0) &&
      Array.from({ length: Math.min(seats, 4) }, (_, seat) => [
        h("h5", seats > 1 ? `Player ${seat + 1} wins` : "Games won"),
        wins("People", "people", people, seat),
        wins(bots?.bots === "random" ? "Random bots" : "Best bots", "bots", bots, seat),
      ]),
    people.ratings > 0 && [
      h("h5", count(people.ratings, "rating")),
      taps("Fun", people.fun, "fun"),
      taps("Confusion", people.confusion, "confusion"),
    ],
    h(
      "small.quiet",
      people.games ? "" : "No person has finished a game yet. ",
      people.unchecked > 0 && `Unchecked, as the players' browsers reported them: ${count(people.unchecked, "game")}. `,
      lengths.length > 0 && `Mean length in moves (seconds, if real-time): ${lengths.join(", ")}.`,
    ),
  );
}

function codeTag(work, version) {
  if (version.approved) return tag("Approved", "good");
  return work.walled ? tag("Runs in the browser") : tag("Not yet approved", "warn");
}

export function heading(app, work, ...tags) {
  const version = latest(work);
  return h(
    "header.head",
    cover(app, work.game, work.kind),
    h(
      "",
      h("h3", text(work.title)),
      h("p.quiet", text(byline(work)), work.game_title && [" · ", text(work.game_title)]),
      h(
        "p.row",
        tag(`${KINDS[work.kind]}, version ${version.number}`),
        taskTags(app, version),
        work.hidden && tag("Hidden by the teacher", "bad"),
        work.kind === "code" && codeTag(work, version),
        tags,
      ),
    ),
  );
}

export const noteOf = (version) => version.note && h("p.words", { dir: "auto" }, version.note);

export function answersOf(critique) {
  return critique.answers.map(([, ask, words, kind]) =>
    h(
      "p.answer",
      h("b", ask, kind === "lines" && ` (${words.split("\n").length})`),
      h("span.words", { dir: "auto" }, words),
    ),
  );
}

/** The code of a version, and under it the button that lets exactly that code run. */
export function codeFold(app, work, version) {
  const key = `${work.id}-${version.number}`;
  const place = { id: work.id, version: version.number };
  const read = app.code[key];
  const ontoggle = () =>
    read ||
    app.run(key, async () => {
      app.code[key] = await app.ask("code", place);
    });
  const approve = (digest) => () => app.ask("approve", { ...place, digest });
  return h(
    "details.fold",
    { ontoggle, "data-key": key },
    h("summary", `Read the code of version ${version.number}`),
    read && [
      h("pre.code", { tabindex: 0, dir: "ltr" }, read.code),
      read.modules.map(([name, code]) => [
        h("h4", "The module ", text(name)),
        h("pre.code", { tabindex: 0, dir: "ltr" }, code),
      ]),
      read.files.length > 0 && h("p", h("b", "Its files: "), text(read.files.join(", "))),
      read.left_out.map((words) => h("p", tag("Left out", "warn"), " ", text(words))),
      h(
        "p.quiet",
        work.walled &&
          "Classmates can play this in their browsers already. Approve it for rooms, bots and leaderboards. ",
        "Approved code runs on this computer with all your rights, and can reach everyone's work. Approve only what you have read and understood.",
      ),
      h(
        ".row",
        version.approved
          ? app.action("Withdraw approval", key, approve(null))
          : app.action("Approve this version", key, approve(read.digest), PRIMARY),
      ),
    ],
    app.message(key),
  );
}

export const dueDate = (task) =>
  task.due &&
  tag(`Due ${new Date(`${task.due}T12:00`).toLocaleDateString("en-GB", { day: "numeric", month: "long" })}`, "warn");
export const briefOf = (task) => [
  h("p.words", { dir: "auto" }, task.brief),
  task.constraint && h("p", h("b", "Constraint: "), text(task.constraint)),
  h(
    "small.quiet",
    "Marked on: ",
    text(
      Object.entries(task.rubric)
        .map(([name, most]) => `${name} (${most})`)
        .join("; "),
    ),
  ),
];
