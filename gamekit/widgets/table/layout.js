// The table's elements: built once, and then kept in step with its view and selection.

import { button, make } from "../../link/dom.js";
import { artOf, dress } from "./art.js";
import { boxed, isSheet, isTokens, lying } from "./pieces.js";

const BOX_NAMES = {
  deck: "Cards",
  own: "Your deck",
  index: "Index cards",
  written: "Written cards",
  die: "Dice",
  black: "Black",
  white: "White",
  page: "Pad",
  used: "Used pages",
  whiteboard: "Whiteboard",
  bat: "Bats",
  ball: "Ball",
};

export function build(table) {
  const part = (name, ...children) => make("div", { class: `gkt-${name}` }, ...children);
  const group = (name, label, more) =>
    make("div", { class: `gkt-${name}`, role: "group", "aria-label": label, ...more });
  const does = (text, verb) =>
    button(text, () => table.act({ do: verb, hand: table.view.hand }), { class: "gk-button" });
  const { width, height } = table.measures;
  const felt = group("felt", "The table", { tabindex: -1, style: `aspect-ratio: ${width / height}` });
  const [box, bar, peek] = [group("box", "The box"), group("bar", "Actions"), part("peek")];
  const [held, seats] = [group("held", "Your private hand"), group("seats", "Hands")];
  const status = make("p", { class: "gkt-status", role: "status" });
  const count = make("input", {
    type: "number",
    min: 1,
    max: 999,
    value: 1,
    title: "How many",
    "aria-label": "How many",
  });
  const [faceDown, dropHand] = [make("input", { type: "checkbox" }), does("Remove this hand", "drop_hand")];
  const onHand = [does("Sort", "sort"), does("Lay down", "lay"), does("Add a hand", "add_hand"), dropHand];
  const options = part("options", make("label", {}, faceDown, "Drag face down"), onHand);
  const fit = () => zoom.setAttribute("aria-pressed", root.classList.toggle("gkt-fitted"));
  const zoom = button("Whole table", fit, { class: "gk-button gkt-zoom" });
  const stage = part("stage", part("scroll", felt), peek, status);
  const rail = part("rail", bar, part("foot", zoom, does("Undo", "undo")));
  const root = make("div", { class: "gkt" }, box, stage, rail, part("hands", held, part("side", seats, options)));
  return { root, box, felt, peek, bar, held, seats, dropHand, faceDown, count, status };
}

/** Keep one button in `parent` for each item, so that focus and glides outlast a redraw. */
function keep(parent, name, className, items, keyOf, update) {
  const old = new Map([...parent.children].map((node) => [node.dataset[name], node]));
  items.forEach((item, at) => {
    const key = String(keyOf(item));
    const node = old.get(key) ?? parent.appendChild(button("", null, { class: className, [`data-${name}`]: key }));
    old.delete(key);
    update(node, item, at);
  });
  for (const node of old.values()) node.remove();
}

const byId = ({ id }) => id;
const byCard = ({ card }) => card;

function putAt(node, at) {
  const there = node.parentElement.children[at];
  if (there !== node) there.before(node);
}

function choose(node, chosen, words) {
  node.classList.toggle("gkt-selected", chosen);
  Object.assign(node, { ariaPressed: chosen, ariaLabel: words });
}

export function layOut(table) {
  const { view, selected, measures, nodes, nib } = table;
  nodes.root.classList.toggle("gkt-frozen", view.frozen);
  keep(nodes.felt, "pile", "gkt-piece", view.piles, byId, (node, pile, at) => {
    const [place, chosen] = [table.placeOf(pile), String(pile.id) === selected.pile];
    dress(node, pile, table);
    choose(node, chosen, pile.words);
    node.setAttribute("aria-description", `${place.x} across, ${place.y} down. Arrow keys move it.`);
    node.classList.toggle("gkt-inking", chosen && Boolean(table.pen));
    node.classList.toggle("gkt-nib", chosen && Boolean(nib));
    if (chosen && nib) for (const axis of [0, 1]) node.style.setProperty(["--x", "--y"][axis], nib[axis]);
    Object.assign(node.style, lying(place, measures), { zIndex: at + (isSheet(pile.kind) ? 1 : 2000) });
  });
  keep(nodes.held, "card", "gkt-piece", view.held, byCard, (node, top, at) => {
    dress(node, { kind: "cards", count: 1, top }, table);
    choose(node, top.card === selected.card, `In your hand: ${top.words}`);
    putAt(node, at);
  });
  const inBox = Object.keys(BOX_NAMES).filter((what) => what in view.box);
  keep(nodes.box, "what", "gkt-boxed", inBox, String, (node, what, at) => {
    const [name, left] = [BOX_NAMES[what], view.box[what]];
    const icon = () => make("span", { class: "gkt-icon" }, artOf(boxed(what, 1), { view, measures, faces: {} }));
    if (!node.firstChild) node.append(icon(), make("span", {}, name), make("b"));
    putAt(node, at);
    node.lastChild.textContent = left;
    Object.assign(node, { ariaDisabled: !left, ariaLabel: `Take from the box: ${name}, ${left} left` });
    node.onclick = () => {
      // Another handful joins the last one.
      const onto = isTokens(what) && table.pile()?.kind === what ? table.pile().id : null;
      if (!table.dragging) table.act({ do: "take", what, count: boxed(what, left).count || 1, onto });
    };
  });
  keep(nodes.seats, "hand", "gkt-seat", view.hands, byId, (node, { id, name, count, mine }) => {
    node.replaceChildren(make("bdi", {}, name), make("b", {}, String(count)));
    Object.assign(node, { ariaLabel: `${name}: ${count} in hand`, ariaPressed: mine ? id === view.hand : null });
    node.tabIndex = mine ? 0 : -1;
    node.onclick = () => mine && table.ask("look", { hand: id });
  });
  nodes.held.dataset.hand = view.hand;
  nodes.dropHand.hidden = view.hands.filter(({ mine }) => mine).length < 2;
}
