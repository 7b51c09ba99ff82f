// The bar of what can be done with the selected piece, and the keys that do the same.

import { button, make } from "../../link/dom.js";
import { strokeOf } from "./art.js";
import { clamp, isSheet, isTokens, pileUnder } from "./pieces.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const PEN_NAMES = { marker: "Marker", eraser: "Eraser" };
/** Stands among the tools for the box that says how many. */
const COUNT = [];

function handTools(table, card) {
  const from = { hand: table.view.hand, card: card.card };
  const does = (verb, details) => () => table.act({ do: verb, ...from, ...details });
  const others = table.view.hands.filter(({ id }) => id !== from.hand);
  return [
    ["Play face up", "p", does("play", { up: true })],
    ["Play face down", "f", does("play", { up: false })],
    card.face === "index" && ["Write", "w", () => writeOnCard(table, card, from)],
    ...others.map(({ id, name }) => [`Pass to ${name}`, "", does("give", { to: id })]),
  ];
}

function pileTools(table, pile) {
  const { view, measures } = table;
  const does = (verb, details) => () => table.act({ do: verb, pile: pile.id, ...details });
  const counts = (verb, details) => () => does(verb, { ...details, count: Number(table.nodes.count.value) })();
  const pen = (name) => {
    const toggle = () => table.takePen(table.pen === name ? null : name);
    return [PEN_NAMES[name] ?? `Draw in ${name}`, name[0], toggle, name];
  };
  const [cards, die, bat, board] = ["cards", "die", "bat", "whiteboard"].map((kind) => pile.kind === kind);
  const [deck, heap] = [cards, isTokens(pile.kind)].map((is) => is && pile.count > 1);
  const under = pileUnder(view.piles, pile.kind, table.placeOf(pile), pile.id);
  return [
    cards && ["Flip", "f", does("flip")],
    pile.top?.face === "index" && ["Write", "w", () => writeOnCard(table, pile.top, { pile: pile.id })],
    deck && ["Shuffle", "s", does("shuffle")],
    deck && ["Cut", "c", does("cut")],
    die && ["Roll", "r", does("roll")],
    die && ["Roll all", "a", does("roll", { all: true })],
    (deck || heap || die) && COUNT,
    deck && ["Deal", "d", counts("deal")],
    cards && ["To hand", "h", (deck ? counts : does)("draw", { hand: view.hand, count: 1 })],
    deck && ["Take off", "t", counts("move")],
    deck && ["Flip all", "a", does("flip", { count: pile.count })],
    deck && ["Spread", "o", does("spread")],
    cards && view.piles.some((other) => other !== pile && other.top) && ["Gather", "g", does("gather")],
    cards && ["Turn", "q", does("turn")],
    heap && ["Take a handful", "t", counts("move")],
    die && ["Turn to that face", "t", counts("set")],
    bat && ["Tap the ball", "t", does("hit", { power: 18 })],
    bat && ["Smash the ball", "s", does("hit", { power: 90 })],
    ...(board ? ["marker", "eraser"] : (measures.pens[pile.kind] ?? [])).map(pen),
    isSheet(pile.kind) && ["Write words", "w", () => letter(table, pile)],
    board && ["Wipe clean", "", does("erase")],
    under && ["Stack", "Enter", does("move", { ...table.placeOf(pile), onto: under.id })],
    ["Put away", "Delete", does("box")],
  ];
}

/** Each tool is a label, a key, what it does and, for a pen, its name. */
export function toolsFor(table) {
  const [card, pile] = table.view.frozen ? [] : [table.card(), table.pile()];
  return (card ? handTools(table, card) : pile ? pileTools(table, pile) : []).filter(Boolean);
}

function hintFor({ view, words, pen, pile, card }) {
  if (view.frozen) return "Time is up: this table is frozen as it stands.";
  if (words) return "Click where the words go, or use the arrows and Space.";
  if (pen) return "Drag to draw, or use the arrows and Space. Esc puts the pen down.";
  if (pile()?.kind === "bat") return "Swing the bat into the ball.";
  if (pile() || card()) return "";
  if (!view.piles.length) return "Click or drag a piece out of the box.";
  return "Drag a piece, or select it. A pile’s number drags all of it.";
}

/** A button outlasts the selection that it was made for, so it looks its tool up when pressed. */
function toolButton(table, [label, key, , pen]) {
  return button(label, () => toolsFor(table).find(([name]) => name === label)?.[2](), {
    class: "gk-button",
    ...(key && { title: `Key: ${key[0].toUpperCase()}${key.slice(1)}`, "aria-keyshortcuts": key }),
    ...(pen && { "aria-pressed": table.pen === pen, style: `--pen: ${table.measures.colours[pen] ?? "#bbb"}` }),
  });
}

