// A real-time game's board: what it shows in each phase, and what starts and stops its clock.

import { make } from "../../link/dom.js";
import { byTouch } from "../painting/screen.js";
import { write } from "../painting/surface.js";
import { Clock } from "./clock.js";
import { fillCard, fillPad, keyboardKnown, legendOf } from "./controls.js";
import { watchGamepads, watchHands } from "./input.js";
import { watchLeaving } from "./leaving.js";
import { People } from "./people.js";
import { peopleIn, seatRow } from "./seats.js";
import { transport, usual } from "./transport.js";

const DEAF_AT_THE_END = 800; // ms, so that keys still being hammered do not start a new game
const LOW_WINDOW = 480; // CSS pixels, as in stage.css
const MARGIN = 245; // Room for a page's heading, the buttons, the status and the way back.
const SEATS_MARGIN = 55;

/**
 * Gives what starts each view of one stage. The view that was touched last is the driver, and keeps the time.
 * @returns {import("../painting/surface.js").StartPart}
 */
export function newStage() {
  const views = { driver: null };
  return (surface, sound) => startView(surface, sound, views);
}

/** @param {import("../painting/surface.js").Surface} surface */
function startView(surface, sound, views) {
  const { link, canvas, el, board, under, focus, listen, atEnd } = surface;
  const now = () => link.get("controls");
  const declares = (key) => now().controls.some(([keys]) => keys.includes(key));
  const people = new People();
  const clock = new Clock({ read: () => people.read(), send: (beat) => link.tell("beat", beat), stalled });
  let [endedAt, listed] = [0, ""];

  function ask(action, details = {}) {
    views.driver = el;
    clock.flush();
    clock.stop();
    // Only Safari has this, and it gives no tilt until it is asked.
    const tilt = /** @type {{requestPermission?: () => Promise<string>}} */ (window.DeviceOrientationEvent);
    if (action !== "pause" && declares("tilt")) tilt?.requestPermission?.().catch(() => {});
    if (["restart", "next", "watch"].includes(action)) sound.fromTheTop();
    link.tell("action", { action, ...details });
  }
  function pause() {
    if (now().phase === "playing" && (views.driver === el || clock.going)) ask("pause");
  }
  function stalled() {
    pause();
    status.textContent = "Paused.";
    link.lost();
  }

  const card = el.appendChild(make("div", { class: "gk-stage-card" }));
  const pad = make("div", { class: "gk-pad" });
  const status = make("p", { class: "gk-status" });
  const legend = make("div", { class: "gk-legend" });
  const best = make("p", { class: "gk-best" });
  const [tools, showTools] = transport(surface, clock, ask, sound.mute);
  const [seatsRow, showSeats] = seatRow(people, (seat, person) => ask("seat", { seat, person }), focus);
  const spoken = make("p", { class: "gk-unseen", role: "status" });
  const described = make("p", { class: "gk-unseen gk-described" });
  under.append(pad, status, legend, best, tools, seatsRow, spoken, described);
  Object.assign(el, { tabIndex: 0, role: "application" });

  function say([words, text]) {
    write(status, words);
    write(described, text);
  }
  // Only in a low window: elsewhere the page stays still under the pointer.
  function bringIntoSight() {
    if (innerHeight < LOW_WINDOW) el.scrollIntoView({ block: "start", behavior: "instant" });
  }

  function update() {
    const shown = now();
    const { phase, watching, controls, seats } = shown;
    const isNew = phase !== board.dataset.phase;
    if (phase === "over" && isNew) endedAt = performance.now();
    // A replay starts by itself, with no press in any view.
    if (phase === "playing" && watching && !views.driver?.isConnected) views.driver = el;
    const drives = phase === "playing" && views.driver === el;
    if (drives && isNew) bringIntoSight();
    Object.assign(board.dataset, { phase, tick: shown.tick, keys: true });
    const help = controls.map(([keys, does]) => `${keys.join(", ")}: ${does}.`).join(" ");
    const sharing = peopleIn(seats).length > 1;
    el.ariaLabel = `${shown.title}. ${sharing ? "Each player's keys are listed below." : help} Escape pauses.`;
    el.dataset.pointer = `${declares("pointer") && phase === "playing" && !watching}`;
    if (listed !== JSON.stringify([controls, seats])) {
      listed = JSON.stringify([controls, seats]);
      people.seat(peopleIn(seats).length, controls);
      showSeats(shown);
      fillPad(pad, controls, people.first);
      legend.replaceChildren(legendOf(controls));
    }
    fillCard(card, shown, board.dataset.touch);
    say(shown.words);
    status.dataset.tone = shown.tone;
    legend.hidden = seats.length > 1 || Boolean(shown.card && phase === "title");
    best.textContent = shown.best;
    const all = [shown.card?.title, ...(shown.card?.lines ?? []), ...shown.words];
    write(spoken, phase === "playing" ? "" : all.filter(Boolean).join(" "));
    showTools(shown);
    if (!drives) return clock.stop();
    if (!clock.going) people.begin();
    clock.start();
  }

  const mayStart = () => now().phase !== "over" || performance.now() - endedAt > DEAF_AT_THE_END;
  function shortcut(key) {
    const { phase } = now();
    const pauses = key === "escape" || (key === "p" && (people.areSeveral || !declares("p")));
    if (phase === "playing" && pauses) ask("pause");
    if (phase === "playing") return pauses;
    const starts = key === "enter" || (key === "space" && phase !== "over") || (pauses && phase === "paused");
    if ((starts || key === "r") && mayStart()) ask(starts ? usual(now()) : "restart");
    return starts || key === "r";
  }
  const offerKey = watchHands(surface, people, clock, { declares, shortcut });
  watchGamepads(surface, people.pads, {
    pressed(button) {
      if (!board.contains(document.activeElement) && !clock.going) return;
      if (now().phase === "playing" ? button !== "start" : !mayStart()) return;
      sound.wake();
      ask(usual(now()));
    },
    changed(oneWasLost) {
      showSeats(now());
      if (oneWasLost && !now().watching) pause();
    },
  });

  // A click counts only if it began while the game was stopped: a drag may outlast the game.
  let pressedIn;
  listen(el, "pointerdown", () => {
    pressedIn = now().phase;
    focus();
  });
  listen(el, "click", () => pressedIn !== "playing" && now().phase !== "playing" && mayStart() && ask(usual(now())));
  listen(pad, "pointerdown", () => {
    focus();
    if (["title", "paused"].includes(now().phase)) ask("play");
  });
  const touched = () => board.setAttribute("data-touch", "true");
  listen(board, "pointerdown", (event) => event.pointerType === "touch" && touched(), true);
  if (byTouch()) touched();
  listen(matchMedia("(orientation: landscape)"), "change", () => clock.going && requestAnimationFrame(bringIntoSight));
  listen(document, "fullscreenchange", () => window.dispatchEvent(new Event("resize")));
  watchLeaving(surface, pause, sound.hush);
  atEnd(() => clock.stop());
  atEnd(() => card.remove());

  const askedFor = (tags) => "tick" in tags;
  function drawn(tags) {
    if (!askedFor(tags)) return;
    clock.answered();
    board.dataset.tick = tags.tick;
    if (tags.words && now().phase === "playing") say(tags.words);
    if (tags.sounds && views.driver === el) sound.play(tags.sounds);
  }
  link.on("beat", () => clock.answered());
  canvas.drawStraightInto(surface.picture).then((wiped) => wiped && link.tell("blank"));
  // A game that was going in a view that has since closed waits for a click here.
  if (now().phase === "playing" && !now().watching && !views.driver?.isConnected)
    link.tell("action", { action: "pause" });
  link.watch("controls", update);
  update();
  keyboardKnown?.then(() => {
    showSeats(now());
    fillCard(card, now(), board.dataset.touch);
  });
  const margin = MARGIN + (now().seats.length > 1 ? SEATS_MARGIN : 0);
  return { offerKey, hasKeys: () => true, bringIntoSight, drawn, askedFor, margin };
}
