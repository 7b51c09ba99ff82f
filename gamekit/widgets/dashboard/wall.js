// The projector: no marks, no hidden comments, no critics' names, and no names at all when blind.

import { answersOf, results, rulesOf } from "../classes/cards.js";
import { field, h, menu, press, text } from "../classes/controls.js";
import { whereabouts } from "../classes/drafts.js";
import { byline, critiquesOfLatest, latest, runnable } from "../classes/works.js";
import { joinCard } from "./lesson.js";
import { isToday } from "./tallies.js";

const SMALLEST_WALL = 0.6;
const LONGEST_LESSON = 6 * 3600; // Seconds. After that, the next class is coming in and needs the code.

/** In full screen, shrinks the wall until all of it shows. Past what a room can read, it scrolls. */
function fitWall(wall) {
  if (!wall) return;
  for (let fit = 1; fit > SMALLEST_WALL; fit -= 0.05) {
    wall.style.setProperty("--fit", fit);
    if (!wall.matches(":fullscreen") || wall.scrollHeight <= wall.clientHeight) return;
  }
}

export function projectorView(app) {
  const { lesson } = app.state;
  const works = app.state.works.filter(
    (work) => !work.hidden && (runnable(work) || ["table", "journal"].includes(work.kind)),
  );
  const always = [["join", "How to join"], ...(lesson.people ? [["today", `${lesson.title}, as set`]] : [])];
  const options = [...always, ...works.map((work) => [work.id, work.title]), ["", "Nothing"]];
  const today = [
    ...always.map(([id]) => id),
    ...works.filter((work) => work.kind !== "journal" && isToday(app, work)).map(({ id }) => id),
  ];
  const isOver = lesson.started > 0 && Date.now() / 1000 - lesson.started > LONGEST_LESSON;
  const usual = isOver ? ["join", ""] : [...today.slice(-2), ""].slice(0, 2);
  const thisLesson = `sides-${lesson.started}-${new Date().toDateString()}`;
  app.sides ??= whereabouts.get(thisLesson);
  const sides = usual.map((id, side) =>
    options.some(([known]) => known === app.sides?.[side]) ? app.sides[side] : id,
  );
  const refit = () => fitWall(app.root.querySelector(".gkc-wall"));
  const fetched = (request, id, key) => {
    if (!(key in app.covers)) {
      app.covers[key] = "";
      app.tell(request, { id }).then(
        (answer) => {
          app.covers[key] = answer;
          app.draw();
        },
        () => {},
      );
    }
    return app.covers[key];
  };
  const game = (work, version) => {
    const src = fetched("picture", work?.id, work ? `${work.id}-${version.number}` : `today-${lesson.started}`);
    return [
      version.changes.length || version.start?.length
        ? rulesOf(version)
        : h("p.changes", h("mark", work?.kind === "code" ? "A game of their own" : "The usual rules")),
      h(".pair", src && h("img.scene", { src, alt: "How the game starts", onload: refit }), results(version)),
    ];
  };
  // The kernel has made this HTML safe, as it does for a portfolio.
  const reading = (work, version) =>
    Object.assign(h(".reading"), { innerHTML: fetched("reading", work.id, `${work.id}-${version.number}`) });
  const said = (work) => {
    const heard = critiquesOfLatest(app, work).filter((critique) => !critique.hidden);
    const from = app.turned[work.id] < heard.length ? app.turned[work.id] : 0;
    const onclick = () => {
      app.turned[work.id] = from + 2;
      app.draw();
    };
    return [
      h(
        ".pair",
        heard.slice(from, from + 2).map((critique) => h("blockquote.critique", answersOf(critique))),
      ),
      heard.length > 2 &&
        h(
          ".row",
          press("More critiques", onclick, { "aria-label": `More critiques of ${work.title}` }),
          h("small.quiet", `Page ${from / 2 + 1} of ${Math.ceil(heard.length / 2)}`),
        ),
    ];
  };
  const panel = (id) => {
    if (!id) return null;
    if (id === "join") return joinCard(app.state);
    const work = works.find((other) => other.id === id);
    const version = work ? latest(work) : lesson;
    return h(
      "article.card",
      h(
        "h2",
        text(work?.title ?? lesson.title),
        " ",
        work && !lesson.blind && !work.blind && h("small.quiet", text(byline(work))),
      ),
      !work || runnable(work) ? game(work, version) : reading(work, version),
      work && said(work),
    );
  };
  const choose = (side) => (event) => {
    app.sides = Object.assign([...sides], { [side]: event.currentTarget.value });
    whereabouts.set(thisLesson, app.sides);
    app.draw();
  };
  queueMicrotask(refit); // Once this view is on the page.
  return [
    h(
      ".row",
      ["Left", "Right"].map((label, side) =>
        field(label, menu(label, options, sides[side], { onchange: choose(side) })),
      ),
      app.action("Full screen", "wall", () => app.root.querySelector(".gkc-wall").requestFullscreen()),
    ),
    app.message("wall"),
    h(
      "section.wall",
      { onfullscreenchange: refit },
      lesson.question && h("h2.question", { dir: "auto" }, lesson.question),
      h(".sides", sides.map(panel)),
    ),
  ];
}
