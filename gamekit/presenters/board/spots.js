// A real button over each clickable thing, for pointer, keys and screen readers.

import { make } from "../../link/dom.js";

export const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const DOUBLE_CLICK = 350; // ms
const LONG_PRESS = 450;

/** @returns {[number, number]} */
export function middle(node) {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** The node nearest to a place. With a step, only those that lie that way count. */
export function nearest(nodes, [x, y], [right, down] = [0, 0]) {
  let best;
  let least = Infinity;
  for (const node of nodes) {
    const [dx, dy] = middle(node).map((value, axis) => value - [x, y][axis]);
    if ((right || down) && dx * right + dy * down < 4) continue;
    const cost = Math.hypot(dx, dy) + 2 * Math.abs(dx * down - dy * right);
    if (cost < least) [best, least] = [node, cost];
  }
  return best;
}

/**
 * A move with no place in the picture goes in `listed`.
 * @param {import("../painting/surface.js").Surface} surface
 */
export function keepSpots({ link, el, focus }, listed, act) {
  const buttons = new Map();
  const previews = () => link.get("controls").previews;
  /** @type {string | null} */
  let looking = null;
  let lastClick = { time: -Infinity, x: 0, y: 0 };
  const look = (key) => {
    if (key === looking || !previews()) return;
    looking = key;
    link.tell("look", { key });
  };

  function spot(key, kind) {
    let touchedAt = 0;
    const hover = (event) => (event.pointerType === "touch" || event.movementX || event.movementY) && look(key);
    const leave = () => looking === key && look(null);
    return make("button", {
      class: kind,
      "data-move": key,
      onclick({ detail, timeStamp: time, clientX: x, clientY: y }) {
        const again =
          detail > 1 && time - lastClick.time < DOUBLE_CLICK && Math.hypot(x - lastClick.x, y - lastClick.y) < 6;
        lastClick = { time, x, y };
        looking = null;
        if (!(touchedAt && time - touchedAt > LONG_PRESS)) act("click", { key, again });
        touchedAt = 0;
        if (detail) focus();
      },
      // A finger can't hover, so holding it down previews, and letting go then plays nothing.
      onpointerdown(event) {
        touchedAt = event.pointerType === "touch" && previews() ? event.timeStamp : 0;
      },
      oncontextmenu: (event) => touchedAt && event.preventDefault(),
      onpointermove: hover,
      onpointerover: hover,
      onpointerleave: leave,
      onblur: leave,
      onfocus: ({ target }) => target.matches(":focus-visible") && look(key),
    });
  }

  function show(specs = []) {
    const wanted = new Map(specs.map((spec) => [`${spec.key}|${!spec.box}`, spec]));
    for (const [id, button] of buttons) if (!wanted.has(id) && buttons.delete(id)) button.remove();
    const counts = new Map();
    for (const [id, { key, label, box, marked, picked }] of wanted) {
      if (!buttons.has(id)) buttons.set(id, spot(key, box ? "gk-spot" : "gk-button"));
      const [button, parent] = [buttons.get(id), box ? el : listed];
      const index = counts.get(parent) ?? 0;
      counts.set(parent, index + 1);
      if (parent.children[index] !== button) parent.insertBefore(button, parent.children[index]);
      button.classList.toggle("gk-marked", marked);
      if (picked === null) button.removeAttribute("aria-pressed");
      else button.setAttribute("aria-pressed", picked);
      if (box) {
        button.setAttribute("aria-label", label);
        for (const [at, side] of ["left", "top", "width", "height"].entries()) button.style[side] = `${box[at]}%`;
      } else button.textContent = label;
    }
    listed.hidden = !listed.children.length;
  }
  return { show, all: () => [...buttons.values()] };
}
