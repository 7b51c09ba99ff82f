// The page inside a sandboxed frame. Its parent hands it everything: see frame.js.

import { startPlayer } from "./player.js";

addEventListener("message", function begin({ source, data, ports: [port] }) {
  if (source !== parent || !port) return;
  removeEventListener("message", begin);
  const { parts, texts, ...options } = data;
  const waiting = [];
  port.onmessage = ({ data: isKept }) => waiting.shift()?.(isKept);
  const keep = (key, text) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      port.postMessage({ type: "keep", key, text });
    });
  startPlayer(parts, { ...options, saves: { texts, keep }, onEvent: (event) => port.postMessage(event) });
  const tellHeight = () => port.postMessage({ type: "height", height: document.body.offsetHeight });
  new ResizeObserver(tellHeight).observe(document.body);
});
parent.postMessage("gamekit: ready", "*");
