// Opens a hand-in or a replay on the board under the page.

import { answersOf, noteOf, rulesOf } from "./cards.js";
import { h, text } from "./controls.js";
import { byline, latest, playable, runnable } from "./works.js";

export async function openStage(app, request, details, about) {
  await app.ask(request, details, 120_000);
  app.stage = { ...about, request, details };
  await app.onStage?.();
  app.root.scrollIntoView({ block: "start" });
  setTimeout(() => app.root.querySelector(".gkc-back")?.focus({ preventScroll: true }), 200);
}

export function visitButton(app, work, label, version = latest(work), standsOut = !work.mine) {
  const visit = () =>
    openStage(app, "visit", { id: work.id, version: version.number }, { work: work.id, number: version.number });
  return app.action(label, work.id, visit, {
    "aria-label": `${label}: ${work.title}`,
    class: `gk-button${standsOut ? " gk-primary" : ""}`,
  });
}

/** Opens the lab's comparison of people with bots: for a version of a hand-in, or else for today's game. */
export function peopleButton(app, { people, number }, work = /** @type {any} */ (undefined)) {
  const key = `people-${work?.id ?? ""}`;
  const open = () => openStage(app, "people", { id: work?.id, version: number }, { work: work?.id, number });
  const mayReplay = !work || runnable(work, work.versions[number - 1]);
  return mayReplay && people?.games > 0 && [h(".row", app.action("People beside bots", key, open)), app.message(key)];
}

export async function leaveStage(app) {
  app.stage = null;
  app.draw();
  await app.ask("leave");
  await app.onStage?.();
}

/** What stands over the board while a hand-in or a replay is open. */
export function stageView(app) {
  const { critique, note, number } = app.stage;
  const work = app.state.works.find((other) => other.id === app.stage.work);
  const version = work?.versions[number - 1];
  return h(
    "section.card.stage",
    app.action("← Back", "back", () => leaveStage(app), { class: "gk-button gkc-back" }),
    app.stage.work &&
      !work &&
      h("p.grow", { role: "status" }, "This work is no longer open for critique. What you wrote is kept as a draft."),
    work &&
      h(
        ".grow",
        h("h3.title", text(work.title), " ", h("small.quiet", `Version ${number} · `, text(byline(work, version)))),
        rulesOf(version),
        noteOf(version),
        work.kind === "code" &&
          !playable(work, version) &&
          h(
            "p.quiet",
            "This game is code that has not been approved, so it does not run here. Download it to play it in your own notebook.",
          ),
      ),
    work?.kind === "code" &&
      !version.approved && [
        app.action("Download", "notebook", () => app.save("notebook", { id: work.id, version: number })),
        app.message("notebook"),
      ],
    (critique || note) &&
      h(
        ".grow",
        h("h3", text(critique?.author ?? note.observer), ` points at move ${(critique ?? note).move}`),
        critique ? answersOf(critique) : h("p.words", { dir: "auto" }, note.text),
        h("small.quiet", "Press “Play on from here” to take over."),
      ),
  );
}
