// Under a board: the two taps after a game, "Hand in", and letting classmates watch.

import { mount, POLL } from "./app.js";
import { h, toggle } from "./controls.js";
import { offerForm } from "./offer.js";

const SCALES = [
  { name: "fun", label: "Fun", low: "None", high: "Lots" },
  { name: "confusion", label: "Confusion", low: "Clear", high: "Lost" },
];

export default mount((app) => {
  let bar = {};
  let taps = {};
  let choices = null;
  let handed = "";
  const load = async () => {
    bar = await app.ask("bar", {}, 0);
    taps = bar.taps;
    app.draw();
  };
  app.link.on("ended", load);
  load().catch(() => {});
  app.every(30_000, load);
  app.every(POLL, () => bar.watched && app.ask("watched", { on: true }));

  const scale = ({ name, label, low, high }) =>
    h(
      ".scale",
      { role: "group", "aria-label": label },
      h("b", label),
      h("small", low),
      [1, 2, 3, 4, 5].map((value) =>
        h(
          "button",
          {
            type: "button",
            "aria-label": `${label}: ${value} of 5`,
            "aria-pressed": String(taps[name] === value),
            onclick: () =>
              app.run(name, async () => {
                await app.ask("rate", { [name]: value });
                taps[name] = value;
              }),
          },
          `${value}`,
        ),
      ),
      h("small", high),
    );
  const open = async () => {
    await load();
    [choices, handed] = [choices ? null : await app.ask("choices"), ""];
    app.draw();
    // The form opens under the board, which on a laptop is out of sight.
    app.root.querySelector(".gkc-offer")?.scrollIntoView({ block: "nearest" });
    app.root.querySelector("[name=title]")?.focus({ preventScroll: true });
  };
  const watch = () =>
    app.run("bar", async () => {
      await app.ask("watched", { on: !bar.watched });
      await load();
    });

  return () => [
    bar.rating &&
      h(
        "section.card.rating",
        h("h3", taps.fun && taps.confusion ? "Thank you. Both are kept." : "How was that game?"),
        SCALES.map(scale),
        app.message("fun"),
        app.message("confusion"),
      ),
    h(
      ".row",
      bar.game &&
        app.action("Hand in", "bar", open, { class: "gk-button gkc-strong", "aria-expanded": String(!!choices) }),
      bar.watchable && toggle("Let classmates watch", bar.watched, watch),
    ),
    app.message("bar"),
    h("p.said.handed", { role: "status", "data-tone": "good" }, handed),
    choices &&
      h(
        "section.card.offer",
        h("h3", "Hand in the rules that are on the board"),
        offerForm(app, choices, {
          key: bar.revises ? `next-${bar.revises}` : "board",
          revises: bar.revises,
          fits: (own) => own.game === bar.game,
          after: (words) => ([choices, handed] = [null, words]),
        }),
      ),
  ];
});
