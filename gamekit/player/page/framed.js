// The page inside a sandboxed frame. Its parent hands it everything: see frame.js.

import { make } from "../../link/dom.js";
import { startPlayer } from "./player.js";

/** One page serves every game of a class, so it is told which this is. */
function dress({ kind, cover }) {
  document.body.dataset.hosted = kind;
  if (cover) document.querySelector(".gk-opening")?.prepend(make("img", { alt: "", src: cover }));
}

addEventListener("message", function begin({ source, data, ports: [port] }) {
  if (source !== parent || !port) return;
  removeEventListener("message", begin);
  const { parts, texts, about, ...options } = data;
  if (about) dress(about);
  const waiting = [];
  let line;
  port.onmessage = ({ data }) => {
    if (data.host) line.send("host", data.host);
    else if (data.room) {
      // The frame grows to fit the picture, so the picture must take its size from the window outside.
      Object.assign(window, { innerHeight: data.room });
      dispatchEvent(new Event("resize"));
    } else waiting.shift()?.(data.isKept);
  };
  const keep = (key, text) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      port.postMessage({ type: "keep", key, text });
    });
  // A game that arrives must not take the keys from someone who is typing beside the frame.
  const player = Object.assign(document.getElementById("gk-player") ?? {}, { inert: true });
  function onEvent(event) {
    if (event.type === "shown") player.inert = false;
    port.postMessage(event);
  }
  function onLine(opened) {
    line = opened;
    line.on("host", (text) => port.postMessage({ type: "host", text }));
  }
  startPlayer(parts, { ...options, saves: { texts, keep }, onEvent, onLine });
  const tellHeight = () => port.postMessage({ type: "height", height: document.body.offsetHeight });
  new ResizeObserver(tellHeight).observe(document.body);
});
parent.postMessage("gamekit: ready", "*");
