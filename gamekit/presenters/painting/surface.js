// The bridge between a Surface and its canvases. The files joined after this one add parts to it.

const parts = [];

function make(tag, parent, properties = {}) {
  return Object.assign(parent.appendChild(document.createElement(tag)), properties);
}

// Writing the same words again would make a screen reader say them again.
function write(line, text = "") {
  if (line.textContent !== text) line.textContent = text;
}

const byTouch = () => matchMedia("(pointer: coarse)").matches;
const nextFrame = () => new Promise(requestAnimationFrame);

async function fontsLoaded() {
  // The theme's sheet arrives by itself, a moment before or after this script.
  for (let tries = 0; tries < 60; tries++) {
    const faces = await Promise.all([600, 800].map((weight) => document.fonts.load(`${weight} 9px Nunito`).catch(() => [0])));
    if (faces.every((found) => found.length) && document.getElementById("gk-sheet-board")) return;
    await new Promise((done) => setTimeout(done, 25));
  }
}

function watchScreen({ model, board, surface, send, listen, cleanups }) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let last = "";
  const report = () => {
    const full = document.fullscreenElement?.contains(surface);
    // In a low window, such as a phone on its side, the picture and one row of buttons just fit.
    const least = Math.max(160, Math.min(380, innerHeight - 64));
    const height = Math.round(full ? innerHeight - 70 : Math.max(least, Math.min(innerHeight - 190, 900)));
    const width = board.clientWidth;
    if (!width) return;
    // A phone's height changes as its address bar slides, and its boards are tall anyway.
    const room = width < 520 && !full ? 1200 : height;
    surface.style.maxWidth = `${room * model.get("aspect")}px`;
    surface.style.aspectRatio = model.get("aspect");
    const screen = {
      width, height: room, ratio: Math.min(devicePixelRatio, 3), calm: calm.matches, touch: byTouch(),
      dark: document.body.dataset.jpThemeLight === "false", query: location.search,
    };
    if (last !== (last = JSON.stringify(screen))) send("screen", screen);
  };
  const resized = new ResizeObserver(() => requestAnimationFrame(report));
  const themed = new MutationObserver(report);
  resized.observe(board);
  themed.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  cleanups.push(() => { resized.disconnect(); themed.disconnect(); });
  listen(window, "resize", report);
  listen(calm, "change", report);
  model.on("change:aspect", report);
  report();
}

// The painter leaves a buffer empty when it is the same as in the frame before.
function refillBuffers(manager) {
  if (Object.hasOwn(manager, "onCommand")) return;
  const draw = manager.onCommand.bind(manager);
  let last = [];
  manager.onCommand = async (tags, buffers) => {
    last = buffers.map((buffer, at) => (buffer.byteLength ? buffer : last[at] ?? buffer));
    // One failure would otherwise reject ipycanvas's queue, and every frame after it.
    try { await draw(tags, last); } catch (error) { console.error(error); }
  };
}

// A line that drops and comes back loses what was on it. If no frame answers a message, ask for
// the whole picture, and then ever less often, because the kernel may only be busy.
function watchForLoss(bridge, manager) {
  const { model, board, send, cleanups } = bridge;
  let timer = null, cause = null;
  const relax = () => { clearTimeout(timer); timer = cause = null; };
  const wait = (ms) => {
    timer = setTimeout(() => {
      if (!document.hidden) send("blank", { lost: true });
      if (ms < 60000) wait(2 * ms); else relax();
    }, ms);
  };
  bridge.send = (type, details) => {
    send(type, details);
    if (type === "beat" || (type === "painted" && board.dataset.busy !== "true")) return;
    if (!cause) wait(4000);
    if (!cause || type !== "timer") cause = type;
  };
  model.on("msg:custom", ({ type }) => type === "timer" && cause === "timer" && relax());
  manager.on("msg:custom", relax);
  cleanups.push(() => { relax(); manager.off("msg:custom", relax); });
}

