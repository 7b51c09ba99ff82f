// A published game's page: it loads the parts from beside it, and keeps saves in this browser.

import { button, make } from "../../link/dom.js";
import { keptUnder, openShelf } from "../../link/kept.js";
import { showProgress, showStopped, startPlayer } from "./player.js";

function fromBase64(text) {
  const quickly = /** @type {any} */ (Uint8Array).fromBase64;
  if (quickly) return quickly(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  return bytes;
}

// A piece is a script, since that alone loads from a disk, and in a sandboxed frame with no special headers.
const loadPiece = (src) =>
  new Promise((resolve, reject) => {
    const script = make("script", { src });
    script.onload = () => (script.piece ? resolve(script.piece) : reject(new Error(src)));
    script.onerror = () => reject(new Error(src));
    document.head.append(script);
    script.addEventListener("load", () => script.remove());
  }).then(fromBase64);

/** @param {Record<string, string[]>} addresses Those of each part's pieces. */
async function loadParts(addresses) {
  let loaded = 0;
  const count = Object.values(addresses).flat().length;
  const load = async (address) => {
    const bytes = await loadPiece(address);
    showProgress(0.05 + (0.55 * ++loaded) / count, "Loading…");
    return bytes;
  };
  const part = async ([name, pieces]) => [name, new Blob(await Promise.all(pieces.map(load)))];
  return Object.fromEntries(await Promise.all(Object.entries(addresses).map(part)));
}

/** Many authors' games may share one site, so each address has saves of its own. */
async function browserSaves() {
  const prefix = `player:${location.pathname.replace(/index\.html$/, "")}:`;
  const shelf = await openShelf(prefix, undefined, (key) => saves.changed?.(key, `${shelf.get(key)}`));
  const keys = [...(await keptUnder(prefix)).keys()];
  /** @type {import("./player.js").Saves} */
  const saves = { texts: new Map(keys.map((key) => [key, `${shelf.get(key)}`])), keep: shelf.set };
  return saves;
}

async function start() {
  const { parts } = JSON.parse(document.getElementById("gk-site")?.textContent ?? "");
  const noSaves = () => ({ texts: new Map(), keep: async () => false });
  const saves = browserSaves().catch(noSaves);
  const loaded = await loadParts(parts).catch(({ message }) => {
    const why = `The game did not load: "${message}" is missing or could not be fetched.`;
    const fix = "Check your connection. If this came as a zip, unzip all of it first.";
    showStopped(
      `${why} ${fix}`,
      button("Try again", () => location.reload(), { class: "gk-button gk-primary" }),
    );
  });
  if (loaded) startPlayer(loaded, { saves: await saves, query: location.search, links: true });
}

start();
