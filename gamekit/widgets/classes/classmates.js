// The Classmates tab: work to critique, replies, and matches to watch.

import { codeFold, heading, noteOf, results, rulesOf, someCards } from "./cards.js";
import { critiqueCard } from "./comments.js";
import { empty, h, tag, text } from "./controls.js";
import { visitButton } from "./stage.js";
import { look } from "./watching.js";
import { critiqued, critiquesOf, latest, playable, toCritique } from "./works.js";

/** `fresh` holds the ids of the replies to show as new. */
export function classmates(app, fresh) {
  const { works, given, live, lesson, alone } = app.state;
  const others = works.filter((work) => !work.mine).reverse();
  const written = (work) => critiquesOf(app, work).filter((said) => said.mine);
  const replied = (work) => written(work).some((said) => said.replies.some(({ id }) => fresh.has(id)));
  const standing = (work) =>
    critiqued(app, work)
      ? tag("✓ Critiqued", "good")
      : written(work).length > 0 && tag(`You critiqued version ${written(work).at(-1).version}`);
  const visit = (work) => {
    const verb = playable(work) || work.kind === "table" ? "Play" : "Read";
    const isDone = critiqued(app, work);
    return visitButton(app, work, isDone ? `${verb} again` : `${verb} and critique`, latest(work), !isDone);
  };
  const card = (work) =>
    h(
      "article.card.work",
      { "data-key": work.id },
      heading(app, work, standing(work), replied(work) && tag("New reply", "warn")),
      rulesOf(latest(work)),
      noteOf(latest(work)),
      h(
        ".row",
        visit(work),
        ["code", "variant", "level"].includes(work.kind) &&
          app.action("Download", work.id, () => app.save("notebook", { id: work.id }), {
            "aria-label": `Download ${work.title} as a notebook`,
          }),
      ),
      app.message(work.id),
      alone && work.kind === "code" && codeFold(app, work, latest(work)),
      written(work).length > 0 &&
        h(
          "details.fold",
          { open: written(work).some((said) => said.replies.length) && "" },
          h("summary", "Your critique, and any replies"),
          critiqued(app, work) && playable(work) && results(latest(work)),
          written(work).map((said) => critiqueCard(app, said, work, () => null)),
        ),
    );
  const group = (key, title, listed) =>
    listed.length > 0 && h(`section.stack.${key}`, h("h2", title), someCards(app, key, listed, card));
  const borrow = async (file) => {
    const report = await app.give("borrow", file);
    if (report.result === "failed") throw new Error(report.words);
    return report.words;
  };
  const watch = (match) => async () => {
    app.watched = { ...match, held: null };
    await look(app);
  };
  return [
    group("replied", "Replies to your critiques", others.filter(replied)),
    group(
      "given",
      "Yours to critique",
      toCritique(app).filter((work) => !work.mine && !replied(work)),
    ),
    group(
      "rest",
      given.length ? "The rest of the class" : "Handed in",
      others.filter((work) => !given.includes(work.id) && !replied(work)),
    ),
    !others.length &&
      empty(
        alone
          ? "Open a classmate's hand-in file to play it. Your critique goes back in your own file."
          : lesson.critique
            ? "No classmate has handed in yet. Their work will appear here."
            : "Classmates' work appears here when your teacher opens the critique.",
      ),
    alone && [h(".row", app.upload("Open a classmate's file", "borrow", borrow)), app.message("borrow")],
    live.length > 0 &&
      h(
        "section.card.live",
        h("h3", "Playing now"),
        h("p.quiet", "Watch in silence. Your notes attach to their moves."),
        h(
          ".row",
          live.map((match) =>
            app.action(["Watch ", text(match.player)], "watch", watch(match), { "data-key": match.id }),
          ),
        ),
      ),
  ];
}
