// A turn-based board: a real button over each clickable thing, for pointer, keys and screen readers.

const STEPS = { up: [0, -1], down: [0, 1], left: [-1, 0], right: [1, 0] };
const MOST_NEWS = 12;

function middle(node) {
  const box = node.getBoundingClientRect();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

function nearest(nodes, [x, y], [right, down] = [0, 0]) {
  let best = null, least = Infinity;
  for (const node of nodes) {
    const [dx, dy] = middle(node).map((value, axis) => value - [x, y][axis]);
    const ahead = dx * right + dy * down;
    if ((right || down) && ahead < 4) continue;
    const cost = Math.hypot(dx, dy) + 2 * Math.abs(dx * down - dy * right);
    if (cost < least) [best, least] = [node, cost];
  }
  return best;
}

const sentences = (text = "") => text.match(/\S.*?(?:[.!?](?=\s)|$)/gm) ?? [];

// A screen reader hears each move, and then only the sentences that are new about the position.
// Lines are added and not replaced, so that it misses no bot's move, nor the same move twice.
function announcer(parent) {
  const log = make("div", parent, { className: "gk-news" });
  log.setAttribute("role", "log");
  log.setAttribute("aria-live", "polite");
  log.setAttribute("aria-label", "Moves");
  let known = new Set(), heard = null, listener;
  return ({ turn, said, text, lamp, viewer }) => {
    if (listener !== (listener = viewer)) log.replaceChildren(); // It tells of the last player's hand.
    const now = [...sentences(text), ...(lamp ? [`${lamp.text}.`] : [])];
    const news = [turn !== heard && said, ...now.filter((sentence) => !known.has(sentence))].filter(Boolean);
    [known, heard] = [new Set(now), turn];
    if (news.length) make("p", log, { textContent: news.join(" ") });
    if (log.children.length > MOST_NEWS) log.firstChild.remove();
  };
}

parts.push((bridge) => {
  const { model, el, board, under, send, receive, listen } = bridge;
  const status = make("p", under, { className: "gk-status" });
  const lamp = make("p", under, { className: "gk-lamp" });
  const described = make("p", under, { className: "gk-unseen" });
  const announce = announcer(under);
  status.setAttribute("role", "status");
  const form = make("form", under, { className: "gk-typed" });
  const typed = make("input", form, { type: "text", autocomplete: "off", maxLength: 300 });
  make("button", form, { className: "gk-button gk-primary", textContent: "Enter" });
  const listed = make("div", under, { className: "gk-listed" });
  const buttons = new Map();
  let controls = {}, looking = null, lastClick = {}, lastPlace = null;
  const hasLetterKeys = () => controls.keys?.some((key) => key.length === 1);

  el.tabIndex = 0;
  el.setAttribute("role", "group");
  el.setAttribute("aria-label", "Game board");

  // A frame may answer an earlier hover, so only the kernel's receipt says that an act is done.
  let acts = 0;
  const act = (type, details) => {
    board.dataset.busy = board.dataset.acting = "true";
    send(type, { ...details, turn: controls.turn, receipt: ++acts });
  };
  model.on("msg:custom", ({ receipt }) => { if (receipt === acts) board.dataset.acting = "false"; });
  const look = (key) => { if (key !== looking && controls.previews) send("look", { key: (looking = key) }); };

  function addButton(key, parent) {
    const button = make("button", parent, { className: parent === el ? "gk-spot" : "gk-button" });
    button.dataset.move = key;
    let touched = false;
    button.onclick = (event) => {
      const again = event.detail > 1 && event.timeStamp - lastClick.time < 350 && Math.hypot(event.clientX - lastClick.x, event.clientY - lastClick.y) < 6;
      lastClick = { time: event.timeStamp, x: event.clientX, y: event.clientY };
      looking = null;
      if (!(touched && event.timeStamp - touched > 450)) act("click", { key, again });
      touched = false;
      if (event.detail) el.focus({ preventScroll: true });
    };
    // A finger can't hover, so holding it down previews, and letting go then plays nothing.
    button.onpointerdown = (event) => { touched = event.pointerType === "touch" && controls.previews && event.timeStamp; };
    button.oncontextmenu = (event) => touched && event.preventDefault();
    button.onpointermove = button.onpointerover = (event) => (event.pointerType === "touch" || event.movementX || event.movementY) && look(key);
    button.onpointerleave = button.onblur = () => looking === key && look(null);
    button.onfocus = () => button.matches(":focus-visible") && look(key);
    return button;
  }

  function update() {
    const focused = document.activeElement, hadFocus = board.contains(focused), place = hadFocus && middle(focused);
    const before = controls;
    controls = model.get("controls");
    const changedHands = controls.viewer !== before.viewer;
    const wanted = new Map((controls.buttons ?? []).map((spec) => [`${spec.key}|${!spec.box}`, spec]));
    for (const [id, button] of buttons) if (!wanted.has(id)) { button.remove(); buttons.delete(id); }
    const counts = new Map();
    for (const [id, { key, label, box, marked, picked }] of wanted) {
      const parent = box ? el : listed;
      if (!buttons.has(id)) buttons.set(id, addButton(key, parent));
      const button = buttons.get(id), index = counts.get(parent) ?? 0;
      counts.set(parent, index + 1);
      if (parent.children[index] !== button) parent.insertBefore(button, parent.children[index]);
      button.classList.toggle("gk-marked", marked);
      if (picked === null) button.removeAttribute("aria-pressed"); else button.setAttribute("aria-pressed", picked);
      if (!box) { button.textContent = label; continue; }
      button.setAttribute("aria-label", label);
      ["left", "top", "width", "height"].forEach((side, i) => { button.style[side] = `${box[i]}%`; });
    }
    write(status, controls.status);
    write(described, controls.text);
    announce(controls);
    write(lamp, controls.lamp?.text);
    status.dataset.tone = controls.tone ?? "";
    lamp.dataset.tone = controls.lamp?.tone ?? "";
    lamp.hidden = !controls.lamp;
    form.hidden = !controls.prompt;
    listed.hidden = !listed.children.length;
    typed.placeholder = controls.prompt ?? "";
    typed.setAttribute("aria-label", controls.prompt || "Your move");
    if (changedHands || (before.prompt && !controls.prompt)) typed.value = "";
    el.style.touchAction = controls.keys?.some((key) => key in STEPS) ? "none" : "";

    board.dataset.keys = bridge.hasKeys();

    // The next person, or whoever was typing, must not find a move waiting under the Enter key.
    if (!hadFocus) return;
    const gone = !focused.isConnected || focused.closest("[hidden]");
    const idleInBox = focused === typed && !typed.value && hasLetterKeys() && controls.turn !== before.turn;
    if (focused.matches("[data-move]")) lastPlace = place;
    if (controls.prompt && !before.prompt && !hasLetterKeys() && !byTouch()) typed.focus({ preventScroll: true });
    else if (changedHands || idleInBox || (gone && form.contains(focused))) el.focus({ preventScroll: true });
    else if (gone) (nearest(buttons.values(), place) ?? el).focus({ preventScroll: true });
    else if (document.activeElement !== focused) focused.focus({ preventScroll: true });
  }

  // The box is emptied at once, so that a second Enter says nothing. Text that is refused comes back.
  form.onsubmit = (event) => {
    event.preventDefault();
    if (typed.value.trim()) act("typed", { text: typed.value });
    typed.value = "";
  };
  receive("refused", ({ text, viewer }) => { if (viewer === controls.viewer) typed.value ||= text; });

  bridge.hasKeys = () => Boolean(controls.keys?.length || controls.prompt);
  bridge.offerKey = (event, inside) => {
    const key = keyName(event), onButton = event.target.matches("[data-move]");
    if (!key) return false;
    if (onButton && key === "enter") return event.repeat; // It presses the button, and only once.
    if (controls.keys?.includes(key)) {
      if (!event.repeat || key in STEPS) act("key", { key, again: keyboard.again });
    } else if (controls.prompt && [...event.key].length === 1 && (key !== "space" || (typed.value && !onButton))) {
      typed.focus();
    } else if (key in STEPS && (inside || board.contains(event.target))) {
      const [first] = buttons.values();
      if (event.target !== el) nearest(buttons.values(), middle(event.target), STEPS[key])?.focus();
      else (lastPlace ? nearest(buttons.values(), lastPlace) : first)?.focus();
    } else return key === "space" && event.target === el;
    return true;
  };

  let swipe = null;
  listen(el, "pointerdown", (event) => { swipe = controls.aiming ? null : [event.clientX, event.clientY]; });
  listen(window, "pointerup", (event) => {
    if (!swipe) return;
    const [dx, dy] = [event.clientX - swipe[0], event.clientY - swipe[1]];
    const key = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "right" : "left") : (dy > 0 ? "down" : "up");
    swipe = null;
    if (Math.hypot(dx, dy) > 28 && controls.keys?.includes(key)) act("key", { key });
  });

  // One aim is on its way at a time, and only the newest waits behind it.
  let drag = null, waiting = null, sentAt = -Infinity;
  const flush = () => {
    if (!waiting || performance.now() - sentAt < 500) return;
    send("aim", waiting);
    [waiting, sentAt] = [null, performance.now()];
  };
  const point = (event) => {
    if (drag?.id !== event.pointerId || !controls.aiming) return;
    const box = el.getBoundingClientRect(), [left, top, right, bottom] = controls.aiming;
    const x = (event.clientX - box.x) / box.width, y = (event.clientY - box.y) / box.height;
    if (!drag.aiming && (x < left || x > right || y < top || y > bottom)) return;
    // Dragging a thing into the area takes it, as a click on it would.
    if (!drag.aiming && drag.from) act("click", { key: drag.from, again: false });
    drag.aiming = true;
    waiting = { x, y, turn: controls.turn };
    flush();
  };
  receive("aimed", () => { sentAt = -Infinity; flush(); });
  listen(el, "pointerdown", (event) => {
    if (event.button || !controls.aiming) return;
    drag = { id: event.pointerId, from: event.target.dataset.move };
    point(event);
  });
  listen(window, "pointermove", point);
  for (const name of ["pointerup", "pointercancel"]) {
    // The last place goes at once, so that it is there before whatever is pressed next.
    listen(window, name, () => { drag = null; sentAt = -Infinity; flush(); });
  }
  // The status line would give away how a film ends.
  bridge.drawn = (tags) => { status.style.opacity = tags.filming ? 0 : ""; };

  model.on("change:controls", update);
  update();
});
