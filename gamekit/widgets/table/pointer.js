// Dragging, by mouse, pen or finger. A copy follows the pointer, and the kernel hears of it on release.

import { make } from "../../link/dom.js";
import { dress } from "./art.js";
import { boxed, clamp, isSheet, pileUnder, strike } from "./pieces.js";
import { beginLine } from "./tools.js";

const SLOP = 5;
const BAT_RESTS = 900;
const PIECES = "[data-pile], [data-card]";

function follow(down, move, end) {
  const over = new AbortController();
  const hear = (event) => {
    if (event.pointerId !== down.pointerId) return;
    if (event.type === "pointermove") return move(event);
    over.abort();
    end(event);
  };
  const options = { capture: true, signal: over.signal };
  for (const name of ["pointermove", "pointerup", "pointercancel"]) addEventListener(name, hear, options);
}

function drawLine(table, down, node) {
  const size = table.measures.sizes[table.pile().kind];
  const at = (event) => {
    const box = node.getBoundingClientRect();
    const shares = [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
    return shares.map((share, axis) => Math.round(clamp(share, 0, 1) * size[axis]));
  };
  const line = beginLine(table, at(down));
  follow(down, (event) => line.to(at(event)), line.end);
}

/** What a press has hold of: how it looks, and the action for each place that it can be dropped. */
function grasp(table, event, { what, card }) {
  const { view } = table;
  if (what) {
    const pile = boxed(what, view.box[what]);
    return pile.count && { pile, felt: (place) => ({ do: "take", what, count: pile.count, ...place }) };
  }
  if (card) {
    const up = !table.nodes.faceDown.checked && !event.shiftKey;
    return {
      pile: { kind: "cards", count: 1, top: table.card() },
      whole: true,
      felt: (place) => ({ do: "play", hand: view.hand, card, up, ...place }),
      hand: (to) => to !== view.hand && { do: "give", hand: view.hand, card, to },
    };
  }
  const pile = table.pile();
  const from = { pile: pile.id, count: event.shiftKey || event.target.closest(".gkt-count") ? pile.count : 1 };
  return {
    pile: { ...pile, count: from.count },
    whole: from.count === pile.count,
    felt: (place) => ({ do: "move", ...from, ...place }),
    hand: (hand) => pile.kind === "cards" && { do: "draw", ...from, hand },
    box: () => ({ do: "box", ...from }),
  };
}

/** The action of a drop here, if it has one, and the element to light up for it. */
function dropAt(table, held, event, place) {
  const over = document.elementFromPoint(event.clientX, event.clientY);
  if (!over || !table.nodes.root.contains(over)) return {};
  const [seat, box] = [over.closest("[data-hand]"), over.closest(".gkt-box")];
  if (seat) return { node: seat, action: held.hand?.(Number(seat.getAttribute("data-hand"))) };
  if (box) return { node: box, action: held.box?.() };
  const under = pileUnder(table.view.piles, held.pile.kind, place, held.whole && held.pile.id);
  if (!over.closest(".gkt-felt") || (under && under.id === held.pile.id)) return {};
  return { node: under && table.nodeOf(under.id), action: held.felt({ ...place, onto: under?.id ?? null }) };
}

/** While a bat is dragged, it hits any ball that it sweeps into. */
function swinger(table, bat) {
  let last;
  let restsUntil = 0;
  return (now) => {
    const hit = last && now.time >= restsUntil && strike(table.view.piles, last, now);
    last = now;
    if (!hit) return;
    restsUntil = now.time + BAT_RESTS;
    table.act({ do: "hit", pile: bat.id, ...hit });
  };
}

function drag(table, down, node, held) {
  const { root, felt } = table.nodes;
  const { x: left, y: top, width, height } = node.getBoundingClientRect();
  const grip = held.pile.id ? [down.clientX - left - width / 2, down.clientY - top - height / 2] : [0, 0];
  const swing = held.pile.kind === "bat" && held.pile.id && swinger(table, held.pile);
  const mark = held.whole ? "gkt-lifted" : "gkt-thinned";
  const ghost = make("div", { class: "gkt-piece gkt-ghost" });
  let drop;
  const move = (event) => {
    if (!drop) {
      if (Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SLOP) return;
      dress(root.appendChild(ghost), held.pile, table);
      node.classList.add(mark);
      table.dragging = true;
      table.peek(null);
    }
    const [x, y] = [event.clientX - grip[0], event.clientY - grip[1]];
    const [frame, cloth] = [root.getBoundingClientRect(), felt.getBoundingClientRect()];
    const scale = table.measures.width / cloth.width;
    const place = { x: Math.round((x - cloth.x) * scale), y: Math.round((y - cloth.y) * scale) };
    ghost.style.translate = `calc(${x - frame.x}px - 50%) calc(${y - frame.y}px - 50%)`;
    drop?.node?.classList.remove("gkt-target");
    drop = dropAt(table, held, event, place);
    if (drop.action) drop.node?.classList.add("gkt-target");
    if (swing) swing({ ...place, time: event.timeStamp });
  };
  follow(down, move, async (event) => {
    if (!drop) return;
    setTimeout(() => Object.assign(table, { dragging: false })); // After the click that ends a drag.
    drop.node?.classList.remove("gkt-target");
    ghost.classList.add("gkt-dropped");
    const action = event.type === "pointerup" && drop.action;
    if (action?.do === "move" && held.whole && !action.onto) table.putDown(held.pile, action);
    else if (action) await table.act(action, { still: true });
    void node.offsetWidth; // It takes its new place while it is hidden, and so does not glide there.
    ghost.remove();
    node.classList.remove(mark);
  });
}

export function listenToPointer(table) {
  const { root, felt } = table.nodes;
  root.addEventListener("pointerdown", (event) => {
    const node = event.target.closest(`${PIECES}, [data-what]`);
    if (event.target === felt) table.select(null);
    if (!node || event.button || !event.isPrimary || table.view.frozen) return;
    const wasSelected = node.classList.contains("gkt-selected");
    if (wasSelected && table.pen) return drawLine(table, event, node);
    if (!node.dataset.what) table.select(node);
    // A finger scrolls the table by a sheet, until the sheet has been tapped.
    if (event.pointerType === "touch" && isSheet(node.dataset.kind) && !wasSelected) return;
    const held = grasp(table, event, node.dataset);
    if (held) drag(table, event, node, held);
  });
  root.addEventListener("dblclick", ({ target }) => {
    const verb = { cards: "flip", die: "roll" }[table.pile()?.kind];
    if (verb && target.closest("[data-pile]") && !table.view.frozen) table.act({ do: verb, pile: table.pile().id });
  });
  root.addEventListener("pointerover", ({ pointerType, target }) => {
    if (pointerType === "mouse" && !table.dragging) table.peek(target.closest(PIECES));
  });
}
