// A stage's keys, pointer, tilt and touch pad, read a tick at a time in the code of core/tape.py.

const AS_ARROWS = { w: "up", a: "left", s: "down", d: "right" };
const KEY_FACES = { up: "↑", down: "↓", left: "←", right: "→", space: "Space", enter: "Enter", pointer: byTouch() ? "Finger" : "Pointer", tilt: "Tilt" };
const GAME_KEY = /^([a-z0-9]|up|down|left|right|space|enter)$/;
const LONGEST_STROKE = 256;

class Hands {
  down = new Map(); // what is holding (a key's code, a finger) → the keys that it holds
  pressed = new Set();
  pointer = null;
  stroke = [];
  tilt = null;
  level = null;

  hold(holder, ...keys) {
    if (this.down.has(holder)) return;
    this.down.set(holder, keys);
    for (const key of keys) this.pressed.add(key);
  }

  release(holder) { this.down.delete(holder); }

  moveTo(place) {
    if (place === this.pointer) return;
    this.pointer = place;
    if (this.stroke.push(place) > LONGEST_STROKE) this.stroke = this.stroke.filter((_, at) => at % 2 === 0);
  }

  // What happened while the game was stopped is no part of it.
  begin() {
    this.pressed.clear();
    this.stroke = [];
    this.level = null;
  }

  read() {
    const words = [...new Set([...this.down.values(), [...this.pressed]].flat())];
    for (const key of this.pressed) words.push(`+${key}`);
    if (this.pointer) words.push(`@${this.pointer}`);
    for (const place of this.stroke) words.push(`~${place}`);
    if (this.tilt) {
      this.level ??= this.tilt;
      const turned = (angle, axis) => Math.round(((angle - this.level[axis] + 540) % 360) - 180);
      words.push(`/${this.tilt.map(turned)}`);
    }
    this.pressed.clear();
    this.stroke = [];
    return words.join(" ");
  }
}

function watchHands(bridge, hands, stage) {
  const { el, listen } = bridge;
  bridge.hasKeys = () => true;
  bridge.offerKey = (event, inside) => {
    const key = keyName(event);
    if (!key || !(GAME_KEY.test(key) || key === "escape")) return false;
    if (!event.repeat && stage.shortcut(key)) return true;
    // A stopped game leaves the arrows to a slider, or to the page.
    if (!inside && !stage.isGoing()) return false;
    if (key === "escape" || (event.repeat && !stage.isGoing())) return true;
    const arrow = !stage.declares(key) && AS_ARROWS[key];
    hands.hold(event.code || key, key, ...(arrow ? [arrow] : []));
    if (!event.repeat) stage.hurry();
    return true;
  };
  listen(window, "keyup", (event) => { hands.release(event.code || keyName(event)); stage.hurry(); }, true);
  listen(el, "blur", () => hands.down.clear());

  let finger = null;
  const follow = (event) => {
    if (!stage.declares("pointer") || (finger !== null && event.pointerId !== finger)) return;
    const box = el.getBoundingClientRect(), [width, height] = stage.size();
    const passed = event.getCoalescedEvents?.() ?? [];
    for (const { clientX, clientY } of passed.length ? passed : [event]) {
      hands.moveTo(`${Math.round((clientX - box.x) / box.width * width)},${Math.round((clientY - box.y) / box.height * height)}`);
    }
  };
  listen(el, "pointermove", follow);
  listen(el, "pointerdown", (event) => {
    if (event.button || finger !== null) return;
    follow(event);
    if (!stage.isGoing() || !stage.declares("pointer")) return;
    el.setPointerCapture(finger = event.pointerId);
    hands.hold("pointer", "pointer");
  });
  for (const name of ["pointerup", "pointercancel"]) {
    listen(el, name, (event) => { if (event.pointerId === finger) { finger = null; hands.release("pointer"); } });
  }
  listen(el, "contextmenu", (event) => { if (stage.isGoing()) { event.preventDefault(); event.stopPropagation(); } });

  listen(window, "deviceorientation", ({ beta, gamma }) => {
    if (beta === null || !stage.declares("tilt")) return;
    const turn = (screen.orientation?.angle ?? 0) * Math.PI / 180, [cos, sin] = [Math.cos(turn), Math.sin(turn)];
    hands.tilt = [gamma * cos + beta * sin, beta * cos - gamma * sin];
  });
}

function fillPad(pad, controls, hands) {
  pad.replaceChildren();
  const [arrows, others] = ["gk-pad-arrows", "gk-pad-others"].map((className) => make("div", pad, { className }));
  for (const [keys, does] of controls) {
    for (const key of keys.filter((name) => name !== "pointer" && name !== "tilt")) {
      const isArrow = Object.values(AS_ARROWS).includes(key), face = KEY_FACES[key] ?? key.toUpperCase();
      const textContent = isArrow || keys.length > 1 ? face : does;
      const button = make("button", isArrow ? arrows : others, { textContent, tabIndex: -1, ariaLabel: `${does}: ${key}` });
      button.dataset.key = key;
      const press = (event) => { hands.hold(button, key); button.dataset.held = ""; event.preventDefault(); };
      // With the capture let go, a thumb can slide from one button to the next.
      button.onpointerdown = (event) => { button.releasePointerCapture(event.pointerId); press(event); };
      button.onpointerenter = (event) => event.buttons && press(event);
      button.onpointerup = button.onpointerleave = button.onpointercancel = () => { hands.release(button); delete button.dataset.held; };
      button.oncontextmenu = (event) => event.preventDefault();
    }
  }
  pad.hidden = !pad.querySelector("button");
}
