// A game's controls as a player sees them: the legend, the title and ending cards, and the touch pad.

import { make } from "../../link/dom.js";
import { byTouch } from "../painting/screen.js";
import { isKey, keysOf } from "./key_sets.js";

const ARROWS = { up: "↑", down: "↓", left: "←", right: "→" };
const FACES = { ...ARROWS, space: "Space", enter: "Enter", pointer: "Pointer", tilt: "Tilt" };
const faceOf = (key) => (key === "pointer" && byTouch() ? "Finger" : (FACES[key] ?? key.toUpperCase()));

const MARKS = { Period: ".", Comma: ",", Slash: "/", Semicolon: ";", Quote: "'" };
/** What is printed on each key of this keyboard, where the browser says. */
let printed = new Map();
export const keyboardKnown = /** @type {any} */ (navigator).keyboard?.getLayoutMap?.().then(
  (layout) => {
    printed = layout;
  },
  () => {},
);

function faceAt(place) {
  if (!place) return "No key left";
  return faceOf(printed.get(place) ?? MARKS[place] ?? place.replace(/^(Key|Digit|Arrow)/, "").toLowerCase());
}

/** With a `person`, it has the keys that they were dealt. Only the first has the pointer and the tilt. */
export function legendOf(controls, person = undefined) {
  const dealt = person === undefined ? null : keysOf(controls, person);
  // A touch screen has buttons for the first person alone, so the others are still told their keys.
  const forKeys = person ? {} : { class: "gk-for-keys" };
  // A browser tells only a secure page how the device is tilted.
  const isHere = (key) => key !== "tilt" || isSecureContext;
  const own = controls.map(([keys, does]) => [keys.filter(person ? isKey : isHere), does]);
  const items = own.map(([keys, does]) => {
    if (!keys.length) return null;
    const face = (key) => (dealt && isKey(key) ? faceAt(dealt.get(key)) : faceOf(key));
    const faces = keys.map((key) => make("kbd", isKey(key) ? forKeys : {}, face(key)));
    return make("li", keys.every(isKey) ? forKeys : {}, make("span", {}, faces), make("span", {}, does));
  });
  return make("ul", { class: "gk-controls", "aria-label": "Controls" }, items);
}

function legendsOf(controls, seats) {
  const people = seats.filter((seat) => seat.person);
  if (people.length < 2) return legendOf(controls);
  const legends = people.map(({ name }, person) => make("div", {}, make("b", {}, name), legendOf(controls, person)));
  return make("div", { class: "gk-everyones gk-for-keys", "data-people": people.length }, legends);
}

export function fillCard(card, { phase, card: words, controls, seats, tick, watching, next, sparkling }, touch) {
  card.replaceChildren();
  card.dataset.late = sparkling;
  card.dataset.kind = words ? phase : phase === "paused" ? "pill" : "";
  if (card.dataset.kind === "pill") {
    card.append(
      `${watching && !tick ? "" : "Paused. "}${touch ? "Tap" : "Click"} to ${watching ? "watch" : "play on"}`,
    );
  }
  if (!words) return;
  card.append(make("h2", {}, words.title), ...words.lines.filter(Boolean).map((line) => make("p", {}, line)));
  if (phase === "title") card.append(legendsOf(controls, seats));
  const hints = touch
    ? { title: "Tap to play", over: "Tap to play on" }
    : {
        title: "Click or press Space to play",
        over: `Click or press Enter for ${next ? "the next level" : "another go"}`,
      };
  card.append(make("p", { class: "gk-hint" }, hints[phase]));
}

function padButton(key, words, does, hands) {
  const button = make("button", { tabindex: -1, "aria-label": `${does}: ${key}`, "data-key": key }, words);
  const press = (event) => {
    hands.hold(button, key);
    button.dataset.held = "";
    event.preventDefault();
  };
  button.onpointerdown = (event) => {
    button.releasePointerCapture(event.pointerId); // So that a thumb can slide from one button to the next.
    press(event);
  };
  button.onpointerenter = (event) => event.buttons && press(event);
  button.oncontextmenu = (event) => event.preventDefault();
  for (const name of ["pointerup", "pointerleave", "pointercancel"]) {
    button.addEventListener(name, () => {
      hands.release(button);
      delete button.dataset.held;
    });
  }
  return button;
}

export function fillPad(pad, controls, hands) {
  const [arrows, others] = ["gk-pad-arrows", "gk-pad-others"].map((kind) => make("div", { class: kind }));
  for (const [keys, does] of controls) {
    for (const key of keys.filter(isKey)) {
      const words = key in ARROWS || keys.length > 1 ? faceOf(key) : does;
      (key in ARROWS ? arrows : others).append(padButton(key, words, does, hands));
    }
  }
  pad.replaceChildren(arrows, others);
  pad.hidden = !pad.querySelector("button");
}
