// Puts a game in a frame that can reach nothing, and carries its messages. wall.py is the other half.

import { make } from "../../link/dom.js";
import { sentence } from "../../link/link.js";
import { playerInFrame } from "../../player/page/frame.js";
import { TEXT_BOXES } from "../../presenters/painting/keys.js";
import { widget } from "../host.js";
import { holdClicks } from "./clicks.js";
import { paced } from "./pace.js";

const LOW_WINDOW = 480; // CSS pixels, as in stage.css
const TALLEST = 4000;
const CAUGHT_UP = '{"type":"caught up"}';

/** The browser keeps these, so each crosses the network once. */
async function served(address, name) {
  const reply = await fetch(`${address}/${name}`);
  if (!reply.ok) throw new Error("the server did not send the browser's Python.");
  return reply.blob();
}

export default widget((link, el) => {
  const waiting = make("p", { class: "gk-wall-words", role: "status" }, "Fetching the game…");
  el.classList.add("gk-wall");
  el.append(waiting);
  let [frame, height, byPointer] = [/** @type {any} */ (null), LOW_WINDOW, false];
  const early = [];
  const tell = (message) => (frame ? frame.tell(message) : early.push(message));
  const listen = (name, listener) => addEventListener(name, listener, { capture: true, signal: link.signal });

  function fit() {
    const low = innerHeight < LOW_WINDOW;
    if (frame) frame.style.height = `${low ? innerHeight : Math.max(LOW_WINDOW, Math.min(height, TALLEST))}px`;
  }
  function stop(why) {
    link.tell("stopped", { text: why });
    if (!frame?.isConnected) el.replaceChildren(make("p", { class: "gk-wall-words", role: "alert" }, why));
  }
  const isTyping = () => document.activeElement?.matches(`${TEXT_BOXES}, select`);

  link.on("host", ({ text }) => {
    const host = JSON.parse(text);
    tell({ host });
    // After a click that changes the run, as on a rule's slider, the next key is meant for the game.
    if (host.type === "moment" && byPointer && !isTyping()) frame?.focus({ preventScroll: true });
  });
  listen("resize", () => {
    tell({ room: innerHeight });
    fit();
  });
  listen("pointerdown", ({ target }) => {
    byPointer = Boolean(el.closest(".gk-desk")?.contains(target)) && !target.closest(".gk-journal, .gkc-page");
  });
  listen("keydown", () => {
    byPointer = false;
  });

  async function open() {
    tell({ room: innerHeight });
    const { address, kind, cover, saves = {}, first } = await link.ask("open", { query: location.search }, 0);
    const [page, runtime, toolkit, game] = await Promise.all([
      ...["page", "runtime", "toolkit"].map((name) => served(address, name)),
      link.fetchFile("game").then(({ blob }) => blob),
    ]);
    const text = await page.text();
    if (link.signal.aborted) return;
    const mayPass = paced();
    const pass = (size, send) => {
      if (mayPass(size, performance.now())) return send();
      frame.remove();
      stop("The game sent the class server far too much, so it was stopped.");
    };
    const keep = async (key, text) =>
      Boolean(frame.isConnected && (await pass(text.length, () => link.ask("keep", { key, text }).then(() => true))));
    let answered = () => {};
    function onEvent(event) {
      if (!frame.isConnected && event.type !== "stopped") return;
      if (event.type === "host" && event.text === CAUGHT_UP) answered();
      else if (event.type === "host") pass(event.text.length, () => link.tell("host", { text: event.text }));
      else if (event.type === "stopped") stop(`${event.why}`);
      else if (event.type === "height") {
        height = Number(event.height) || 0;
        fit();
      } else if (event.type === "shown") {
        if (kind === "stage") answered = holdClicks(el, link.signal, () => tell({ host: { type: "catch up" } }));
        if (first) tell({ host: first });
        const { top, bottom } = frame.getBoundingClientRect();
        const isIdle = !isTyping() && !document.activeElement?.matches("iframe");
        if (isIdle && bottom > 0 && top < innerHeight) frame.focus({ preventScroll: true });
      }
    }
    frame = playerInFrame(
      text,
      { runtime, toolkit, game },
      {
        saves: { texts: new Map(Object.entries(saves)), keep },
        onEvent,
        order: { host: kind },
        about: { kind, cover },
      },
    );
    for (const message of early.splice(0)) tell(message);
    fit();
    el.replaceChildren(frame);
  }
  open().catch((error) => stop(sentence(error)));
});
