// A turn-based board: the words and the box under it, its keys, and where the focus goes after a move.

import { make } from "../../link/dom.js";
import { keyName } from "../painting/key_rule.js";
import { byTouch } from "../painting/screen.js";
import { write } from "../painting/surface.js";
import { watchAiming, watchCarrying, watchSwipes } from "./gestures.js";
import { newsLog } from "./news.js";
import { keepSpots, middle, nearest, STEPS } from "./spots.js";

/** @type {import("../painting/surface.js").StartPart} */
export function startBoard(surface) {
  const { link, el, board, under } = surface;
  const status = make("p", { class: "gk-status", role: "status" });
  const lamp = make("p", { class: "gk-lamp" });
  const described = make("p", { class: "gk-unseen" });
  const [log, announce] = newsLog();
  const typed = make("input", { type: "text", autocomplete: "off", maxlength: 300 });
  const form = make("form", { class: "gk-typed" }, typed, make("button", { class: "gk-button gk-primary" }, "Enter"));
  const listed = make("div", { class: "gk-listed" });
  under.append(status, lamp, described, log, form, listed);
  Object.assign(el, { tabIndex: 0, role: "group", ariaLabel: "Game board" });

  /** @type {Record<string, any>} */
  let controls = {};
  let lastPlace;
  const hasKeys = () => Boolean(controls.keys?.length || controls.prompt);

  // A frame may answer an earlier hover, so only Python's receipt says that an act is done.
  let acts = 0;
  const act = (type, details) => {
    Object.assign(board.dataset, { busy: true, acting: true });
    link.tell(type, { ...details, turn: controls.turn, receipt: ++acts });
  };
  link.on("receipt", ({ receipt }) => {
    if (receipt === acts) board.dataset.acting = "false";
  });
  const spots = keepSpots(surface, listed, act);
  watchSwipes(surface, act);
  watchAiming(surface, act);
  watchCarrying(surface, act);

  function update() {
    const [before, focused] = [controls, document.activeElement];
    const place = board.contains(focused) && middle(focused);
    controls = link.get("controls");
    spots.show(controls.buttons);
    write(status, controls.status);
    write(described, controls.text);
    announce(controls, before);
    write(lamp, controls.lamp?.text);
    status.dataset.tone = controls.tone ?? "";
    lamp.dataset.tone = controls.lamp?.tone ?? "";
    lamp.hidden = !controls.lamp;
    form.hidden = !controls.prompt;
    typed.placeholder = controls.prompt ?? "";
    typed.setAttribute("aria-label", controls.prompt || "Your move");
    if (controls.viewer !== before.viewer || (before.prompt && !controls.prompt)) typed.value = "";
    el.style.touchAction = controls.keys?.some((key) => key in STEPS) ? "none" : "";
    board.dataset.keys = `${hasKeys()}`;
    if (place) nextFocus(focused, place, before).focus({ preventScroll: true });
  }

  // The next person, or whoever was typing, must not find a move waiting under the Enter key.
  function nextFocus(focused, place, before) {
    const hasLetterKeys = controls.keys?.some((key) => key.length === 1);
    const gone = !focused.isConnected || focused.closest("[hidden]");
    const idleInBox = focused === typed && !typed.value && hasLetterKeys && controls.turn !== before.turn;
    if (focused.matches("[data-move]")) lastPlace = place;
    if (controls.prompt && !before.prompt && !hasLetterKeys && !byTouch()) return typed;
    if (controls.viewer !== before.viewer || idleInBox || (gone && form.contains(focused))) return el;
    return gone ? (nearest(spots.all(), place) ?? el) : focused;
  }

  // The box is emptied at once, so that a second Enter says nothing. Text that is refused comes back.
  form.onsubmit = (event) => {
    event.preventDefault();
    if (typed.value.trim()) act("typed", { text: typed.value });
    typed.value = "";
  };
  link.on("refused", ({ text, viewer }) => {
    if (viewer === controls.viewer) typed.value ||= text;
  });

  function offerKey(event, { inside, again }) {
    const key = keyName(event);
    const onButton = event.target.matches("[data-move]");
    if (!key) return false;
    if (onButton && key === "enter") return event.repeat; // It presses the button, and only once.
    if (controls.keys?.includes(key)) {
      if (!event.repeat || key in STEPS) act("key", { key, again });
    } else if (controls.prompt && [...event.key].length === 1 && (key !== "space" || (typed.value && !onButton))) {
      typed.focus();
    } else if (key in STEPS && (inside || board.contains(event.target))) {
      if (event.target !== el) nearest(spots.all(), middle(event.target), STEPS[key])?.focus();
      else (lastPlace ? nearest(spots.all(), lastPlace) : spots.all()[0])?.focus();
    } else return key === "space" && event.target === el;
    return true;
  }

  // The status line would give away how a film ends.
  function drawn(tags) {
    status.style.opacity = tags.filming ? 0 : "";
  }

  link.watch("controls", update);
  update();
  return { offerKey, hasKeys, drawn };
}
