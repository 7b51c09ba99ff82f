// The dashboard in a lesson: today's game, and who has done what.

import { changeList, cover, results } from "../classes/cards.js";
import { box, empty, field, fold, h, menu, tag, text, toggle } from "../classes/controls.js";
import { peopleButton } from "../classes/stage.js";
import { progress } from "./tallies.js";

export function joinCard({ code, address, qr }) {
  return h(
    "section.card.join",
    qr && h("img.qr", { src: qr, alt: "A QR code of the address for joining" }),
    h(
      ".stack",
      h("small.label", "Class code"),
      h("p.class-code", code),
      h(
        "p.quiet",
        address ||
          "To let students join, run gamekit serve --share. With no server, import their files under Manage class.",
      ),
    ),
  );
}

export function lessonView(app) {
  const { lesson, games, students, forms } = app.state;
  const set = (settings) => app.run("settings", () => app.tell("set", { settings }));
  const game = app.game ?? (lesson.game || games[0].name);
  if (!(game in app.scenarios)) {
    app.scenarios[game] = [];
    app.tell("scenarios", { game }).then(
      (names) => {
        app.scenarios[game] = names;
        app.draw();
      },
      () => {},
    );
  }
  const start = async (data) => {
    await app.tell("start", { game, question: data.get("question"), scenario: data.get("scenario") ?? "" });
    app.tell("bots").catch(() => {});
  };
  const starter = app.form(
    "start",
    start,
    "Start the lesson",
    field(
      "Game",
      menu(
        "game",
        games.map(({ name, title }) => [name, title]),
        game,
        {
          onchange: (event) => {
            app.game = event.currentTarget.value;
            app.draw();
          },
        },
      ),
    ),
    app.scenarios[game].length > 0 &&
      field(
        "Start from",
        menu("scenario", [["", "The whole game"], ...app.scenarios[game].map((name) => [name, name])], ""),
      ),
    field("Question", box("question", { maxlength: 1000, placeholder: "What would make the last move matter more?" })),
  );
  const rows = progress(app);
  const figure = (label, number) => h(".figure", h("b", `${number}`, h("small", ` of ${students.length}`)), label);
  return h(
    ".columns",
    h(
      ".stack",
      app.state.lacks && h("p.card.notice", app.state.lacks),
      lesson.game
        ? h(
            "section.card.current",
            h(
              "header.head",
              cover(app, lesson.game),
              h(
                "",
                h("small.label", `Today · ${lesson.title}`),
                h("h2", { dir: "auto" }, lesson.question || lesson.title),
              ),
            ),
            changeList(lesson.changes ?? []),
            lesson.people && results(lesson),
            peopleButton(app, lesson),
            fold("Start another lesson", starter),
          )
        : h("section.card.starter", h("h2", "Pick a game and a question"), starter),
      h(
        "section.card.settings",
        h("h3", "Critique"),
        h(
          ".row",
          toggle("The critique is open", lesson.critique, () => set({ critique: !lesson.critique })),
          toggle("Blind: no names", lesson.blind, () => set({ blind: !lesson.blind })),
        ),
        h(
          ".row",
          field(
            "Form",
            menu("form", forms, lesson.form, { onchange: (event) => set({ form: event.currentTarget.value }) }),
          ),
          field(
            "Reviews each",
            menu(
              "reviews",
              [1, 2, 3, 4, 5].map((n) => [n, `${n}`]),
              lesson.reviews,
              { onchange: (event) => set({ reviews: Number(event.currentTarget.value) }) },
            ),
          ),
        ),
        app.message("settings"),
      ),
    ),
    h(
      ".stack",
      joinCard(app.state),
      h(
        "section.card.register",
        h(
          ".figures",
          figure("here", students.filter((student) => student.here).length),
          figure("handed in", rows.filter((row) => row.handed).length),
          figure("reviewed", rows.filter((row) => row.reviewed && row.reviewed >= row.due).length),
        ),
        students.length
          ? h(
              "table",
              h(
                "thead",
                h(
                  "tr",
                  ["Student", "Here", "Handed in", "Reviewed"].map((name) => h("th", { scope: "col" }, name)),
                ),
              ),
              h(
                "tbody",
                rows.map(({ student, handed, reviewed, due }) =>
                  h(
                    "tr",
                    { "data-key": student.id },
                    h("th", { scope: "row" }, text(student.name)),
                    h(
                      "td",
                      student.here ? tag("Here", "good") : h("span.quiet", student.joined ? "Away" : "Not joined"),
                    ),
                    h("td", handed ? `✓ ${handed}` : "–"),
                    h("td", due ? `${reviewed} of ${due}` : `${reviewed}`),
                  ),
                ),
              ),
            )
          : empty("Nobody has joined yet."),
      ),
    ),
  );
}
