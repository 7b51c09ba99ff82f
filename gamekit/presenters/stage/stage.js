// A real-time game's board: its title and ending cards, its buttons, and when it pauses.

const SLOW = 0.25;
const DEAF_AT_THE_END = 800; // ms, so that keys still being hammered do not start a new game
const LOW_WINDOW = 480; // CSS pixels, as in stage.css
let driver = null; // Of several views of one stage, the one that was touched last keeps the time.

function listControls(parent, controls) {
  const list = make("ul", parent, { className: "gk-controls", ariaLabel: "Controls" });
  for (const [keys, does] of controls) {
    const item = make("li", list), faces = make("span", item);
    item.classList.toggle("gk-for-keys", !keys.includes("pointer") && !keys.includes("tilt"));
    for (const key of keys) make("kbd", faces, { textContent: KEY_FACES[key] ?? key.toUpperCase() });
    make("span", item, { textContent: does });
  }
}

// Focus may go to a rule's slider, so that rules can be changed during play.
function leavesPlay(board, target) {
  if (board.contains(target) || target.contains?.(board)) return false;
  const typing = target.matches?.(`${TEXT_BOXES}, select`);
  const atRules = target.closest?.(".gk-rule, .gk-tab-bar") && board.closest(".gk-desk")?.contains(target);
  return !atRules || typing;
}

// ipycanvas draws out of sight, then copies the whole picture to each view. This saves the copy.
parts.push(async ({ surface, front, send }) => {
  const view = (await Promise.all(Object.values(front.views))).find(({ el }) => surface.contains(el));
  if (!view) return;
  const copy = view.updateCanvas.bind(view);
  view.updateCanvas = () => front.canvas === view.el || copy();
  Object.assign(front, { canvas: view.el, ctx: view.ctx });
  send("blank");
});