function answerFrames(bridge, manager, front) {
  const { board, send, cleanups } = bridge;
  let frames = 0, latest = 0, drawn = false, shownAt = 0;
  const sent = (tags) => {
    // A frame holds only what changed, so after a lost one the picture must be sent whole.
    if (latest && tags.frame > latest + 1) send("blank");
    latest = tags.frame;
    board.dataset.busy = "true";
    manager.currentProcessing.then(() => { drawn = true; bridge.drawn(tags); return nextFrame(); }).then((time) => {
      // Two frames drawn between refreshes of the screen are seen as one.
      if (shownAt !== (shownAt = time)) board.dataset.frames = ++frames;
      if (tags.frame === latest) board.dataset.busy = !tags.rest;
      bridge.painted(tags);
    });
  };
  // Resizing a canvas wipes it, and may overtake a frame that was sent after it.
  const wiped = () => { if (drawn) send("blank"); drawn = false; };
  manager.on("msg:custom", sent);
  front.on("change:width change:height", wiped);
  cleanups.push(() => { manager.off("msg:custom", sent); front.off("change:width change:height", wiped); });
}

// A canvas that is stretched by a fraction of a pixel is blurred, and much slower to show.
parts.push(({ surface, front, cleanups }) => {
  const fit = () => {
    const sides = ["width", "height"].map((side) => front.get(side) / devicePixelRatio);
    const exact = Math.abs(sides[0] - surface.clientWidth) < 2 && Math.abs(sides[1] - surface.clientHeight) < 2;
    for (const canvas of surface.querySelectorAll("canvas")) [canvas.style.width, canvas.style.height] = sides.map((side) => (exact ? `${side}px` : ""));
  };
  const resized = new ResizeObserver(fit);
  resized.observe(surface);
  front.on("change:width change:height", fit);
  cleanups.push(() => { resized.disconnect(); front.off("change:width change:height", fit); });
});

parts.push(({ send, receive, cleanups }) => {
  let timer;
  receive("timer", ({ id, seconds }) => {
    clearTimeout(timer);
    if (seconds !== null) timer = setTimeout(() => send("timer", { id }), seconds * 1000);
  });
  cleanups.push(() => clearTimeout(timer));
});

async function start(model, el, cleanups, isGone) {
  const layers = model.get("layers");
  const [manager, front] = await Promise.all([layers.manager, layers.front].map((id) => model.widget_manager.get_model(id)));
  while (!el.isConnected && !isGone()) await new Promise((done) => setTimeout(done, 15));
  await fontsLoaded();
  if (isGone()) return;
  const surface = el.closest(".gk-surface");
  const bridge = {
    model, el, surface, front, cleanups,
    board: surface.closest(".gk-board") ?? surface.parentElement,
    send(type, details = {}) {
      if (!isGone() && !front.comm?.jsServicesComm?.isDisposed) model.send({ type, ...details });
    },
    receive: (type, handle) => model.on("msg:custom", (message) => message.type === type && handle(message)),
    drawn: () => {},
    painted: (tags) => bridge.send("painted", { frame: tags.frame }),
    listen(target, event, handle, options) {
      target.addEventListener(event, handle, options);
      cleanups.push(() => target.removeEventListener(event, handle, options));
    },
  };
  bridge.board.dataset.busy = "true";
  bridge.under = make("div", bridge.board, { className: "gk-under" });
  cleanups.push(() => bridge.under.remove());
  refillBuffers(manager);
  watchForLoss(bridge, manager);
  answerFrames(bridge, manager, front);
  for (const part of parts) part(bridge);
  watchScreen(bridge);
  joinKeyboard(bridge);
}

export default {
  render({ model, el }) {
    const cleanups = [];
    let gone = false;
    el.classList.add("gk-bridge");
    start(model, el, cleanups, () => gone);
    return () => { gone = true; cleanups.forEach((clean) => clean()); };
  },
};
