// Lays the table out from the kernel's view of it, and sends the kernel each action.

const PATIENCE = 15_000;

function build(el) {
  const root = make("div", el, "gkt"), box = make("div", root, "gkt-box"), stage = make("div", root, "gkt-stage");
  const felt = make("div", make("div", stage, "gkt-scroll"), "gkt-felt"), peek = make("div", stage, "gkt-peek");
  const rail = make("div", root, "gkt-rail"), bar = make("div", rail, "gkt-bar"), hands = make("div", root, "gkt-hands");
  const held = make("div", hands, "gkt-held"), side = make("div", hands, "gkt-side");
  const seats = make("div", side, "gkt-seats"), options = make("div", side, "gkt-options"), foot = make("div", rail, "gkt-foot");
  const label = make("label", options), faceDown = Object.assign(make("input", label), { type: "checkbox" });
  label.append("Drag face down");
  const count = Object.assign(make("input", null), { type: "number", min: 1, max: 999, value: 1, title: "How many" });
  const status = make("p", stage, "gkt-status");
  status.setAttribute("role", "status");
  count.setAttribute("aria-label", "How many");
  for (const [node, name] of [[box, "The box"], [felt, "The table"], [bar, "Actions"], [held, "Your private hand"], [seats, "Hands"]]) {
    node.setAttribute("role", "group");
    node.setAttribute("aria-label", name);
  }
  felt.tabIndex = -1;
  return { root, box, felt, peek, bar, held, seats, options, foot, faceDown, count, status };
}

/** Keep one child of `parent` for each item, so that focus and glides outlast a redraw. */
function keep(parent, items, name, keyOf, className, update) {
  const old = new Map([...parent.querySelectorAll(`:scope > [data-${name}]`)].map((node) => [node.dataset[name], node]));
  items.forEach((item, at) => {
    const key = String(keyOf(item)), node = old.get(key) ?? make("button", parent, className);
    old.delete(key);
    node.dataset[name] = key;
    update(node, item, at);
  });
  for (const node of old.values()) node.remove();
}

class TableView {
  view = { piles: [], hands: [], held: [], box: {}, ink: {} };
  faces = {};
  tools = [];
  selected = {};
  pen = null;
  placed = new Map(); // Where pieces have been put, until the kernel agrees.
  waiting = new Map();

  constructor(model, el) {
    Object.assign(this, { model, measures: model.get("measures"), nodes: build(el) });
    const { root, options, foot } = this.nodes, onHand = (verb) => () => this.act({ do: verb, hand: this.view.hand });
    const add = (parent, text, onclick) => Object.assign(make("button", parent, "gk-button", text), { onclick });
    add(options, "Sort", onHand("sort"));
    add(options, "Lay down", onHand("lay"));
    add(options, "Add a hand", onHand("add_hand"));
    this.nodes.dropHand = add(options, "Remove this hand", onHand("drop_hand"));
    const zoom = add(foot, "Whole table", () => zoom.setAttribute("aria-pressed", root.classList.toggle("gkt-fitted")));
    zoom.classList.add("gkt-zoom");
    add(foot, "Undo", () => this.act({ do: "undo" }));
    root.addEventListener("focusin", (event) => event.target.matches(".gkt-piece") && this.select(event.target));
    listenToPointer(this);
    listenToKeys(this);
  }

  pile = () => this.view.piles.find(({ id }) => String(id) === this.selected.pile);
  card = () => this.view.held.find(({ card }) => card === this.selected.card);
  nodeOf = (pile) => this.nodes.felt.querySelector(`[data-pile="${pile.id}"]`);
  placeOf = (pile) => this.placed.get(pile.id) ?? { x: pile.x, y: pile.y };
  howMany = () => Number(this.nodes.count.value);

