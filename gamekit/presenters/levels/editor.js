// The level editor's canvas: pointer strokes, keys, the palette of tiles and the solver's verdict.

import { button, make } from "../../link/dom.js";
import { isChord } from "../painting/key_rule.js";
import { placeIn, write } from "../painting/surface.js";

const ARROWS = { arrowup: "up", arrowdown: "down", arrowleft: "left", arrowright: "right" };
const KEYS = {
  ...ARROWS,
  " ": "paint",
  enter: "paint",
  delete: "erase",
  backspace: "erase",
  z: "undo",
  y: "redo",
  p: "play",
  pageup: "page back",
  pagedown: "page on",
};

/**
 * Points wait a moment and go together, so that a fast mouse can't flood Python.
 * @param {import("../painting/surface.js").Surface} surface
 */
function watchStrokes({ link, el, board, listen }) {
  let pointer;
  let waiting = [];
  const place = (event) => placeIn(el.getBoundingClientRect(), event);
  const flush = (phase, erase = false) => {
    board.dataset.busy = "true";
    link.tell("stroke", { phase, erase, points: waiting.splice(0) });
  };
  listen(el, "pointerdown", (event) => {
    if (pointer !== undefined) return;
    pointer = event.pointerId;
    el.setPointerCapture(pointer);
    waiting = [place(event)];
    flush("begin", event.button === 2);
  });
  listen(el, "pointermove", (event) => {
    if (event.pointerId !== pointer) return;
    if (waiting.push(place(event)) === 1) setTimeout(() => waiting.length && flush("move"), 30);
  });
  listen(el, "lostpointercapture", (event) => {
    if (event.pointerId !== pointer) return;
    pointer = undefined;
    flush("end");
  });
  listen(el, "contextmenu", (event) => {
    event.preventDefault();
    event.stopPropagation();
  });
}

/** @type {import("../painting/surface.js").StartPart} */
export function startEditor(surface) {
  const { link, el, under, focus } = surface;
  const palette = make("div", { class: "gk-palette", role: "group", "aria-label": "Tiles" });
  const status = make("p", { class: "gk-status", role: "status" });
  const solution = make("p", { class: "gk-solution" });
  const spoken = make("p", { class: "gk-unseen", role: "status" });
  under.append(palette, status, solution, spoken);
  Object.assign(el, { tabIndex: 0, role: "application", ariaLabel: "Level grid. Arrows move, and space paints." });

  function tile({ name, picture }, index) {
    const choose = () => {
      link.tell("brush", { index });
      focus();
    };
    const face = make("img", { alt: "", src: `data:image/png;base64,${picture}` });
    return button([face, name], choose, { class: "gk-button", title: `Key ${index + 1}` });
  }

  function update() {
    const controls = link.get("controls");
    for (const [index, brush] of (controls.palette ?? []).entries()) {
      if (!palette.children[index]) palette.append(tile(brush, index));
      palette.children[index].ariaPressed = brush.char === controls.brush;
    }
    write(status, controls.status);
    write(solution, controls.solution);
    write(spoken, controls.cell);
    status.dataset.tone = controls.tone ?? "";
  }

  function offerKey(event) {
    let key = KEYS[event.key.toLowerCase()] ?? (/^[1-9]$/.test(event.key) && event.key);
    if (!key || (isChord(event) && key !== "undo" && key !== "redo")) return false;
    // Away from the grid there is no cursor to be seen, so nothing is painted or erased there.
    if (event.target !== el && (key === "paint" || key === "erase")) return false;
    if (key === "undo" && event.shiftKey) key = "redo";
    if (!(event.repeat && key === "paint")) link.tell("key", { key, shift: event.shiftKey });
    return true;
  }

  watchStrokes(surface);
  link.watch("controls", update);
  update();
  return { offerKey, hasKeys: () => true };
}
