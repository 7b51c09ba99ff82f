// Draws the pieces, and moves them when they are rolled, shuffled or hit.

import { make, makeSvg } from "../../link/dom.js";
import { isSheet, lying, writingSize } from "./pieces.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];
const SHAKEN = ["0", "-22%", "22%", "-16%", "12%", "0"];
const MOTIONS = {
  roll: [{ rotate: ["-540deg", "0deg"], scale: [1, 1.35, 1] }, 520, "ease-out"],
  flip: [{ scale: ["0 1.1", "1 1"] }, 170, "ease-out"],
  cut: [{ translate: ["0", "70% -8%", "0"] }, 420, "ease-in-out"],
  shuffle: [{ translate: SHAKEN, rotate: ["0deg", "-9deg", "9deg", "-6deg", "4deg", "0deg"] }, 480, "linear"],
};

export function strokeOf({ pen, points, text }, { colours, lettering }) {
  const [x, y] = points;
  const ink = colours[pen] ?? "#9993";
  if (text) return makeSvg("text", { x, y, fill: ink, "font-size": lettering, "dominant-baseline": "central" }, text);
  const width = { marker: 4, eraser: 24 }[pen] ?? 3;
  return makeSvg("polyline", { points: [x, y, ...points].join(" "), stroke: ink, "stroke-width": width });
}

function bat() {
  const edge = (stroke, width) => ({ stroke, "stroke-width": width, "stroke-linecap": "round" });
  return [
    makeSvg("path", { d: "M31 74h22l-3 20 2 33q-10 5-20 0l2-33z", fill: "#d9a566", ...edge("#8a5a26", 2) }),
    makeSvg("ellipse", { cx: 42, cy: 43, rx: 40, ry: 41, fill: "#d12a44", ...edge("#e9c592", 3) }),
    makeSvg("path", { d: "M15 36a28 28 0 0 1 22-21", fill: "none", ...edge("#fff5", 4) }),
  ];
}

function die(number, sides) {
  if (sides > 6) return makeSvg("text", { x: 24, y: 33, "font-size": 25, "text-anchor": "middle" }, String(number));
  const pip = (at) => makeSvg("circle", { cx: 12 + 12 * (at % 3), cy: 12 + 12 * Math.floor(at / 3), r: 4.4 });
  return PIPS[number].map(pip);
}

function drawCard(art, { face, text = "" }, picture) {
  art.dataset.face = face.startsWith("back") ? face : face.split(":")[0];
  if (!picture) art.append(make("span", { class: "gkt-writing", style: `--size: ${writingSize(text)}` }, text));
  else if (face.startsWith("own")) art.append(make("img", { src: picture, alt: "", draggable: false }));
  else art.innerHTML = picture; // The toolkit's own SVG. In an img it would lose the page's typeface.
}

/** The picture of a pile, as a new element. */
export function artOf(pile, { faces, view, measures }) {
  const art = make("span", { class: "gkt-art", "data-kind": pile.kind, "aria-hidden": true });
  const draw = (size, shapes) => art.append(makeSvg("svg", { viewBox: `0 0 ${size}` }, shapes));
  const strokes = (view.ink[pile.sheet] ?? []).map((stroke) => strokeOf(stroke, measures));
  if (pile.kind === "cards") drawCard(art, pile.top, faces[pile.top.face]);
  else if (pile.kind === "bat") draw("84 132", bat());
  else if (pile.kind === "die") draw("48 48", die(pile.number, view.sides));
  else if (isSheet(pile.kind)) draw(measures.sizes[pile.kind].join(" "), strokes);
  return art;
}

/** Makes `node` look like the pile. Its picture is drawn again only if it has changed. */
export function dress(node, pile, table) {
  const [width, height] = table.measures.sizes[pile.kind];
  Object.assign(node.dataset, { kind: pile.kind, depth: Math.min(3, Math.ceil((pile.count - 1) / 6)) });
  node.classList.toggle("gkt-sideways", Boolean(pile.sideways));
  node.style.setProperty("--w", width);
  node.style.setProperty("--h", height);
  const { face, text } = pile.top ?? {};
  const { sides, ink } = table.view;
  const look = [face, text, table.faces[face], pile.number, sides, JSON.stringify(ink[pile.sheet])];
  if (!node.firstChild) node.append(make("span"), make("span", { class: "gkt-count" }));
  if (!node.look?.every((part, at) => part === look[at])) node.firstChild.replaceWith(artOf(pile, table));
  node.look = look;
  node.lastChild.hidden = pile.count < 2;
  if (node.lastChild.textContent !== String(pile.count)) node.lastChild.textContent = pile.count;
}

/** An event lists, under the name of each motion, the piles that make it. */
export function animate(event, { nodeOf, measures }) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const path = event.path?.map(([x, y]) => lying({ x, y }, measures));
  for (const id of event.hit ?? []) nodeOf(id)?.animate(path, { duration: 1300, easing: "cubic-bezier(.15,.6,.3,1)" });
  for (const [name, [frames, duration, easing]] of Object.entries(MOTIONS)) {
    for (const id of event[name] ?? []) nodeOf(id)?.firstChild.animate(frames, { duration, easing });
  }
}
