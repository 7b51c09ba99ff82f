// Shows a worker's nodes (see inside/nodes.py). Whatever is not listed here is left out, so nothing
// that a game sends can run a script, load a file or restyle the page.

const words = (text) => new Set(text.trim().split(/\s+/));
const TAGS = words(`div p span b i em strong s code pre blockquote br hr ul ol li h3 h4 h5 h6 a details summary
  table thead tbody tr td th button label input select option textarea output progress`);
const DRAWING = words("svg g rect circle polygon polyline path text");
const ATTRIBUTES = words(`class role title tabindex hidden disabled placeholder start type min max step href
  viewbox width height x y cx cy r rx d points transform opacity fill stroke stroke-width stroke-dasharray
  stroke-linecap stroke-linejoin font-family font-size font-weight text-anchor`);
const OURS = /^(aria-(label|selected|hidden)|data-(act|live|save|open|tone))$/;
const FITS = new Map(
  Object.entries({
    class: /^(gk\w?-[\w-]+ *)*$/,
    type: /^(text|number|range|checkbox)$/,
    href: /^(https?:\/\/|mailto:)/,
    fill: /^(none|#\w+|var\(--gk-\w+\))$/,
    stroke: /^(none|#\w+|var\(--gk-\w+\))$/,
  }),
);
const MOST_NODES = 30_000;

/** The attributes that a node may have, as text. */
export function allowed(given, links) {
  const kept = Object.entries(given).filter(([name, value]) => {
    const known = (ATTRIBUTES.has(name) || OURS.test(name)) && (links || name !== "href");
    return known && value !== false && value !== null && (FITS.get(name)?.test(`${value}`) ?? true);
  });
  const found = new Map(kept.map(([name, value]) => [name === "viewbox" ? "viewBox" : name, `${value}`]));
  return found.has("href") ? found.set("target", "_blank").set("rel", "noopener noreferrer") : found;
}

export const isKnown = (node) => typeof node === "string" || TAGS.has(node?.[0]) || DRAWING.has(node?.[0]);

/** Makes `holder` show these nodes. Elements that stay are kept, and so are the focus and what is being typed. */
export function show(holder, nodes, links, budget = { left: MOST_NODES }) {
  const known = nodes.filter(isKnown);
  for (const [at, node] of known.entries()) {
    if (--budget.left < 0) throw new RangeError("The game has too much to show.");
    const old = holder.childNodes[at];
    const kept = old && isSame(old, node) ? old : create(node);
    if (kept !== old) old ? old.replaceWith(kept) : holder.append(kept);
    if (typeof node !== "string") fill(kept, node, links, budget);
    else if (kept.data !== node) kept.data = node;
  }
  while (holder.childNodes.length > known.length) holder.lastChild.remove();
}

const isSame = (old, node) =>
  typeof node === "string"
    ? old.nodeType === Node.TEXT_NODE
    : old.localName === node[0] && old.getAttribute("data-act") === (node[1]["data-act"] ?? null);

function create(node) {
  if (typeof node === "string") return new Text();
  const [tag] = node;
  return DRAWING.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
}

function fill(element, [tag, given, ...children], links, budget) {
  const wanted = allowed(given, links);
  for (const name of element.getAttributeNames()) {
    if (!wanted.has(name) && name !== "open" && name !== "value") element.removeAttribute(name);
  }
  for (const [name, value] of wanted) if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  show(element, children, links, budget);
  if (element.isBeingSet) return;
  if ("checked" in given) element.checked = Boolean(given.checked);
  const holdsValue = ["input", "select", "option", "textarea", "progress"].includes(tag) && "value" in given;
  if (holdsValue && element.value !== `${given.value}`) element.value = `${given.value}`;
}