  /** The pile that this one would stack on, if it were dropped there. */
  under({ kind }, { x, y }, except) {
    const reach = kind === "cards" ? 40 : isTokens(kind) ? 28 : 0;
    return this.view.piles.findLast((other) => other.kind === kind && other.id !== except && Math.hypot(other.x - x, other.y - y) < reach);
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

  takePen(pen, words = null) {
    const line = this.line;
    Object.assign(this, { pen, words, line: null, nib: null });
    line?.end();
    this.draw();
  }

  /** Show a card with small print at a size that can be read. */
  peek(node) {
    const { peek, felt } = this.nodes, { pile, card } = node?.dataset ?? {};
    const top = this.view.piles.find(({ id }) => String(id) === pile)?.top ?? this.view.held.find((held) => held.card === card);
    const shown = top && (top.face.startsWith("own") || top.text?.length > 16);
    peek.replaceChildren(...(shown ? [artOf({ kind: "cards", top }, this)] : []));
    const stage = felt.parentElement.getBoundingClientRect();
    if (shown) peek.classList.toggle("gkt-left", node.getBoundingClientRect().x > stage.x + stage.width / 2);
  }

  nudge(pile, [dx, dy]) {
    if (this.nudged?.pile.id !== pile.id) this.flush();
    const { x, y } = this.placeOf(pile), { width, height } = this.measures;
    clearTimeout(this.nudged?.timer);
    this.nudged = { pile, timer: setTimeout(() => this.flush(), 400) };
    this.placed.set(pile.id, { x: clamp(x + dx, 0, width), y: clamp(y + dy, 0, height) });
    this.draw();
    this.nodeOf(pile).scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  flush() {
    const { pile, timer } = this.nudged ?? {};
    this.nudged = null;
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

  /** Resolves, once the kernel has answered, to whether the action was taken. */
  act = (action, options = {}) => {
    this.flush();
    return new Promise((resolve) => {
      const ticket = String(Math.random());
      const silent = () => this.receive({ ticket, error: "Not saved: the server is not answering. Try again, or reload." });
      this.waiting.set(ticket, { resolve, timer: setTimeout(silent, PATIENCE), ...options });
      this.nodes.root.dataset.busy = true;
      try { this.model.send({ ...action, ticket }); } catch { silent(); }
    });
  };

  receive = ({ view = {}, faces = {}, ticket, error, focus }) => {
    const { root, status } = this.nodes, asked = this.waiting.get(ticket);
    const hadFocus = root.contains(document.activeElement), known = "event" in this.view && this.view.event?.at;
    Object.assign(this.view, view);
    Object.assign(this.faces, faces);
    this.waiting.delete(ticket);
    if (asked && focus && !asked.keepSelection && !this.dragging) {
      this.takePen(null);
      this.selected = { pile: String(focus) };
    }
    if (!this.pile() || this.view.frozen) this.pen = this.words = this.line = null;
    this.draw();
    if (view.piles || view.held) this.peek(root.querySelector(".gkt-selected:hover"));
    if (error || asked || "said" in view) {
      status.textContent = error ?? this.view.said;
      status.dataset.tone = error ? "bad" : "";
    }
    if (view.event && known !== false && known !== view.event.at) {
      for (const name of ["hit", "roll", "flip", "cut", "shuffle"]) for (const id of view.event[name] ?? []) animate(this.nodeOf({ id }), name, view.event, this.measures);
    }
    const onPiece = document.activeElement?.matches(".gkt-piece, .gkt-boxed");
    if (hadFocus && (!root.contains(document.activeElement) || (asked && focus && !asked.keepSelection && onPiece))) this.focusSelected();
    if (asked && focus && !asked.still && !asked.keepSelection) this.reveal();
    root.dataset.busy = this.waiting.size > 0;
    clearTimeout(asked?.timer);
    asked?.resolve(!error);
  };

  /** On a phone, scroll the table, and not the page, to the selected piece. */
  reveal() {
    const node = this.pile() && this.nodeOf(this.pile()), frame = this.nodes.felt.parentElement;
    if (node && Math.abs(node.offsetLeft - frame.scrollLeft - frame.clientWidth / 2) > frame.clientWidth / 2 - 30) frame.scrollLeft = node.offsetLeft - frame.clientWidth / 2;
  }

  dress(node, pile) {
    const [width, height] = this.measures.sizes[pile.kind];
    node.dataset.kind = pile.kind;
    node.dataset.depth = Math.min(3, Math.ceil((pile.count - 1) / 6));
    node.classList.toggle("gkt-sideways", Boolean(pile.sideways));
    node.style.setProperty("--w", width);
    node.style.setProperty("--h", height);
    const look = [pile.top?.face, pile.top?.text, this.faces[pile.top?.face], pile.number, this.view.sides, JSON.stringify(this.view.ink[pile.sheet])];
    if (!node.firstChild) node.append(make("span"), make("span", null, "gkt-count"));
    if (!node.look?.every((part, at) => part === look[at])) node.firstChild.replaceWith(artOf(pile, this));
    node.look = look;
    node.lastChild.hidden = pile.count < 2;
    if (node.lastChild.textContent !== String(pile.count)) node.lastChild.textContent = pile.count;
  }

  draw() {
    const { view, selected, measures, nodes } = this;
    const choose = (node, chosen, words) => {
      node.classList.toggle("gkt-selected", chosen);
      node.setAttribute("aria-pressed", chosen);
      node.setAttribute("aria-label", words);
    };
    nodes.root.classList.toggle("gkt-frozen", Boolean(view.frozen));
    keep(nodes.felt, view.piles, "pile", (pile) => pile.id, "gkt-piece", (node, pile, at) => {
      const { x, y } = this.placeOf(pile), chosen = String(pile.id) === selected.pile;
      this.dress(node, pile);
      choose(node, chosen, pile.words);
      node.setAttribute("aria-description", `${x} across, ${y} down. Arrow keys move it.`);
      node.classList.toggle("gkt-inking", chosen && Boolean(this.pen));
      node.classList.toggle("gkt-nib", chosen && Boolean(this.nib));
      if (chosen && this.nib) ["--x", "--y"].forEach((name, axis) => node.style.setProperty(name, this.nib[axis]));
      Object.assign(node.style, { left: `${(100 * x) / measures.width}%`, top: `${(100 * y) / measures.height}%`, zIndex: at + (isSheet(pile.kind) ? 1 : 2000) });
    });
    keep(nodes.held, view.held, "card", (held) => held.card, "gkt-piece", (node, held, at) => {
      this.dress(node, { kind: "cards", count: 1, top: held });
      choose(node, held.card === selected.card, `In your hand: ${held.words}`);
      if (nodes.held.children[at] !== node) nodes.held.insertBefore(node, nodes.held.children[at]);
    });
    nodes.held.dataset.hand = view.hand;
    this.drawBox();
    keep(nodes.seats, view.hands, "hand", (hand) => hand.id, "gkt-seat", (node, hand) => {
      node.replaceChildren(make("bdi", null, "", hand.name), make("b", null, "", hand.count));
      node.setAttribute("aria-label", `${hand.name}: ${hand.count} in hand`);
      if (hand.mine) node.setAttribute("aria-pressed", hand.id === view.hand);
      node.tabIndex = hand.mine ? 0 : -1;
      node.onclick = () => hand.mine && this.act({ do: "look", hand: hand.id });
    });
    nodes.dropHand.hidden = view.hands.filter((hand) => hand.mine).length < 2;
    showTools(this);
  }

  drawBox() {
    const { box } = this.view;
    keep(this.nodes.box, BOX_ORDER.filter((what) => what in box), "what", String, "gkt-boxed", (node, what, at) => {
      if (!node.firstChild) node.append(make("span", null, "gkt-icon"), make("span", null, "", BOX_NAMES[what]), make("b"));
      if (node.firstChild.childElementCount === 0) node.firstChild.append(artOf(boxed(what), { ...this, faces: {} }));
      if (node.parentElement.children[at] !== node) node.parentElement.insertBefore(node, node.parentElement.children[at]);
      node.lastChild.textContent = box[what];
      node.setAttribute("aria-disabled", !box[what]);
      node.setAttribute("aria-label", `Take from the box: ${BOX_NAMES[what]}, ${box[what]} left`);
      node.onclick = () => {
        // Another handful joins the last one.
        const onto = isTokens(what) && this.pile()?.kind === what ? this.pile().id : null;
        if (!this.dragging) this.act({ do: "take", what, count: usualAmount(what, box[what]), onto });
      };
    });
  }
}

export default {
  render({ model, el }) {
    const table = new TableView(model, el), { root, felt } = table.nodes;
    const resized = new ResizeObserver(() => requestAnimationFrame(() => root.style.setProperty("--u", `${felt.clientWidth / table.measures.width}px`)));
    felt.style.aspectRatio = table.measures.width / table.measures.height;
    resized.observe(felt);
    model.on("msg:custom", table.receive);
    table.act({ do: "look" });
    return () => { resized.disconnect(); model.off("msg:custom", table.receive); };
  },
};
