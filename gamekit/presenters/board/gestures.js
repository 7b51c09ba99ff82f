// Dragging on a board: a swipe is an arrow key, a piece is carried to its place, and a thing is aimed.

import { placeIn } from "../painting/surface.js";

const SHORTEST_SWIPE = 28; // CSS pixels
const AIM_LOST_AFTER = 500; // ms

const canBeCarried = (spot) => spot.hasAttribute("aria-pressed");

/** @param {import("../painting/surface.js").Surface} surface */
export function watchSwipes({ link, el, listen }, act) {
  let from;
  listen(el, "pointerdown", (event) => {
    from = link.get("controls").aiming || canBeCarried(event.target) ? null : event;
  });
  listen(window, "pointerup", (event) => {
    if (!from) return;
    const [dx, dy] = [event.clientX - from.clientX, event.clientY - from.clientY];
    const key = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : dy > 0 ? "down" : "up";
    from = null;
    if (Math.hypot(dx, dy) > SHORTEST_SWIPE && link.get("controls").keys?.includes(key)) act("key", { key });
  });
}

/**
 * One aim is on its way at a time, and only the newest waits behind it.
 * @param {import("../painting/surface.js").Surface} surface
 */
export function watchAiming({ link, el, listen }, act) {
  let drag;
  let waiting;
  let sentAt = -Infinity;
  const flush = () => {
    if (!waiting) return;
    link.tell("aim", waiting);
    [waiting, sentAt] = [null, performance.now()];
  };
  const clearWay = () => {
    sentAt = -Infinity;
    flush();
  };
  const point = (event) => {
    const { aiming, turn } = link.get("controls");
    if (drag?.id !== event.pointerId || !aiming) return;
    const [left, top, right, bottom] = aiming;
    const [x, y] = placeIn(el.getBoundingClientRect(), event);
    if (!drag.aiming && (x < left || x > right || y < top || y > bottom)) return;
    // Dragging a thing into the area takes it, as a click on it would.
    if (!drag.aiming && drag.from) act("click", { key: drag.from, again: false });
    drag.aiming = true;
    waiting = { x, y, turn };
    if (performance.now() - sentAt >= AIM_LOST_AFTER) flush();
  };
  link.on("aimed", clearWay);
  listen(el, "pointerdown", (event) => {
    if (event.button || !link.get("controls").aiming) return;
    drag = { id: event.pointerId, from: event.target.dataset.move };
    point(event);
  });
  listen(window, "pointermove", point);
  for (const name of ["pointerup", "pointercancel"]) {
    listen(window, name, () => {
      drag = null;
      clearWay(); // The last place goes at once, so that it is there before whatever is pressed next.
    });
  }
}

/**
 * Carrying is two clicks: one on the piece as it leaves its place, which lights the targets, and one where it lands.
 * @param {import("../painting/surface.js").Surface} surface
 */
export function watchCarrying({ link, el, board, listen }, act) {
  let carried;
  let dropped;
  let wasCarried = false;
  const isHeld = (spot) => spot.getAttribute("aria-pressed") === "true";
  const click = (spot) => act("click", { key: spot.dataset.move, again: false });
  const land = () => {
    if (!dropped || board.dataset.acting === "true") return; // The targets are not there yet.
    const spot = document.elementFromPoint(dropped.clientX, dropped.clientY);
    dropped = null;
    if (spot?.matches("[data-move]") && el.contains(spot) && !isHeld(spot)) click(spot);
  };
  listen(el, "pointerdown", ({ target, button }) => {
    const takes = canBeCarried(target) && !button && !link.get("controls").aiming;
    carried = takes && { spot: target, box: target.getBoundingClientRect(), lifted: false };
  });
  listen(window, "pointermove", (event) => {
    if (!carried || carried.lifted || placeIn(carried.box, event).every((share) => share >= 0 && share <= 1)) return;
    carried.lifted = true;
    if (!isHeld(carried.spot)) click(carried.spot);
  });
  listen(window, "pointerup", (event) => {
    wasCarried = Boolean(carried?.lifted);
    if (wasCarried) dropped = event;
    carried = null;
    land();
  });
  listen(window, "pointercancel", () => {
    carried = null;
  });
  // Letting go where it was taken up is also a click to the browser, which would put the piece down.
  listen(el, "click", (event) => wasCarried && event.detail && event.stopPropagation(), true);
  // A shared value, such as the buttons, may be taken in a moment after an event that was sent behind it.
  link.on("receipt", () => dropped && requestAnimationFrame(land));
}
