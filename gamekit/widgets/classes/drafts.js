// What the class's pages keep in the browser.

import { openShelf } from "../../link/kept.js";
import { h } from "./controls.js";

export const stored = await openShelf("class-1-");

/** Where the visitor is on the page. It outlives a reload, but not the tab. A browser may refuse to keep it. */
export const whereabouts = {
  get(key) {
    try {
      return JSON.parse(sessionStorage.getItem(`gamekit-class-1-${key}`) ?? "null");
    } catch {
      return null;
    }
  },
  set(key, value) {
    try {
      sessionStorage.setItem(`gamekit-class-1-${key}`, JSON.stringify(value));
    } catch {}
  },
};

export const draftOf = (key) => stored.get(`draft-${key}`) ?? {};

/** A form whose changed fields are also kept in the browser, against a reload. */
export function drafted(form) {
  const { key } = form.dataset;
  const draft = draftOf(key);
  const ticks = (control) => ["checkbox", "radio"].includes(control.type);
  for (const control of form.elements) {
    if (!Object.hasOwn(draft, control.name)) continue;
    const values = [draft[control.name]].flat();
    if (ticks(control)) control.checked = values.includes(control.value);
    else if (!control.options || [...control.options].some(({ value }) => value === values[0]))
      control.value = values[0] ?? "";
  }
  const { oninput } = form;
  form.oninput = (event) => {
    const { name, type } = event.target;
    if (!["file", "range"].includes(type))
      stored.set(`draft-${key}`, { ...draftOf(key), [name]: new FormData(event.currentTarget).getAll(name) });
    oninput(event);
  };
  form.hasDraft = Object.values(draft).flat().some(Boolean);
  if (form.hasDraft)
    form
      .querySelector(":scope > .gkc-row:last-of-type")
      .append(h("small.quiet", "A draft, kept only in this browser."));
  return form;
}
