// The small elements that the class's pages are made of.

import { make } from "../../link/dom.js";

/** Like `make`, where false and null leave an attribute out. "p.a.b" has the classes gkc-a and gkc-b. */
export function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const given = rest[0]?.constructor === Object ? rest.shift() : {};
  const kept = Object.entries(given).filter(([, value]) => value !== false && value != null);
  const element = make(tag || "div", Object.fromEntries(kept), ...rest.flat(4));
  element.classList.add(...classes.map((part) => `gkc-${part}`));
  if (!classes.length && !given.class) element.removeAttribute("class");
  return element;
}

export const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
export const text = (words) => h("bdi", words);
export const field = (label, control) =>
  h("label.field", { "data-key": control.name || null }, h("span", label), control);
export const line = (name, extra = {}) =>
  h("input", { type: "text", name, dir: "auto", autocomplete: "off", ...extra });
export const box = (name, extra = {}, value = "") => h("textarea", { name, dir: "auto", rows: 2, ...extra }, value);
export const fold = (title, ...children) => h("details.fold", h("summary", title), children);
export const tag = (words, tone) => h("span.tag", { "data-tone": tone }, words);
export const empty = (words) => h("p.empty", words);
export const tick = (type, name, value, label, on = false) =>
  h(
    "label.tick",
    { "data-key": `${name}-${value}` },
    h("input", { type, name, value, checked: on && "" }),
    text(label),
  );
export const toggle = (label, on, onclick) =>
  h(
    "button.toggle",
    { type: "button", role: "switch", "aria-checked": String(on), onclick },
    h("i", { "aria-hidden": "true" }),
    label,
  );

/** `options` are [value, label]. One with `onchange` always shows `chosen`. */
export const menu = (name, options, chosen, extra = {}) =>
  h(
    "select",
    { name, "data-bound": extra.onchange && "", ...extra },
    options.map(([value, label]) =>
      h("option", { value, "data-key": `${value}`, selected: value === chosen && "" }, label),
    ),
  );

export function tabBar(tabs, current, choose) {
  return h(
    "nav.tabs",
    tabs.map(([key, label, badge]) =>
      h(
        "button",
        { type: "button", "aria-current": key === current && "page", onclick: () => choose(key) },
        label,
        badge > 0 && h("b.badge", { "aria-label": `, ${badge} waiting` }, `${badge}`),
      ),
    ),
  );
}

export const press = (label, onclick, extra = {}) =>
  h("button", { type: "button", class: "gk-button", onclick, ...extra }, label);
export const PRIMARY = { class: "gk-button gk-primary" };
