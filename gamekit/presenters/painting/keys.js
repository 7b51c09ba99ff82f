// Where a key goes. This is the one rule for every board, stage and level editor on a page:
//
// 1. Typing belongs to the box, form or cell that it is typed in.
// 2. A control that was reached with Tab keeps the keys that work it. One that was clicked does not.
// 3. Any other key is offered to one game, if it is in sight: the one around the focus. On a page
//    that is not a notebook, with the focus nowhere, that is the game used last, or else the first.
//
// A part sets `bridge.offerKey(event, inside)`, which gives true if it takes the key. `inside` says
// that the focus is on the board itself, and not on the buttons and tabs that stand around it.

const TEXT_BOXES = "input:not([type=checkbox], [type=button], [type=file]), textarea, [contenteditable=true]";
const FORMS = "form:not(.gk-typed), dialog, .gk-journal, .gkc-page";
const PRESSABLE = "button, a, summary, input";
const DOUBLE_PRESS = 500; // ms

const isShown = (node) => node.getClientRects().length > 0;
const isNotebook = () => !document.body.dataset.voila;

function isInSight(node) {
  const { top, bottom, height } = node.getBoundingClientRect();
  return height > 0 && bottom > 0 && top < innerHeight;
}

class Keyboard {
  games = new Set();
  /** Whether the key that is down was also pressed a moment ago. */
  again = false;
  #lastKey = null;
  #lastDesk = null;
  #clicked = null;
  #focused = null;
  #busyElsewhere = false;
  #byPointer = false;
  /** Where a page put the focus after a click, such as its Back button. The person did not go there. */
  #stray = null;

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
    const isFirst = !isNotebook() && document.activeElement === document.body && this.#gameFor(document.body) === game;
    if (isFirst && game.hasKeys()) game.lead();
    return () => { watcher.disconnect(); this.games.delete(game); };
  }

  #route(event) {
    const { target, key, timeStamp } = event, last = this.#lastKey;
    this.again = last?.key === key && timeStamp - last.timeStamp < DOUBLE_PRESS;
    this.#lastKey = { key, timeStamp };
    this.#byPointer = false;
    if (key === "Tab") this.#clicked = null;
    const from = target === this.#stray && key !== "Enter" ? document.body : target;
    const game = key !== "Tab" && !event.isComposing && this.#gameFor(from);
    if (!game || !isInSight(game.board)) return;
    const inside = game.el.contains(target), presses = key === " " || key === "Enter";
    const wasClicked = this.#wasClicked(target), isPressable = target.matches(PRESSABLE);
    const isControl = !inside && game.desk.contains(target);
    if (isControl && !wasClicked && (presses || !isPressable)) return;
    // Space after a click on New game must not press it again, whether or not the game has a use for it.
    const taken = game.offerKey(event, inside);
    if (!taken && !(presses && wasClicked && isPressable)) return;
    event.stopPropagation();
    game.wakeSound();
    if (document.activeElement.matches(TEXT_BOXES)) return; // The game has passed the key to its box.
    event.preventDefault();
    if (!game.board.contains(document.activeElement) || (wasClicked && document.activeElement === target)) game.focus();
  }

  #gameAround(node) {
    return [...this.games].find(({ desk, el }) => desk.contains(node) && isShown(el));
  }

  #keepsTyping(node) {
    const form = node.closest(FORMS), desk = this.#gameAround(node)?.desk;
    return Boolean(node.closest(TEXT_BOXES) || (form && (!desk || desk.contains(form))));
  }

  #gameFor(target) {
    if (!target.closest || this.#keepsTyping(target)) return undefined;
    const around = this.#gameAround(target);
    if (around || isNotebook() || this.#busyElsewhere) return around;
    const top = (game) => game.board.getBoundingClientRect().top;
    const near = [...this.games].filter(({ desk, board }) => target.contains(desk) && isInSight(board));
    return near.find(({ desk }) => desk === this.#lastDesk) ?? near.sort((a, b) => top(a) - top(b))[0];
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
    if (game && !this.#keepsTyping(target) && document.activeElement.contains(game.desk) && getSelection().isCollapsed) game.focus();
  }

  // The board takes the focus from a control that is disabled, hidden or removed.
  #rescue(game) {
    const { node, desk } = this.#focused ?? {}, active = document.activeElement;
    if (desk !== game.desk || (active !== node && !active.contains(desk))) return;
    if ((node.disabled || !isShown(node)) && isShown(game.el)) game.focus();
  }
}

const keyboard = (window.gamekitKeyboard ??= new Keyboard());

function joinKeyboard(bridge) {
  const { el, board, under, listen, cleanups } = bridge;
  const desk = board.closest(".gk-desk") ?? board.closest(".gk-halves") ?? board;
  cleanups.push(keyboard.join({
    el, board, desk,
    focus: () => el.focus({ preventScroll: true }),
    lead() {
      el.focus({ preventScroll: true, focusVisible: false });
      bridge.bringIntoSight?.();
    },
    offerKey: (event, inside) => bridge.offerKey?.(event, inside),
    hasKeys: () => bridge.hasKeys?.(),
    wakeSound: bridge.wakeSound,
  }));
  // The notebook's own shortcuts are plain letters too.
  listen(board, "keydown", (event) => isChord(event) || event.key === "Tab" || event.stopPropagation());
  if (isNotebook()) make("p", under, { className: "gk-click-first", textContent: "Click the board to use the keys." });
}

const NAMED_KEYS = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", " ": "space" };
const isChord = (event) => (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/** A key as a game names it. With Ctrl, Alt or Command held it is the browser's, and has no name. */
function keyName(event) {
  return isChord(event) ? null : NAMED_KEYS[event.key] ?? event.key.toLowerCase();
}