export function showTools(table) {
  const { bar, count } = table.nodes;
  const [tools, hint] = [toolsFor(table), hintFor(table)];
  const shape = JSON.stringify([tools.map(([label]) => label), table.pen, hint]);
  if (shape === bar.dataset.shape || bar.querySelector("form")) return;
  const hadFocus = bar.contains(document.activeElement);
  bar.dataset.shape = shape;
  bar.replaceChildren(...tools.map((tool) => (tool === COUNT ? count : toolButton(table, tool))));
  if (hint) bar.append(make("span", { class: "gkt-hint" }, hint));
  if (hadFocus && !bar.contains(document.activeElement)) table.focusSelected();
}

/** Ask for text in the bar. It stays there until `save` has succeeded. */
function askFor(table, label, value, maxlength, save) {
  const close = () => {
    form.remove();
    showTools(table);
    table.focusSelected();
  };
  const onsubmit = async (event) => {
    event.preventDefault();
    if (await save(input.value)) close();
  };
  const input = make("input", { type: "text", maxlength, placeholder: label, "aria-label": label });
  const write = make("button", { type: "submit", class: "gk-button gk-primary" }, "Write it");
  const form = make("form", { onsubmit }, input, write, button("Cancel", close, { class: "gk-button" }));
  form.addEventListener("keydown", (event) => event.key === "Escape" && close());
  table.nodes.bar.dataset.shape = "";
  table.nodes.bar.replaceChildren(form);
  input.value = value; // Set like this, it leaves the caret at the end.
  input.focus({ preventScroll: true });
}

function writeOnCard(table, card, place) {
  const write = (text) => table.act({ do: "write", ...place, text });
  askFor(table, "What the card says", card.text, table.measures.writing, write);
}

function letter(table, pile) {
  const pens = table.measures.pens[pile.kind];
  askFor(table, "Words to write", "", 60, (text) => {
    table.takePen(pens.includes(table.pen) ? table.pen : pens[0], text.trim());
    return true;
  });
}

/** A line on the selected sheet, shown as it is drawn and sent when it ends. */
export function beginLine(table, start) {
  const [{ pen, words }, pile, points] = [table, table.pile().id, [...start]];
  const drawn = strokeOf({ pen, points, text: words }, table.measures);
  table.nodeOf(pile).querySelector("svg").append(drawn);
  return {
    to(place) {
      const [x, y] = place;
      if (words || points.length >= 4000 || Math.hypot(x - points.at(-2), y - points.at(-1)) < 3) return;
      points.push(x, y);
      drawn.setAttribute("points", points.join(" "));
    },
    async end() {
      if (words) table.takePen(null);
      await table.act({ do: pen === "eraser" ? "erase" : "stroke", pile, pen, points, text: words ?? "" });
      drawn.remove();
    },
  };
}

function steerPen(table, event) {
  const size = table.measures.sizes[table.pile().kind];
  const step = (STEPS[event.key] ?? [0, 0]).map((way) => way * (event.shiftKey ? 40 : 10));
  table.nib = (table.nib ?? [30, 30]).map((at, axis) => clamp(at + step[axis], 0, size[axis]));
  table.line?.to(table.nib);
  if (event.key === " ") {
    const line = table.line ?? beginLine(table, table.nib);
    table.line = table.line || table.words ? null : line;
    if (!table.line) line.end();
  }
  table.draw();
}

export function onKey(table, event) {
  if (event.key === "Tab" || event.altKey) return;
  event.stopPropagation();
  if (event.target.matches("input") || table.view.frozen) return;
  const [pile, onPiece] = [table.pile(), event.target.matches(".gkt-piece")];
  const key = event.key.length > 1 ? event.key : event.key.toLowerCase();
  const tool = toolsFor(table).find((found) => found[1] === (key === "Backspace" ? "Delete" : key));
  if (event.ctrlKey || event.metaKey) {
    if (key !== "z") return;
    table.act({ do: "undo" });
  } else if (key === "Escape") table.pen ? table.takePen(null) : table.select(null);
  else if (table.pen && onPiece && (key in STEPS || key === " ")) steerPen(table, event);
  else if (pile && onPiece && key in STEPS) table.nudge(pile, STEPS[key], event.shiftKey ? 60 : 12);
  else if (/^[1-9]$/.test(key)) table.nodes.count.value = key;
  else if (tool && (key !== "Enter" || onPiece)) event.repeat || tool[2]();
  else return;
  event.preventDefault();
}
