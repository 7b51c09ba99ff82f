// Plays a game in a frame that has no origin, no storage and no network. framed.js is the other end.

import { make } from "../../link/dom.js";

/**
 * Gives the frame, to be put in a page. Taking it out again ends the game.
 * `onEvent` also hears "height", which is that of the frame's content.
 * @param {string} page From `framed_page` in pages.py. It carries the content security policy.
 * @param {import("./line.js").Parts} parts
 * @param {import("./player.js").Options} options
 */
export function playerInFrame(page, parts, { saves, onEvent, ...options }) {
  const frame = make("iframe", {
    title: "The game",
    // The policy lets no form be sent. The box for typed moves needs only its submit event.
    sandbox: "allow-scripts allow-forms allow-downloads",
    allow: "fullscreen *; gamepad *; autoplay *",
    srcdoc: page,
  });
  const { port1, port2 } = new MessageChannel();
  let keeping = Promise.resolve();
  port1.onmessage = ({ data }) => {
    if (data.type !== "keep") return onEvent?.(data);
    const kept = () => saves.keep(`${data.key}`, `${data.text}`).catch(() => false);
    keeping = keeping.then(kept).then((isKept) => port1.postMessage(isKept));
  };
  addEventListener("message", function hand({ source }) {
    if (!source || source !== frame.contentWindow) return;
    removeEventListener("message", hand);
    frame.contentWindow.postMessage({ ...options, parts, texts: saves.texts }, "*", [port2]);
  });
  return frame;
}
