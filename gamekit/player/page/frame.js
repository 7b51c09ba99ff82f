// Plays a game in a frame that has no origin, no storage and no network. framed.js is the other end.

import { make } from "../../link/dom.js";

/**
 * Gives the frame, to be put in a page. Taking it out again ends the game.
 * `onEvent` also hears "height", which is that of the frame's content, and "host", with the `text` of
 * what inside/hosted.py says. The frame's `tell` takes a `host` message for that, or the window's `room`.
 * @param {string} page From `framed_page` in pages.py. It carries the content security policy.
 * @param {import("./line.js").Parts} parts
 * @param {import("./player.js").Options & {about?: object}} options
 */
export function playerInFrame(page, parts, { saves, onEvent, ...options }) {
  const frame = make("iframe", {
    title: "The game",
    // The policy lets no form be sent. The box for typed moves needs only its submit event.
    sandbox: "allow-scripts allow-forms allow-downloads",
    allow: "fullscreen *; gamepad *; autoplay *; accelerometer *; gyroscope *",
    srcdoc: page,
  });
  const { port1, port2 } = new MessageChannel();
  let keeping = Promise.resolve();
  port1.onmessage = ({ data }) => {
    if (data.type !== "keep") return onEvent?.(data);
    const kept = () => saves.keep(`${data.key}`, `${data.text}`).catch(() => false);
    keeping = keeping.then(kept).then((isKept) => port1.postMessage({ isKept }));
  };
  addEventListener("message", function hand({ source }) {
    if (!source || source !== frame.contentWindow) return;
    removeEventListener("message", hand);
    frame.contentWindow.postMessage({ ...options, parts, texts: saves.texts }, "*", [port2]);
  });
  // A game has only a worker, which can send no frame anywhere. Should the frame go all the same, it is ended.
  let loads = 0;
  frame.onload = () => {
    if (!loads++) return;
    port1.close();
    frame.remove();
    onEvent?.({ type: "stopped", why: "The game's frame was loaded afresh, so it was stopped." });
  };
  return Object.assign(frame, { tell: (message) => port1.postMessage(message) });
}
