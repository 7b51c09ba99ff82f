// A critique form, drawn from its data file.

import { mount } from "./app.js";
import { box, field, h, menu, tick, toggle } from "./controls.js";
import { drafted, stored } from "./drafts.js";

export default mount((app) => {
  let given;
  /** How long the game on the board is, and the move that the critique is `at`. */
  let pointing;
  app.run("load", async () => {
    given = await app.ask("form", {}, 0);
    given.form = given.forms.find(({ key }) => key === stored.get(`form-${given.key}`))?.key ?? given.form;
    pointing = stored.get(`moment-${given.key}`);
  });
  const pointAt = (moment) => {
    pointing = moment;
    stored.set(`moment-${given.key}`, moment);
  };

  const part = (prompt) =>
    prompt.choices.length
      ? h(
          "fieldset",
          { "data-key": prompt.key },
          h("legend", prompt.ask),
          h(
            ".ticks",
            prompt.choices.map((choice) =>
              tick(prompt.kind === "one" ? "radio" : "checkbox", `part-${prompt.key}`, choice, choice),
            ),
          ),
        )
      : field(prompt.ask, box(`part-${prompt.key}`, { maxlength: 5000 }));
  const point = () =>
    app.run("point", async () => {
      pointAt(pointing ? null : await app.ask("moves"));
    });
  const scrub = async (event) => {
    pointAt({ ...pointing, at: Number(event.currentTarget.value) });
    app.draw();
    pointing.length = (await app.ask("moves", { at: pointing.at })).length;
  };

  return () => {
    if (!given) return app.message("load");
    const form = given.forms.find((other) => other.key === given.form);
    const prompts = form.prompts.filter((prompt) => given.opinions || !prompt.if_asked);
    const send = async (data, uid) => {
      const answers = Object.fromEntries(
        prompts.map(({ key, kind }) => [key, kind === "many" ? data.getAll(`part-${key}`) : data.get(`part-${key}`)]),
      );
      await app.ask("write", { form: form.key, answers, uid, move: pointing?.at ?? null });
      pointAt(null);
      return "Your critique is sent. Thank you.";
    };
    const choose = (event) => {
      given.form = event.currentTarget.value;
      stored.set(`form-${given.key}`, given.form);
      app.draw();
    };
    return [
      given.replaces && h("p.card.notice", "You have graded this version. Sending the form again replaces that grade."),
      given.forms.length > 1 &&
        field(
          "Form",
          menu(
            "form",
            given.forms.map(({ key, name }) => [key, name]),
            form.key,
            { onchange: choose },
          ),
        ),
      drafted(
        app.form(
          `critique-${given.key}-${form.key}`,
          send,
          "Send critique",
          prompts.map(part),
          given.unit && toggle("Point at a moment of my game", !!pointing, point),
          pointing &&
            field(
              `After ${pointing.unit ?? given.unit} ${pointing.at} of ${pointing.length}`,
              h("input", {
                type: "range",
                name: "moment",
                min: 0,
                max: pointing.length,
                value: pointing.at,
                onchange: scrub,
              }),
            ),
        ),
      ),
      app.message("point"),
      h("small.quiet", form.credit),
    ];
  };
});
