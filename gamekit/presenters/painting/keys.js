// Follows the focus, and sends each key where key_rule.js says.
//
// A part's `offerKey` gives true if it takes the key. `inside` says that the focus is on the board itself,
// and not on the buttons and tabs around it. `again` says that the key was also pressed a moment ago.

import { make } from "../../link/dom.js";
import { isAgain, isChord, likeliest, ownerOf } from "./key_rule.js";

export const TEXT_BOXES = "input:not([type=checkbox], [type=button], [type=file]), textarea, [contenteditable=true]";
const FORMS = "form:not(.gk-typed), dialog, .gk-journal, .gkc-page";
const PRESSABLE = "button, a, summary, input";

const isShown = (node) => node.getClientRects().length > 0;
const isNotebook = () => !document.body.dataset.voila && !("standalone" in document.body.dataset);
const focused = () => document.activeElement ?? document.body;

function isInSight(node) {
  const { top, bottom, height } = node.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight;
}

class Keyboard {
  games = new Set();
  #lastPress;
  #lastDesk;
  #clicked;
  #focused;
  #busyElsewhere = false;
  #byPointer = false;
  /** Where a page put the focus after a click, such as its Back button. The person did not go there. */
  #stray;
  /** The board that was given the focus unasked, until the person does anything. */
  #led;

  constructor() {
    addEventListener("keydown", (event) => this.#route(event), true);
    addEventListener("pointerdown", ({ target }) => this.#pointed(target), true);
    addEventListener("focusin", ({ target }) => this.#entered(target), true);
    addEventListener("click", ({ target, detail }) => detail && this.#gather(target), true);
  }

  join(game) {
    const watcher = new MutationObserver(() => this.#rescue(game));
    watcher.observe(game.desk, { subtree: true, childList: true, attributeFilter: ["disabled", "hidden", "class"] });
    this.games.add(game);
    this.#rescue(game);
    this.#lead(game);
  }

  // Games arrive in any order, so the first on the page takes the focus from one that only came sooner.
  #lead(game) {
    if (isNotebook() || (focused() !== document.body && focused() !== this.#led)) return;
    if (this.#led) this.#lastDesk = null;
    if (this.#gameFor(document.body) !== game || !game.hasKeys()) return;
    this.#led = game.el;
    game.el.focus({ preventScroll: true, focusVisible: false });
    game.bringIntoSight?.();
  }

  #route(event) {
    const { target, key, timeStamp } = event;
    const again = isAgain(event, this.#lastPress);
    this.#lastPress = { key, timeStamp };
    this.#byPointer = false;
    this.#led = null;
    if (key === "Tab") this.#clicked = null;
    const from = target === this.#stray && key !== "Enter" ? document.body : target;
    const game = !event.isComposing && this.#gameFor(from);
    if (!game || !isInSight(game.board)) return;
    const inside = game.el.contains(target);
    const wasClicked = this.#wasClicked(target);
    const isControl = !inside && game.desk.contains(target);
    const owner = ownerOf(key, { isControl, wasClicked, isPressable: target.matches(PRESSABLE) });
    if (owner === "control" || !(game.offerKey(event, { inside, again }) || owner === "game")) return;
    event.stopPropagation();
    game.wakeSound();
    if (focused().matches(TEXT_BOXES)) return; // The game has passed the key to its box.
    event.preventDefault();
    if (!game.board.contains(focused()) || (wasClicked && focused() === target)) game.focus();
  }

  #gameAround(node) {
    return [...this.games].find(({ desk, el }) => desk.contains(node) && isShown(el));
  }

  #keepsTyping(node) {
    const form = node.closest(FORMS);
    const desk = this.#gameAround(node)?.desk;
    return Boolean(node.closest(TEXT_BOXES) || (form && (!desk || desk.contains(form))));
  }

  #gameFor(target) {
    if (!target.closest || this.#keepsTyping(target)) return undefined;
    const around = this.#gameAround(target);
    if (around || isNotebook() || this.#busyElsewhere) return around;
    const near = [...this.games].filter(({ desk, board }) => target.contains(desk) && isInSight(board));
    return likeliest(near, this.#lastDesk, ({ board }) => board.getBoundingClientRect());
  }

  // A click on a label or a slider's track gives the focus to a part inside it.
  #wasClicked(control) {
    const clicked = this.#clicked;
    return Boolean(clicked && (control.contains(clicked) || clicked.closest("label, .noUi-target")?.contains(control)));
  }

  #pointed(target) {
    if (!target.closest) return;
    this.#clicked = target;
    this.#byPointer = true;
    this.#led = null;
    this.#stray = null;
    this.#focused = null;
    this.#visited(target);
  }

  #entered(target) {
    if (!target.closest) return;
    if (!this.#wasClicked(target)) this.#clicked = null;
    this.#visited(target);
    const game = this.#gameAround(target);
    const strayed = this.#byPointer && !this.#clicked && !game && !target.matches(`${TEXT_BOXES}, select`);
    this.#stray = strayed ? target : null;
    if (strayed) this.#busyElsewhere = false;
    // Forms look after their own focus.
    this.#focused = game && !game.desk.contains(target.closest(FORMS)) ? { node: target, desk: game.desk } : null;
  }

  // A box that is redrawn drops the focus, and the rest of the sentence must not become shortcuts.
  #visited(target) {
    this.#lastDesk = this.#gameAround(target)?.desk ?? this.#lastDesk;
    this.#busyElsewhere = this.#keepsTyping(target) && !target.closest(".gk-typed");
  }

  // A click on what takes no focus would leave the keys with the notebook, where they delete cells.
  #gather(target) {
    const game = this.#gameAround(target);
    if (!game || this.#keepsTyping(target)) return;
    if (focused().contains(game.desk) && getSelection()?.isCollapsed) game.focus();
  }

  // The board takes the focus from a control that is disabled, hidden or removed.
  #rescue(game) {
    const { node, desk } = this.#focused ?? {};
    if (desk !== game.desk || (focused() !== node && !focused().contains(desk))) return;
    if ((node.disabled || !isShown(node)) && isShown(game.el)) game.focus();
  }
}

const keyboard = new Keyboard();

/**
 * @param {import("./surface.js").Surface} surface
 * @param {import("./surface.js").Part} part
 */
export function joinKeyboard(surface, part, wakeSound) {
  const { board, under, listen } = surface;
  const desk = board.closest(".gk-desk") ?? board.closest(".gk-halves") ?? board;
  keyboard.join({ ...surface, ...part, desk, wakeSound });
  // The notebook's own shortcuts are plain letters too.
  listen(board, "keydown", (event) => isChord(event) || event.key === "Tab" || event.stopPropagation());
  if (isNotebook()) under.append(make("p", { class: "gk-click-first" }, "Click the board to use the keys."));
}
