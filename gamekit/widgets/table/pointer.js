// Dragging, by mouse, pen or finger. A copy follows the pointer, and the kernel hears of it on release.

const SLOP = 5, HANDFUL = 10, BAT_REACH = 64;

const usualAmount = (what, left) => (what === "deck" || what === "own" ? left : isTokens(what) ? Math.min(HANDFUL, left) : 1);

function follow(down, move, end) {
  const moved = (event) => event.pointerId === down.pointerId && move(event);
  const ended = (event) => {
    if (event.pointerId !== down.pointerId) return;
    removeEventListener("pointermove", moved, true);
    for (const name of ["pointerup", "pointercancel"]) removeEventListener(name, ended, true);
    end(event);
  };
  addEventListener("pointermove", moved, true);
  for (const name of ["pointerup", "pointercancel"]) addEventListener(name, ended, true);
}

function drawLine(table, down, node) {
  const size = table.measures.sizes[table.pile().kind];
  const at = (event) => {
    const box = node.getBoundingClientRect();
    return [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height].map((share, axis) => Math.round(clamp(share, 0, 1) * size[axis]));
  };
  const line = beginLine(table, at(down));
  follow(down, (event) => line.to(at(event)), line.end);
}

/** What a press has hold of: how it looks, and the action for each place that it can be dropped. */
function grasp(table, event, node) {
  const { view } = table, { what, card } = node.dataset;
  if (what) {
    const count = usualAmount(what, view.box[what]);
    return count && { pile: { ...boxed(what), count }, felt: (place) => ({ do: "take", what, count, ...place }) };
  }
  if (card) {
    const from = { hand: view.hand, card }, up = !table.nodes.faceDown.checked && !event.shiftKey;
    return {
      pile: { kind: "cards", count: 1, top: view.held.find((held) => held.card === card) }, whole: true,
      felt: (place) => ({ do: "play", ...from, up, ...place }),
      hand: (to) => to !== view.hand && { do: "give", ...from, to },
    };
  }
  const pile = view.piles.find(({ id }) => id === Number(node.dataset.pile));
  const count = event.shiftKey || event.target.closest(".gkt-count") ? pile.count : 1, from = { pile: pile.id, count };
  return {
    pile: { ...pile, count }, whole: count === pile.count,
    felt: (place) => ({ do: "move", ...from, ...place }),
    hand: (hand) => pile.kind === "cards" && { do: "draw", ...from, hand },
    box: () => ({ do: "box", ...from }),
  };
}

function dropAt(table, held, event, place) {
  const over = document.elementFromPoint(event.clientX, event.clientY);
  if (!table.nodes.root.contains(over)) return {};
  const seat = over.closest("[data-hand]"), box = over.closest(".gkt-box");
  if (seat) return { node: seat, action: held.hand?.(Number(seat.dataset.hand)) };
  if (box) return { node: box, action: held.box?.() };
  if (!over.closest(".gkt-felt")) return {};
  const under = table.under(held.pile, place, held.whole && held.pile.id);
  if (under && under.id === held.pile.id) return {};
  return { node: under && table.nodeOf(under), action: held.felt({ ...place, onto: under?.id ?? null }) };
}

/** While a bat is dragged, it hits any ball that it sweeps into. */
function swinger(table, bat) {
  let last = null, restsUntil = 0;
  return ({ x, y }, time) => {
    const from = last;
    last = { x, y, time };
    if (!from || time < restsUntil) return;
    const [dx, dy] = [x - from.x, y - from.y], length = Math.hypot(dx, dy);
    for (let gone = 0; gone < length; gone += 8) {
      const at = { x: from.x + (dx * gone) / length, y: from.y + (dy * gone) / length };
      const meets = (ball) => ball.kind === "ball" && Math.hypot(ball.x - at.x, ball.y - at.y) < BAT_REACH && (ball.x - at.x) * dx + (ball.y - at.y) * dy > 0;
      if (!table.view.piles.some(meets)) continue;
      restsUntil = time + 900;
      return table.act({ do: "hit", pile: bat.id, ...at, power: clamp((32 * length) / Math.max(8, time - from.time), 8, 100) });
    }
  };
}

function drag(table, down, node, held) {
  const { root, felt } = table.nodes, start = node.getBoundingClientRect();
  const grip = held.pile.id ? [down.clientX - start.x - start.width / 2, down.clientY - start.y - start.height / 2] : [0, 0];
  const swing = held.pile.kind === "bat" && held.pile.id && swinger(table, held.pile);
  const mark = held.whole ? "gkt-lifted" : "gkt-thinned";
  let ghost = null, drop = {};
  const move = (event) => {
    if (!ghost && Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) < SLOP) return;
    if (!ghost) {
      ghost = make("div", root, "gkt-piece gkt-ghost");
      table.dress(ghost, held.pile);
      node.classList.add(mark);
      table.dragging = true;
      table.peek(null);
    }
    const [x, y] = [event.clientX - grip[0], event.clientY - grip[1]], frame = root.getBoundingClientRect(), cloth = felt.getBoundingClientRect();
    const scale = table.measures.width / cloth.width, place = { x: Math.round((x - cloth.x) * scale), y: Math.round((y - cloth.y) * scale) };
    ghost.style.translate = `calc(${x - frame.x}px - 50%) calc(${y - frame.y}px - 50%)`;
    drop.node?.classList.remove("gkt-target");
    drop = dropAt(table, held, event, place);
    if (drop.action) drop.node?.classList.add("gkt-target");
    if (swing) swing(place, event.timeStamp);
  };
  follow(down, move, async (event) => {
    if (!ghost) return;
    setTimeout(() => { table.dragging = false; });
    drop.node?.classList.remove("gkt-target");
    const action = event.type === "pointerup" && drop.action;
    const settle = () => { void node.offsetWidth; ghost.remove(); node.classList.remove(mark); };
    ghost.classList.add("gkt-dropped");
    if (action?.do === "move" && held.whole && !action.onto) {
      table.putDown(held.pile, action);
      return settle();
    }
    if (action) await table.act(action, { still: true });
    settle();
  });
}

function listenToPointer(table) {
  const { root, felt } = table.nodes;
  root.addEventListener("pointerdown", (event) => {
    const node = event.target.closest("[data-pile], [data-card], [data-what]");
    if (event.target === felt) table.select(null);
    if (!node || event.button || !event.isPrimary || table.view.frozen) return;
    const wasSelected = node.classList.contains("gkt-selected");
    if (wasSelected && table.pen) return drawLine(table, event, node);
    if (!node.dataset.what) table.select(node);
    // A finger scrolls the table by a sheet, until the sheet has been tapped.
    if (event.pointerType === "touch" && isSheet(node.dataset.kind) && !wasSelected) return;
    const held = grasp(table, event, node);
    if (held) drag(table, event, node, held);
  });
  root.addEventListener("dblclick", (event) => {
    const verb = { cards: "flip", die: "roll" }[table.pile()?.kind];
    if (verb && event.target.closest("[data-pile]") && !table.view.frozen) table.act({ do: verb, pile: table.pile().id });
  });
  root.addEventListener("pointerover", (event) => event.pointerType === "mouse" && !table.dragging && table.peek(event.target.closest("[data-pile], [data-card]")));
}
