// The table's scripts are joined into one module. This part draws the pieces.

const BOX_NAMES = {
  deck: "Cards", own: "Your deck", index: "Index cards", written: "Written cards", die: "Dice", black: "Black", white: "White",
  page: "Pad", used: "Used pages", whiteboard: "Whiteboard", bat: "Bats", ball: "Ball",
};
const BOX_ORDER = Object.keys(BOX_NAMES);
const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const BAT = `<svg viewBox="0 0 84 132"><path d="M31 74h22l-3 20 2 33q-10 5-20 0l2-33z" fill="#d9a566" stroke="#8a5a26" stroke-width="2"/>
  <ellipse cx="42" cy="43" rx="40" ry="41" fill="#d12a44" stroke="#e9c592" stroke-width="3"/>
  <path d="M15 36a28 28 0 0 1 22-21" fill="none" stroke="#fff5" stroke-width="4" stroke-linecap="round"/></svg>`;

const isSheet = (kind) => kind === "page" || kind === "whiteboard";
const isTokens = (kind) => kind === "black" || kind === "white";
const kindOf = (what) => ({ deck: "cards", own: "cards", index: "cards", written: "cards", used: "page" })[what] ?? what;
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function make(tag, parent, className = "", text = "") {
  const node = Object.assign(document.createElement(tag), { className, textContent: text });
  if (tag === "button") node.type = "button";
  return parent ? parent.appendChild(node) : node;
}

function makeSvg(tag, parent, attributes) {
  const node = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

function drawStroke(svg, { pen, points, text }, { colours, lettering }) {
  const colour = colours[pen] ?? "#9993";
  if (text) {
    const words = makeSvg("text", svg, { x: points[0], y: points[1], fill: colour, "font-size": lettering, "dominant-baseline": "central" });
    return Object.assign(words, { textContent: text });
  }
  const width = { marker: 4, eraser: 24 }[pen] ?? 3;
  return makeSvg("polyline", svg, { points: [...points.slice(0, 2), ...points].join(" "), stroke: colour, "stroke-width": width });
}

function drawCard(art, { face, text = "" }, faces) {
  const picture = faces[face] ?? "";
  art.dataset.face = face.startsWith("back") ? face : face.split(":")[0];
  if (picture.startsWith("<svg")) art.innerHTML = picture;
  else if (picture) Object.assign(make("img", art), { src: picture, alt: "", draggable: false });
  else {
    const longest = Math.min(14, Math.max(...text.split(/\s/).map((word) => word.length)));
    make("span", art, "gkt-writing", text).style.setProperty("--size", clamp(Math.min(78 / Math.sqrt(text.length + 4), 104 / longest), 6, 34));
  }
}

/** The picture of a pile, as a new element. */
function artOf(pile, { faces, view, measures }) {
  const art = make("span", null, "gkt-art");
  art.dataset.kind = pile.kind;
  art.setAttribute("aria-hidden", "true");
  if (pile.kind === "cards") drawCard(art, pile.top, faces);
  else if (pile.kind === "bat") art.innerHTML = BAT;
  else if (pile.kind === "die") {
    const svg = makeSvg("svg", art, { viewBox: "0 0 48 48" });
    if (view.sides > 6) makeSvg("text", svg, { x: 24, y: 33, "font-size": 25, "text-anchor": "middle" }).textContent = pile.number;
    else for (const at of PIPS[pile.number]) makeSvg("circle", svg, { cx: 12 + 12 * (at % 3), cy: 12 + 12 * Math.floor(at / 3), r: 4.4 });
  } else if (isSheet(pile.kind)) {
    const svg = makeSvg("svg", art, { viewBox: `0 0 ${measures.sizes[pile.kind].join(" ")}` });
    for (const stroke of view.ink[pile.sheet] ?? []) drawStroke(svg, stroke, measures);
  }
  return art;
}

/** What a kind of piece looks like while it is still in the box. */
function boxed(what) {
  const face = { deck: "back:deck", own: "back:own", index: "index" }[what] ?? "back:index";
  return { kind: kindOf(what), top: { face }, number: 5, count: 1 };
}

function animate(node, name, event, { width, height }) {
  if (!node || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const art = node.firstChild;
  if (name === "hit") {
    const frames = event.path.map(([x, y]) => ({ left: `${(100 * x) / width}%`, top: `${(100 * y) / height}%` }));
    node.animate(frames, { duration: 1300, easing: "cubic-bezier(.15,.6,.3,1)" });
  } else if (name === "roll") art.animate({ rotate: ["-540deg", "0deg"], scale: [1, 1.35, 1] }, { duration: 520, easing: "ease-out" });
  else if (name === "flip") art.animate({ scale: ["0 1.1", "1 1"] }, { duration: 170, easing: "ease-out" });
  else if (name === "cut") art.animate({ translate: ["0", "70% -8%", "0"] }, { duration: 420, easing: "ease-in-out" });
  else art.animate({ translate: ["0", "-22%", "22%", "-16%", "12%", "0"], rotate: ["0deg", "-9deg", "9deg", "-6deg", "4deg", "0deg"] }, 480);
}
