// Tells the hands at a stage of the keys, the pointer and the tilt.

import { keyName } from "../painting/key_rule.js";
import { placeIn } from "../painting/surface.js";
import { connected } from "./gamepads.js";

const AS_ARROWS = { w: "up", a: "left", s: "down", d: "right" };
const GAME_KEY = /^([a-z0-9]|up|down|left|right|space|enter)$/;

/**
 * It gives the stage's `offerKey`.
 * @param {import("../painting/surface.js").Surface} surface
 * @param {import("./people.js").People} people
 * @param {import("./clock.js").Clock} clock
 */
export function watchHands({ link, el, listen }, people, clock, { declares, shortcut }) {
  const hands = people.first;
  listen(el, "blur", () => people.releaseAll());
  const letGo = (event) => {
    people.release(event.code || keyName(event));
    clock.hurry();
  };
  listen(window, "keyup", letGo, true);

  let finger;
  const follow = (event) => {
    if (!declares("pointer") || (finger !== undefined && event.pointerId !== finger)) return;
    const [box, { size }] = [el.getBoundingClientRect(), link.get("controls")];
    const passed = event.getCoalescedEvents?.() ?? [];
    for (const point of passed.length ? passed : [event]) {
      hands.moveTo(`${placeIn(box, point).map((share, axis) => Math.round(share * size[axis]))}`);
    }
  };
  const lift = (event) => {
    if (event.pointerId !== finger) return;
    finger = undefined;
    hands.release("pointer");
  };
  listen(el, "pointermove", follow);
  listen(el, "pointerdown", (event) => {
    if (event.button || finger !== undefined) return;
    follow(event);
    if (!clock.going || !declares("pointer")) return;
    finger = event.pointerId;
    el.setPointerCapture(finger);
    hands.hold("pointer", "pointer");
  });
  listen(el, "pointerup", lift);
  listen(el, "pointercancel", lift);
  listen(el, "contextmenu", (event) => {
    if (!clock.going) return;
    event.preventDefault();
    event.stopPropagation();
  });

  listen(window, "deviceorientation", ({ beta, gamma }) => {
    if (beta === null || !declares("tilt")) return;
    const turn = ((screen.orientation?.angle ?? 0) * Math.PI) / 180;
    const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    hands.tilt = [gamma * cos + beta * sin, beta * cos - gamma * sin];
  });

  return (event, { inside }) => {
    const key = keyName(event);
    const dealt = people.ownerOf(event.code);
    if (!key || !(dealt || GAME_KEY.test(key) || key === "escape")) return false;
    // On another layout, a person's key may bear a P or an R.
    if (!event.repeat && !(dealt && key.length === 1) && shortcut(key)) return true;
    // A stopped game leaves the arrows to a slider, or to the page.
    if (!inside && !clock.going) return false;
    if (key === "escape" || (event.repeat && !clock.going)) return true;
    const arrow = !declares(key) && AS_ARROWS[key];
    if (dealt) dealt[0].hold(event.code, dealt[1]);
    else if (!people.areSeveral) hands.hold(event.code || key, key, ...(arrow ? [arrow] : []));
    if (!event.repeat) clock.hurry();
    return true;
  };
}

/**
 * A gamepad has no events for its buttons, so they are looked at in each frame while one is plugged in.
 * @param {import("../painting/surface.js").Surface} surface
 * @param {import("./gamepads.js").Gamepads} pads
 */
export function watchGamepads({ listen, atEnd }, pads, { pressed, changed }) {
  let frame = 0;
  const look = () => {
    cancelAnimationFrame(frame);
    pads.pressed().forEach(pressed);
    if (connected().length) frame = requestAnimationFrame(look);
  };
  for (const event of ["gamepadconnected", "gamepaddisconnected"]) {
    listen(window, event, () => {
      changed(event === "gamepaddisconnected");
      look();
    });
  }
  atEnd(() => cancelAnimationFrame(frame));
  pads.pressed(); // A button that is down already was not meant for this game.
  look();
}
