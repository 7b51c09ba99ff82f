// The class's arcade: each author's consent under My work, and the teacher's button.

import { count, h, PRIMARY, text, toggle } from "../classes/controls.js";
import { latest } from "../classes/works.js";

export function consentSwitches(app, work) {
  const given = app.state.consent?.[work.id];
  if (!given) return null;
  const [{ number }, place] = [latest(work), `consent-${work.id}`];
  const agreed = given.version === number;
  const set = (agrees, named) => () =>
    app.run(place, async () => {
      await app.ask("consent", { id: work.id, version: number, agrees, named });
      if (!agrees) return "It stays out of the next arcade. If one is online already, ask your teacher to replace it.";
    });
  const words = [
    "Anyone on the web could play it and read its code. Your note, journal and critiques stay in the class.",
    !agreed && given.version > 0 && `You agreed to version ${given.version}, and each new version needs a new yes.`,
    agreed && given.waiting.length > 0 && `It also needs a yes from ${given.waiting.join(" and ")}.`,
  ];
  return h(
    ".stack",
    { "data-key": place },
    h(
      ".row",
      toggle("My teacher may publish this in the class's arcade", agreed, set(!agreed, given.named)),
      agreed && toggle("Show my name on it", given.named, set(true, !given.named)),
    ),
    h("p.quiet", text(words.filter(Boolean).join(" "))),
    app.message(place),
  );
}

export function arcadeCard(app) {
  const publish = async () => {
    app.arcade = null;
    let plan;
    do {
      plan = await app.ask("arcade_step", { first: !plan }, 180_000);
      app.said.arcade = { words: `Getting the games ready… ${plan.waiting} to go.` };
      app.draw();
    } while (plan.waiting);
    app.arcade = { ...plan, id: app.state.id };
    if (!plan.titles.length) throw new Error("No game can go in the arcade yet.");
    return `${await app.save("arcade")} It has ${count(plan.titles.length, "game")}: ${plan.titles.join(", ")}.`;
  };
  const listed = (title, lines = []) =>
    lines.length > 0 && [h("h4", title), lines.map(([about, why]) => h("p", h("b", text(about)), ": ", text(why)))];
  const report = app.arcade?.id === app.state.id ? app.arcade : {};
  return h(
    "section.card.arcade",
    h("h3", "The class's arcade"),
    h(
      "p.quiet",
      "A web site of the class's games, as a zip for itch.io or any web host. A game goes in once each of its authors has agreed, under My work.",
    ),
    h(".row", app.action("Publish the arcade", "arcade", publish, PRIMARY)),
    app.message("arcade"),
    listed("Left out", report.left_out),
    listed("In it, with a note", report.notes),
  );
}
