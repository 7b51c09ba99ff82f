// The student's own work: what was said of it, other ways to hand in, and the files to carry.

import { consentSwitches } from "../publishing/arcade.js";
import { changeList, codeFold, heading, noteOf, results, rulesOf, taskTags } from "./cards.js";
import { critiqueCard, noteCard } from "./comments.js";
import { count, empty, field, fold, h, line, PRIMARY, text } from "./controls.js";
import { stored } from "./drafts.js";
import { offerForm } from "./offer.js";
import { peopleButton, visitButton } from "./stage.js";
import { byline, critiquesOf, latest, playable } from "./works.js";

export function myWork(app, revise) {
  const { works, notes, alone, signature } = app.state;
  const own = works.filter((work) => work.mine).reverse();
  const card = (work) => {
    const version = latest(work);
    const heard = critiquesOf(app, work);
    const addressed = (said) =>
      said.answers &&
      version.number > said.version &&
      app.action(
        said.addressed ? "Not addressed after all" : `Mark as addressed in version ${version.number}`,
        said.id,
        () => app.ask("addressed", { id: said.id, version: said.addressed ? null : version.number }),
      );
    return h(
      "article.card.split",
      { "data-key": work.id },
      h(
        ".stack",
        heading(app, work),
        rulesOf(version),
        noteOf(version),
        playable(work) && [results(version), peopleButton(app, version, work)],
        h(
          ".row",
          visitButton(app, work, "Open"),
          work.kind !== "code" && playable(work) && app.action("Make the next version", work.id, () => revise(work)),
        ),
        app.message(work.id),
        consentSwitches(app, work),
        alone && work.kind === "code" && codeFold(app, work, version),
        work.versions.length > 1 &&
          fold(
            "Earlier versions",
            work.versions
              .slice(0, -1)
              .reverse()
              .map((older) =>
                h(
                  ".stack",
                  h("h4", `Version ${older.number}`),
                  h("p.row", text(byline(work, older)), taskTags(app, older)),
                  changeList(older.changes),
                  noteOf(older),
                  playable(work, older) && results(older),
                ),
              ),
          ),
      ),
      h(
        ".stack",
        h("h4", count(heard.length, "critique")),
        heard.map((critique) => critiqueCard(app, critique, work, addressed)),
      ),
    );
  };
  const choose = (event) =>
    event.currentTarget.open &&
    app.run("choices", async () => {
      app.choices = await app.ask("choices");
    });
  const name = () => app.root.querySelector("[name=signature]")?.value;
  return [
    own.length
      ? own.map(card)
      : empty("Nothing handed in yet. Change a rule of today's game, then press Hand in under the board."),
    notes.length > 0 &&
      h(
        "section.card.notes",
        h("h3", "Observers' notes"),
        notes.map((note) => noteCard(app, note)),
      ),
    h(
      "section.card.more",
      h(
        "details.fold",
        { ontoggle: choose },
        h("summary", "Hand in journal entries, or a game of your own"),
        app.message("choices"),
        app.choices &&
          offerForm(
            app,
            app.choices,
            {
              key: "page",
              fits: (mine) => ["code", "journal"].includes(mine.kind),
              after: async () => {
                app.choices = await app.ask("choices");
              },
            },
            field(
              "Your game's notebook, Python file or zip, if there is one",
              h("input", { type: "file", name: "file", accept: ".ipynb,.py,.zip" }),
            ),
            field(
              "Or its whole folder, if it has pictures, sounds, maps, spreadsheets or modules",
              h("input", { type: "file", name: "folder", webkitdirectory: "" }),
            ),
          ),
      ),
    ),
    h(
      "section.card.files",
      h("h3", "Take it with you"),
      alone && field("Your name, for the hand-in file", line("signature", { value: signature, maxlength: 60 })),
      h(
        ".row",
        app.action("Download my journal", "files", () => app.save("journal"), {
          class: `gk-button${alone ? "" : " gk-primary"}`,
        }),
        app.action("Download my hand-in file", "files", () => app.save("parcel", { name: name() }), {
          class: `gk-button${alone ? " gk-primary" : ""}`,
        }),
        app.upload("Add my work from a file", "files", (file) => app.give("bring", file)),
      ),
      app.message("files"),
    ),
  ];
}

/** With no class server, the browser keeps a copy of the hand-in file, and offers it back. */
export function keepCopy(app) {
  const { works, written, owner, stamp } = app.state;
  const marks = [
    ...works
      .filter((work) => work.mine)
      .flatMap((work) => work.versions.map((version) => `${work.kind} ${work.title} ${version.number}`)),
    ...written,
  ];
  const copy = stored.get(`copy-${owner}`);
  app.lost = copy && !copy.marks.every((mark) => marks.includes(mark)) && !app.settled ? copy : null;
  if (app.lost || !marks.length || copy?.stamp === stamp) return;
  app.link
    .fetchFile("parcel", { copy: true })
    .then(({ blob }) => blob.text())
    .then(
      async (file) => {
        app.uncopied = !(await stored.set(`copy-${owner}`, { marks, file, stamp }));
        app.draw();
      },
      () => {},
    );
}

export function lostWork(app) {
  const settle = () => {
    app.settled = true;
    keepCopy(app);
  };
  const back = async () => {
    // The first release kept the file, which is plain ASCII, in base64.
    await app.give("bring", new File([app.lost.file ?? atob(app.lost.base64)], "Your copy"));
    await app.refresh();
    settle();
  };
  const forget = () => {
    stored.set(`copy-${app.state.owner}`, null);
    settle();
  };
  return [
    app.uncopied &&
      h(
        "p.card.notice",
        "This browser has no room for a copy of your hand-ins. Download your hand-in file before you leave.",
      ),
    app.lost &&
      h(
        "section.card.notice",
        h("p", "This browser has hand-ins of yours that this server does not."),
        h(".row", app.action("Bring them back", "lost", back, PRIMARY), app.action("Forget them", "lost", forget)),
        app.message("lost"),
      ),
  ];
}