parts.push((bridge) => {
  const { model, el, board, under, send, receive, listen, cleanups } = bridge;
  const now = () => model.get("controls");
  const hands = new Hands();
  const clock = new Clock({ read: () => hands.read(), send: (beat) => send("beat", beat), stalled });
  function stalled() {
    pause();
    status.textContent = "Paused: Python is not answering. A cell may be busy, or the connection lost.";
  }
  const declares = (key) => now().controls.some(([keys]) => keys.includes(key));
  const focus = () => el.focus({ preventScroll: true });
  let endedAt = 0, listed = "";

  const ask = (action) => {
    driver = el;
    clock.flush();
    clock.stop();
    if (action !== "pause" && declares("tilt")) window.DeviceOrientationEvent?.requestPermission?.().catch(() => {});
    send("action", { action });
  };
  const pause = () => { if (now().phase === "playing" && (driver === el || clock.going)) ask("pause"); };
  const usual = () => ({ playing: "pause", over: now().next ? "next" : "restart" })[now().phase] ?? "play";
  const usualWords = () => ({ title: "Play", playing: "Pause", paused: "Resume" })[now().phase] ?? (now().next ? "Next level" : "Play again");
  const button = (parent, textContent, onPress, kind = "") => make("button", parent, {
    textContent, className: `gk-button ${kind}`,
    onclick(event) {
      event.stopPropagation();
      // Someone stepping by keyboard stays on the button; everyone else goes back to the game.
      if (event.detail || !["Step", "Rewind"].includes(textContent)) focus();
      onPress();
    },
  });

  Object.assign(el, { tabIndex: 0, role: "application" });
  const card = make("div", el, { className: "gk-stage-card" });
  const pad = make("div", under, { className: "gk-pad" });
  const status = make("p", under, { className: "gk-status" });
  const legend = make("div", under, { className: "gk-legend" });
  const best = make("p", under, { className: "gk-best" });
  const tools = make("div", under, { className: "gk-transport" });
  const spoken = make("p", under, { className: "gk-unseen", role: "status" });
  const described = make("p", under, { className: "gk-unseen gk-described" });
  const main = button(tools, "", () => ask(usual()), "gk-primary gk-usual");
  const restart = button(tools, "Restart", () => ask("restart"));
  const rewind = button(tools, "Rewind", () => ask("rewind"));
  const step = button(tools, "Step", () => ask("step"));
  const slow = button(tools, "Slow", () => {
    clock.speed = clock.speed < 1 ? 1 : SLOW;
    slow.ariaPressed = clock.speed < 1;
  });
  const other = button(tools, "", () => ask(now().watching && now().phase !== "over" ? "take" : now().phase === "over" ? "watch" : "bot"));
  const full = button(tools, "Full screen", () => (document.fullscreenElement ? document.exitFullscreen() : board.requestFullscreen()), "gk-quiet");
  tools.append(under.querySelector(".gk-mute"));
  slow.ariaPressed = false;
  full.hidden = !document.fullscreenEnabled;
  rewind.title = "Go back two seconds";
  step.title = "Play one tick";
  slow.title = "Quarter speed";

  const say = ([words, text]) => { write(status, words); write(described, text); };
  const showCard = ({ phase, card: words, controls, tick, watching }) => {
    card.replaceChildren();
    card.dataset.kind = words ? phase : phase === "paused" ? "pill" : "";
    const touch = board.dataset.touch;
    if (card.dataset.kind === "pill") card.textContent = `${watching && !tick ? "" : "Paused. "}${touch ? "Tap" : "Click"} to ${watching ? "watch" : "play on"}`;
    if (!words) return;
    make("h2", card, { textContent: words.title });
    for (const textContent of words.lines.filter(Boolean)) make("p", card, { textContent });
    if (phase === "title") listControls(card, controls);
    const hint = { title: "Click or press Space to play", over: `Click or press Enter for ${now().next ? "the next level" : "another go"}` }[phase];
    make("p", card, { className: "gk-hint", textContent: touch ? `Tap to play${phase === "over" ? " on" : ""}` : hint });
  };

  // Only in a low window: elsewhere the page stays still under the pointer.
  const bringIntoSight = () => innerHeight < LOW_WINDOW && el.scrollIntoView({ block: "start", behavior: "instant" });
  bridge.bringIntoSight = bringIntoSight;
  listen(matchMedia("(orientation: landscape)"), "change", () => clock.going && requestAnimationFrame(bringIntoSight));

  const update = () => {
    const shown = now(), { phase, watching } = shown;
    if (phase === "over" && board.dataset.phase !== "over") endedAt = performance.now();
    // A replay starts by itself, with no press in any view.
    if (phase === "playing" && watching && !driver?.isConnected) driver = el;
    if (phase === "playing" && board.dataset.phase !== "playing" && driver === el) bringIntoSight();
    Object.assign(board.dataset, { phase, tick: shown.tick, keys: true });
    el.ariaLabel = `${shown.title}. ${shown.controls.map(([keys, does]) => `${keys.join(", ")}: ${does}.`).join(" ")} Escape pauses.`;
    el.dataset.pointer = declares("pointer") && phase === "playing" && !watching;
    if (listed !== (listed = JSON.stringify(shown.controls))) {
      fillPad(pad, shown.controls, hands);
      legend.replaceChildren();
      listControls(legend, shown.controls);
    }
    showCard(shown);
    say(shown.words);
    status.dataset.tone = shown.tone;
    legend.hidden = Boolean(shown.card && phase === "title");
    best.textContent = shown.best;
    write(spoken, phase === "playing" ? "" : [shown.card?.title, ...(shown.card?.lines ?? []), ...shown.words].filter(Boolean).join(" "));
    main.textContent = usualWords();
    other.textContent = phase === "over" ? "Watch again" : watching ? "Take over" : "Watch a bot";
    other.hidden = phase !== "title" && phase !== "over" && !watching;
    restart.disabled = phase === "title";
    rewind.disabled = phase === "title" || (!shown.tick && phase !== "playing");
    step.disabled = phase === "over";
    if (phase !== "playing" || driver !== el) return clock.stop();
    if (!clock.going) hands.begin();
    clock.start();
  };

  const mayStart = () => now().phase !== "over" || performance.now() - endedAt > DEAF_AT_THE_END;
  watchHands(bridge, hands, {
    declares, size: () => now().size, isGoing: () => clock.going, hurry: () => clock.hurry(),
    shortcut(key) {
      const { phase } = now(), pauses = key === "escape" || (key === "p" && !declares("p"));
      if (phase === "playing") return pauses && (ask("pause"), true);
      const starts = key === "enter" || (key === "space" && phase !== "over") || (pauses && phase === "paused");
      if ((starts || key === "r") && mayStart()) ask(starts ? usual() : "restart");
      return starts || key === "r";
    },
  });
  // A click counts only if it began while the game was stopped: a drag may outlast the game.
  let pressedIn = null;
  listen(el, "pointerdown", () => { pressedIn = now().phase; focus(); });
  listen(el, "click", () => { if (pressedIn !== "playing" && now().phase !== "playing" && mayStart()) ask(usual()); });
  listen(pad, "pointerdown", () => { focus(); if (["title", "paused"].includes(now().phase)) ask("play"); });
  listen(board, "pointerdown", (event) => { if (event.pointerType === "touch") board.dataset.touch = "true"; }, true);
  if (byTouch()) board.dataset.touch = "true";

  const left = (target) => {
    if (now().watching || !leavesPlay(board, target)) return;
    pause();
    if (audio.board === board) { audio.board = null; audio.changes.dispatchEvent(new Event("change")); }
  };
  listen(document, "focusin", ({ target }) => left(target), true);
  listen(document, "pointerdown", ({ target }) => left(target.contains(board) && target !== board ? document.head : target), true);
  listen(window, "blur", () => now().watching || pause());
  listen(document, "visibilitychange", () => document.hidden && pause());
  listen(document, "fullscreenchange", () => window.dispatchEvent(new Event("resize")));
  const sight = new IntersectionObserver((entries) => entries.at(-1).isIntersecting || pause());
  sight.observe(el);
  cleanups.push(() => { sight.disconnect(); clock.stop(); card.remove(); });

  const painted = bridge.painted;
  bridge.painted = (tags) => "tick" in tags || painted(tags);
  bridge.drawn = (tags) => {
    if (!("tick" in tags)) return;
    clock.answered();
    board.dataset.tick = tags.tick;
    if (tags.words && now().phase === "playing") say(tags.words);
    if (tags.sounds && driver === el) bridge.playSounds(tags.sounds);
  };
  receive("beat", () => clock.answered());
  // A game that was going in a view that has since closed waits for a click here.
  if (now().phase === "playing" && !now().watching && !driver?.isConnected) send("action", { action: "pause" });
  model.on("change:controls", update);
  update();
});
