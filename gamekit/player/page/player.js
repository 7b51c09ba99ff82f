// One game in a page: its worker, its picture and its desk. It fetches nothing and stores nothing itself.

import { button, make } from "../../link/dom.js";
import { connect } from "../../link/link.js";
import { startBoard } from "../../presenters/board/board.js";
import { openSurface } from "../../presenters/painting/surface.js";
import { newStage } from "../../presenters/stage/stage.js";
import { newCanvas } from "./canvas.js";
import { newDesk } from "./desk.js";
import { garbled, openLine, portOf } from "./line.js";

const MOST_SAVED = 30_000_000; // letters
const MOST_KEYS = 1000;
const STEPS = new Map(Object.entries({ python: [0.85, "Getting the game ready…"], game: [0.95, "Setting it up…"] }));

/**
 * @typedef {object} Saves
 * @property {Map<string, string>} texts What is stored, by key.
 * @property {(key: string, text: string) => Promise<boolean>} keep Gives whether it was stored.
 * @property {(key: string, text: string) => void} [changed] The player sets this. Call it for another tab's change.
 *
 * @typedef {object} Options
 * @property {Saves} saves
 * @property {string} [query] As in "?seed=42".
 * @property {object} [order] More for inside/start.py.
 * @property {boolean} [links] Whether the game's rules may lead to other sites.
 * @property {(line: import("./line.js").Line) => void} [onLine] Is given the line to each worker that plays.
 * @property {number} [patience] Seconds of silence after which the game is ended.
 * @property {(event: {type: string, [detail: string]: any}) => void} [onEvent] Hears "shown", "stopped" with `why`,
 *   and "result" with a finished game's `replay` and any `help` that the player had. A game can forge a result.
 */

const byId = (id) => /** @type {any} */ (document.getElementById(id));

/** Moves the bar on the cover, which page.html.j2 shows before any script has run. */
export function showProgress(share, words) {
  byId("gk-bar").value = share;
  byId("gk-doing").textContent = words;
}

/** Says why there is no game, with buttons to go on. */
export function showStopped(why, ...buttons) {
  document.body.dataset.state = "stopped";
  byId("gk-stopped").replaceChildren(make("p", {}, why), make("div", { class: "gk-row" }, buttons));
}

/**
 * @param {import("./line.js").Parts} parts
 * @param {Options} options
 */
export function startPlayer(parts, options, afresh = false) {
  const { saves, query = "", links = false, patience, onEvent } = options;
  const setState = (state) => Object.assign(document.body.dataset, { state });
  setState("loading");
  byId("gk-stopped").replaceChildren();
  showProgress(0.6, "Starting Python…");

  const order = { ...options.order, saves: Object.fromEntries(saves.texts), afresh };
  const onBusy = (busy) => byId("gk-busy").replaceChildren(busy ? "The game is thinking…" : "");
  const line = openLine(parts, order, { onEnd, onBusy, patience });
  options.onLine?.(line);
  const desk = connect(portOf(line, "desk"));
  const picture = connect(portOf(line, "picture", (sent) => (sent.type === "screen" ? { ...sent, query } : sent)));
  const [layers, canvas] = newCanvas(line);
  const el = make("div");
  const board = make("div", { class: "gk-board" }, make("div", { class: "gk-surface" }, layers, el));
  byId("gk-player").replaceChildren(newDesk(desk, board, links));

  function onEnd(why) {
    for (const link of [desk, picture]) link.hangUp();
    onBusy(false);
    byId("gk-player").replaceChildren();
    const again = (words, fresh, kind) => button(words, () => startPlayer(parts, options, fresh), { class: kind });
    showStopped(why, again("Try again", false, "gk-button gk-primary"), again("Start a new game", true, "gk-button"));
    onEvent?.({ type: "stopped", why });
  }

  let opened = false;
  desk.on("open", ({ stage }) => {
    if (opened) return;
    opened = true;
    board.classList.toggle("gk-stage", Boolean(stage));
    openSurface(picture, el, canvas, stage ? newStage() : startBoard).catch((error) => line.end(garbled(error)));
  });
  let shown = false;
  const reveal = () => {
    if (shown || desk.signal.aborted) return;
    shown = true;
    setState("playing");
    onEvent?.({ type: "shown" });
  };
  canvas.onFrame((_tags, drawn) => shown || drawn.then(reveal));
  // A look that fails gives no frame, only words under the board.
  desk.on("open", () => picture.get("controls")?.tone === "bad" && reveal());
  line.on("step", (step) => shown || showProgress(...(STEPS.get(step) ?? [1, ""])));
  line.on("result", (text) => {
    const { replay, help } = JSON.parse(text);
    onEvent?.({ type: "result", replay: `${replay}`, help: `${help}` });
  });
  keepSaves(line, desk, saves);
  runPlaytests(parts, desk);
  return { line, desk, stop: () => line.end("The game was closed.") };
}

/** @param {Saves} saves */
function keepSaves(line, desk, saves) {
  let wasKept = true;
  line.on("saves", (message) => {
    const [key, text] = JSON.parse(message);
    keep(`${key}`, `${text}`);
  });
  async function keep(key, text) {
    let size = text.length;
    for (const [other, kept] of saves.texts) if (other !== key) size += kept.length;
    const fits = size <= MOST_SAVED && key.length < 200 && (saves.texts.has(key) || saves.texts.size < MOST_KEYS);
    if (fits) saves.texts.set(key, text);
    const isKept = fits && (await saves.keep(key, text));
    if (isKept !== wasKept) desk.tell("kept", { is_kept: isKept });
    wasKept = isKept;
  }
  saves.changed = (key, text) => {
    saves.texts.set(key, text);
    line.send("saves", { [key]: text });
  };
}

/** A playtest has a worker of its own, and a Stop button in place of a watchdog. */
function runPlaytests(parts, desk) {
  let running;
  const pass = (news) => desk.tell("playtest", { news });
  desk.signal.addEventListener("abort", () => running?.close());
  desk.on("playtest", ({ order }) => {
    running?.close();
    if (!order) return;
    const onEnd = (error) => pass(JSON.stringify({ error }));
    running = openLine(parts, { playtest: `${order}` }, { onEnd, patience: Infinity });
    running.on("playtest", (news) => {
      pass(news);
      if (!("share" in JSON.parse(news))) running.close();
    });
  });
}
