// What checking a roster and checking homework share.

import { h, text } from "../classes/controls.js";

/** [id, label] for a menu of students. */
export const studentOptions = (students) =>
  students.map(({ id, name, reference }) => [id, reference ? `${name} (${reference})` : name]);

/** One row of a roster, or one file: what it is, what will happen, and a menu to change that. */
export function checkRow(key, title, words, state, ...menus) {
  return h(
    ".match",
    { "data-key": key, "data-state": state },
    h(".grow", h("p", title), h("p.quiet", text(words))),
    menus,
  );
}

export function showCheck(app) {
  app.draw();
  const card = app.root.querySelector(".gkc-check");
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "start" });
}
