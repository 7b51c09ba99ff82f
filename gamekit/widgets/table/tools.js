// The bar of what can be done with the selected piece, and the keys that do the same.

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const COUNT = Symbol("the box for how many");

/** Each tool is a label, a key, what it does and, for a pen, its name. */
function toolsFor(table) {
  const { view, act } = table, pile = table.pile(), card = table.card(), hand = view.hand;
  if (card) {
    const play = (up) => () => act({ do: "play", hand, card: card.card, up });
    return [
      ["Play face up", "p", play(true)],
      ["Play face down", "f", play(false)],
      card.face === "index" && ["Write", "w", () => writeOnCard(table, card, { hand, card: card.card })],
      ...view.hands.filter((other) => other.id !== hand).map((other) => [`Pass to ${other.name}`, "", () => act({ do: "give", hand, card: card.card, to: other.id })]),
    ];
  }
  if (!pile) return [];
  const does = (verb, details = () => ({})) => () => act({ do: verb, pile: pile.id, ...details() });
  const some = () => ({ count: table.howMany() }), several = pile.count > 1;
  const pen = (name) => [name === "marker" || name === "eraser" ? name[0].toUpperCase() + name.slice(1) : `Draw in ${name}`, name[0], () => table.takePen(table.pen === name ? null : name), name];
  const under = table.under(pile, table.placeOf(pile), pile.id);
  const own = {
    cards: () => [
      ["Flip", "f", does("flip")],
      pile.top.face === "index" && ["Write", "w", () => writeOnCard(table, pile.top, { pile: pile.id })],
      several && ["Shuffle", "s", does("shuffle")],
      several && ["Cut", "c", does("cut")],
      several && COUNT,
      several && ["Deal", "d", does("deal", some)],
      ["To hand", "h", does("draw", () => ({ hand, count: several ? table.howMany() : 1 }))],
      several && ["Take off", "t", does("move", some)],
      several && ["Flip all", "a", does("flip", () => ({ count: pile.count }))],
      several && ["Spread", "o", does("spread")],
      view.piles.some((other) => other !== pile && other.top) && ["Gather", "g", does("gather")],
      ["Turn", "q", does("turn")],
    ],
    tokens: () => (several ? [COUNT, ["Take a handful", "t", does("move", some)]] : []),
    die: () => [["Roll", "r", does("roll")], ["Roll all", "a", does("roll", () => ({ all: true }))], COUNT, ["Turn to that face", "t", does("set", some)]],
    bat: () => [["Tap the ball", "t", does("hit", () => ({ power: 18 }))], ["Smash the ball", "s", does("hit", () => ({ power: 90 }))]],
    ball: () => [],
    page: () => [...table.measures.pens.page.map(pen), ["Write words", "w", () => letter(table, pile)]],
    whiteboard: () => [pen("marker"), pen("eraser"), ["Write words", "w", () => letter(table, pile)], ["Wipe clean", "", does("erase")]],
  }[isTokens(pile.kind) ? "tokens" : pile.kind]();
  const stack = under && ["Stack", "Enter", does("move", () => ({ ...table.placeOf(pile), onto: under.id }))];
  return [...own, stack, ["Put away", "Delete", does("box")]];
}

function hintFor(table) {
  const pile = table.pile();
  if (table.view.frozen) return "Time is up: this table is frozen as it stands.";
  if (table.words) return "Click where the words go, or use the arrows and Space.";
  if (table.pen) return "Drag to draw, or use the arrows and Space. Esc puts the pen down.";
  if (pile?.kind === "bat") return "Swing the bat into the ball.";
  if (pile || table.card()) return "";
  return table.view.piles.length ? "Drag a piece, or select it. A pile’s number drags all of it." : "Click or drag a piece out of the box.";
}

function showTools(table) {
  const { bar, count } = table.nodes;
  if (bar.querySelector("form")) return;
  const tools = table.view.frozen ? [] : toolsFor(table).filter(Boolean), hint = hintFor(table);
  table.tools = tools.filter((tool) => tool !== COUNT);
  const shape = JSON.stringify([tools.map((tool) => tool[0]), table.pen, hint]);
  if (shape === bar.dataset.shape) return;
  const hadFocus = bar.contains(document.activeElement);
  bar.dataset.shape = shape;
  bar.replaceChildren();
  for (const tool of tools) {
    if (tool === COUNT) { bar.append(count); continue; }
    const [label, key, , pen] = tool, button = make("button", bar, "gk-button", label);
    button.onclick = () => table.tools.find(([name]) => name === label)?.[2]();
    if (key) { button.title = `Key: ${key.length > 1 ? key : key.toUpperCase()}`; button.setAttribute("aria-keyshortcuts", key); }
    if (pen) { button.setAttribute("aria-pressed", table.pen === pen); button.style.setProperty("--pen", table.measures.colours[pen] ?? "#bbb"); }
  }
  if (hint) make("span", bar, "gkt-hint", hint);
  if (hadFocus && !bar.contains(document.activeElement)) table.focusSelected();
}

