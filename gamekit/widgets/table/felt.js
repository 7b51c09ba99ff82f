// One person's table: what the kernel has said of it, what is selected, and the actions under way.

import { notSaved } from "../../link/dom.js";
import { widget } from "../host.js";
import { animate, artOf } from "./art.js";
import { build, layOut } from "./layout.js";
import { clamp } from "./pieces.js";
import { listenToPointer } from "./pointer.js";
import { onKey, showTools } from "./tools.js";

/**
 * @typedef {import("./pieces.js").Pile} Pile
 * @typedef {{piles: Pile[], held: import("./pieces.js").Card[], event?: {at?: number}}} Pieces
 */

class Table {
  /** @type {Pieces & Record<string, any>} As views.py makes it. */
  view = { piles: [], hands: [], held: [], box: {}, ink: {}, frozen: false };
  faces = {};
  /** @type {{pile?: string, card?: string}} */
  selected = {};
  placed = new Map(); // Where pieces have been put, until the kernel agrees.
  unshown = {}; // News waits for the answer that follows it, so that an action is drawn in one go.
  waiting = 0;
  dragging = false;
  /** @type {{end: () => void} | null} The line that the keyboard is drawing. */
  line = null;

  /** @param {import("../../link/link.js").Link} link */
  constructor(link) {
    this.link = link;
    this.measures = link.get("measures");
    this.nodes = build(this);
    link.on("news", ({ view, faces }) => {
      Object.assign(this.unshown, view);
      Object.assign(this.faces, faces);
      if (!this.waiting) this.catchUp();
    });
  }

  pile = (id = this.selected.pile) => this.view.piles.find((pile) => String(pile.id) === id);
  card = (name = this.selected.card) => this.view.held.find(({ card }) => card === name);
  nodeOf = (id) => this.nodes.felt.querySelector(`[data-pile="${id}"]`);
  placeOf = ({ id, x, y }) => this.placed.get(id) ?? { x, y };
  act = (action, options) => this.ask("act", { action }, options);

  draw() {
    layOut(this);
    showTools(this);
  }

  select(node) {
    const { pile, card } = node?.dataset ?? {};
    if (pile === this.selected.pile && card === this.selected.card) return;
    this.takePen(null);
    this.selected = { pile, card };
    this.draw();
    this.peek(node);
  }

  focusSelected() {
    (this.nodes.root.querySelector(".gkt-selected") ?? this.nodes.felt).focus({ preventScroll: true });
  }

  takePen(pen, words = "") {
    const { line } = this;
    Object.assign(this, { pen, words, line: null, nib: null });
    line?.end();
    this.draw();
  }

  /** Show a card with small print at a size that can be read. */
  peek(node) {
    const { peek, felt } = this.nodes;
    const top = node && (this.pile(node.dataset.pile ?? "")?.top ?? this.card(node.dataset.card ?? ""));
    if (!top?.face.startsWith("own") && !(top?.text?.length > 16)) return peek.replaceChildren();
    peek.replaceChildren(artOf({ kind: "cards", top }, this));
    const stage = felt.parentElement.getBoundingClientRect();
    peek.classList.toggle("gkt-left", node.getBoundingClientRect().x > stage.x + stage.width / 2);
  }

  /** Presses of the arrow keys are sent as one move, once they stop. */
  nudge(pile, [dx, dy], far) {
    if (this.nudged?.pile.id !== pile.id) this.flush();
    const [{ x, y }, { width, height }] = [this.placeOf(pile), this.measures];
    clearTimeout(this.nudged?.timer);
    this.nudged = { pile, timer: setTimeout(() => this.flush(), 400) };
    this.placed.set(pile.id, { x: clamp(x + dx * far, 0, width), y: clamp(y + dy * far, 0, height) });
    this.draw();
    this.nodeOf(pile.id).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  flush() {
    const { pile, timer } = this.nudged ?? {};
    this.nudged = undefined;
    clearTimeout(timer);
    if (pile) this.putDown(pile, this.placeOf(pile));
  }

  async putDown(pile, { x, y }) {
    const place = { x, y };
    this.placed.set(pile.id, place);
    this.draw();
    await this.act({ do: "move", pile: pile.id, x, y }, { keepSelection: true });
    if (this.placed.get(pile.id) === place) this.placed.delete(pile.id);
    this.draw();
  }

  /** Resolves, once the kernel has answered, to whether it did what was asked. */
  async ask(name, details, { keepSelection = false, still = false } = {}) {
    const { root, status } = this.nodes;
    this.flush();
    root.dataset.busy = ++this.waiting > 0;
    const { focus, error } = await this.link.ask(name, details).catch((error) => ({ error }));
    const chosen = !keepSelection && focus;
    this.catchUp(chosen);
    status.textContent = error?.silent ? notSaved(error.message) : (error?.message ?? this.view.said);
    status.dataset.tone = error ? "bad" : "";
    if (chosen && !still) this.reveal();
    root.dataset.busy = --this.waiting > 0;
    return !error;
  }

  /** Shows the news, and selects the pile that an action has made or changed. */
  catchUp(chosen) {
    const { root, status } = this.nodes;
    const [news, known, hadFocus] = [this.unshown, this.view.event, root.contains(document.activeElement)];
    this.unshown = {};
    Object.assign(this.view, news);
    if (chosen && !this.dragging) {
      this.takePen(null);
      this.selected = { pile: String(chosen) };
    }
    if (!this.pile() || this.view.frozen) Object.assign(this, { pen: null, words: "", line: null });
    this.draw();
    if ("piles" in news || "held" in news) this.peek(root.querySelector(".gkt-selected:hover"));
    if ("said" in news) Object.assign(status, { textContent: news.said }).dataset.tone = "";
    if (known && known.at !== this.view.event?.at) animate(this.view.event, this);
    const onPiece = document.activeElement?.matches(".gkt-piece, .gkt-boxed");
    if (hadFocus && (!root.contains(document.activeElement) || (chosen && onPiece))) this.focusSelected();
  }

  /** On a phone, scroll the table, and not the page, to the selected piece. */
  reveal() {
    const frame = this.nodes.felt.parentElement;
    const centred = this.nodeOf(this.selected.pile)?.offsetLeft - frame.clientWidth / 2;
    if (Math.abs(centred - frame.scrollLeft) > frame.clientWidth / 2 - 30) frame.scrollLeft = centred;
  }
}

export default widget((link, el) => {
  const table = new Table(link);
  const { root, felt } = table.nodes;
  root.addEventListener("focusin", ({ target }) => target.matches(".gkt-piece") && table.select(target));
  root.addEventListener("keydown", (event) => onKey(table, event));
  listenToPointer(table);
  el.append(root);
  const measure = () => root.style.setProperty("--u", `${felt.clientWidth / table.measures.width}px`);
  const resized = new ResizeObserver(() => requestAnimationFrame(measure));
  resized.observe(felt);
  table.ask("look");
  return () => resized.disconnect();
});
