// The seats under a stage: a person or a bot in each, and whose keys and gamepad are whose.

import { button, make } from "../../link/dom.js";
import { legendOf } from "./controls.js";
import { BUTTONS, connected, isStandard } from "./gamepads.js";
import { inOrder, WAYS } from "./key_sets.js";

const MOST_PEOPLE = 4;
const WRITE_THEM_ONCE =
  'controls has both "w a s d" and "arrows". If those are for two people, write only "arrows", and read ' +
  "inputs[0] and inputs[1] in step: each person gets keys of their own.";

export const peopleIn = (seats) => seats.filter((seat) => seat.person);

/** What one person presses. Someone alone has the game's own keys. */
function legendFor(seat, { seats, controls }) {
  const people = peopleIn(seats);
  return legendOf(controls, people.length > 1 ? people.indexOf(seat) : undefined);
}

function padWords(controls) {
  const does = (key) => controls.find(([keys]) => keys.includes(key))?.[1];
  const keys = inOrder(controls);
  const moves = keys.slice(0, WAYS.length).map(does).find(Boolean);
  const buttons = keys
    .slice(WAYS.length, WAYS.length + BUTTONS.length)
    .map((key, at) => `${BUTTONS[at]}: ${does(key)}`);
  return [moves && `Stick: ${moves}`, ...buttons, "Start: Pause"].filter(Boolean).join(" · ");
}

function notesOn({ seats, controls }, pads) {
  const [first, ...others] = peopleIn(seats);
  const lacking = others.filter((_, at) => !pads.some(({ person }) => person === at + 1)).map(({ name }) => name);
  const needs = `${new Intl.ListFormat("en").format(lacking)} ${lacking.length > 1 ? "need" : "needs"}`;
  const touch = `This screen's buttons are ${first?.name}'s. ${needs} a keyboard or a gamepad.`;
  const namesBoth = [..."wasd", "up"].every((key) => controls.some(([keys]) => keys.includes(key)));
  return [
    others.length > 0 && namesBoth && make("p", {}, WRITE_THEM_ONCE),
    lacking.length > 0 && make("p", { class: "gk-for-touch" }, touch),
    pads.length > 0 && make("p", {}, `Gamepad. ${padWords(controls)}`),
    !connected().every(isStandard) &&
      make("p", {}, "A gamepad is left out, as this browser does not know its buttons. Try it in XInput mode."),
  ];
}

/**
 * The row of seats, and what brings it up to date.
 * @param {import("./people.js").People} people
 * @param {(seat: number, person: boolean) => void} reseat
 */
export function seatRow(people, reseat, focus) {
  const row = make("div", { class: "gk-seats" });

  function chip(seat, number, shown, pads) {
    const sitters = peopleIn(shown.seats);
    const isFull = sitters.length >= MOST_PEOPLE;
    const choice = (words, person) => {
      const press = (event) => {
        event.stopPropagation();
        if (event.detail) focus(); // Someone choosing by keyboard stays on the button.
        if (seat.person !== person) reseat(number, person);
      };
      const made = button(words, press, { "aria-pressed": seat.person === person, "data-seat": `${number}${words}` });
      made.disabled = person && !seat.person && isFull;
      if (made.disabled) made.title = "One keyboard has room for four people";
      return made;
    };
    const own = pads.filter(({ person }) => sitters[person] === seat).map(({ pad }) => `Gamepad ${pad.index + 1}`);
    return make(
      "div",
      { class: "gk-seat", role: "group", "aria-label": seat.name },
      make("b", {}, seat.name),
      make("span", { class: "gk-either" }, choice("Person", true), choice("Bot", false)),
      own.length > 0 && make("span", { class: "gk-gamepad" }, own.join(", ")),
      seat.person
        ? legendFor(seat, shown)
        : !isFull && make("p", { class: "gk-for-keys" }, "Press Person to play this seat."),
    );
  }

  function show(shown) {
    const pads = people.pads.dealt(people.all.length);
    const onSeat = row.contains(document.activeElement) && document.activeElement?.getAttribute("data-seat");
    const chips = shown.seats.length > 1 ? shown.seats.map((seat, number) => chip(seat, number, shown, pads)) : [];
    row.dataset.seats = chips.length;
    row.replaceChildren(...chips, ...notesOn(shown, pads).filter(Boolean));
    if (onSeat) row.querySelector(`[data-seat="${onSeat}"]`)?.focus();
  }
  return [row, show];
}