/** Ask for text in the bar. It stays there until `save` has succeeded. */
function askFor(table, label, text, most, save) {
  const { bar } = table.nodes;
  bar.replaceChildren();
  bar.dataset.shape = "";
  const form = make("form", bar), input = Object.assign(make("input", form), { type: "text", value: text, maxLength: most, placeholder: label });
  input.setAttribute("aria-label", label);
  const close = () => { form.remove(); showTools(table); table.focusSelected(); };
  make("button", form, "gk-button gk-primary", "Write it").type = "submit";
  make("button", form, "gk-button", "Cancel").onclick = close;
  form.onkeydown = (event) => { if (event.key === "Escape") close(); };
  form.onsubmit = async (event) => { event.preventDefault(); if (await save(input.value)) close(); };
  input.focus({ preventScroll: true });
}

function writeOnCard(table, card, place) {
  askFor(table, "What the card says", card.text, table.measures.writing, (text) => table.act({ do: "write", ...place, text }));
}

function letter(table, pile) {
  const pens = table.measures.pens[pile.kind], pen = pens.includes(table.pen) ? table.pen : pens[0];
  askFor(table, "Words to write", "", 60, (text) => { table.takePen(pen, text.trim()); return true; });
}

/** A line on the selected sheet, shown as it is drawn and sent when it ends. */
function beginLine(table, start) {
  const pile = table.pile(), { pen, words } = table, points = [...start];
  const drawn = drawStroke(table.nodeOf(pile).querySelector("svg"), { pen, points, text: words }, table.measures);
  return {
    to([x, y]) {
      if (words || points.length >= 4000 || Math.hypot(x - points.at(-2), y - points.at(-1)) < 3) return;
      points.push(x, y);
      drawn.setAttribute("points", points.join(" "));
    },
    async end() {
      if (words) table.takePen(null);
      await table.act({ do: pen === "eraser" ? "erase" : "stroke", pile: pile.id, pen, points, text: words ?? "" });
      drawn.remove();
    },
  };
}

function steerPen(table, event) {
  const pile = table.pile(), size = table.measures.sizes[pile.kind], step = STEPS[event.key] ?? [0, 0];
  table.nib = (table.nib ?? [30, 30]).map((at, axis) => clamp(at + step[axis] * (event.shiftKey ? 40 : 10), 0, size[axis]));
  table.line?.to(table.nib);
  if (event.key === " ") {
    const wasDown = table.line;
    table.line ??= beginLine(table, table.nib);
    if (wasDown || table.words) { const { end } = table.line; table.line = null; end(); }
  }
  table.draw();
}

function listenToKeys(table) {
  table.nodes.root.addEventListener("keydown", (event) => {
    if (event.key === "Tab" || event.altKey) return;
    event.stopPropagation();
    if (event.target.matches("input") || table.view.frozen) return;
    const pile = table.pile(), onPiece = event.target.matches(".gkt-piece"), key = event.key.length > 1 ? event.key : event.key.toLowerCase();
    const tool = table.tools.find((found) => found[1] === (key === "Backspace" ? "Delete" : key));
    if (event.ctrlKey || event.metaKey) {
      if (key !== "z") return;
      table.act({ do: "undo" });
    } else if (key === "Escape") table.pen ? table.takePen(null) : table.select(null);
    else if (table.pen && onPiece && (key in STEPS || key === " ")) steerPen(table, event);
    else if (pile && onPiece && key in STEPS) table.nudge(pile, STEPS[key].map((way) => way * (event.shiftKey ? 60 : 12)));
    else if (/^[1-9]$/.test(key)) table.nodes.count.value = key;
    else if (tool && (key !== "Enter" || onPiece)) event.repeat || tool[2]();
    else return;
    event.preventDefault();
  });
}
