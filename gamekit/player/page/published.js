// A published game's page: it loads the parts from beside it, and keeps saves in this browser.

import { button, make } from "../../link/dom.js";
import { keptUnder, openShelf } from "../../link/kept.js";
import { showProgress, showStopped, startPlayer } from "./player.js";
import { keepOffline, registerOffline, site } from "./visit.js";

const LINK = /^#(play|feedback)=/;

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

/** Where this page's links lead. One on a disk has no address to give, but for its owner's folders. */
function linksHere() {
  if (!location.protocol.startsWith("http"))
    return { address: "index.html", remark: "This page is not on the web. Put the game's web address before the #." };
  const framed = "The link opens this game outside the site that it is on, and may end when the game is updated.";
  return { address: location.origin + location.pathname, remark: top === self ? "" : framed };
}

async function copyLink({ target }) {
  const box = target.closest(".gk-link")?.querySelector("input");
  box?.select();
  if (!(box && target.matches(".gk-copy"))) return;
  // Plain HTTP has no clipboard, and a frame may be refused it.
  const copying = navigator.clipboard?.writeText(box.value) ?? Promise.reject();
  const copied = await copying.then(
    () => true,
    () => document.execCommand("copy"),
  );
  target.firstChild.data = copied ? "Copied" : "Copy it by hand";
}

async function start() {
  const { parts, edition, policy } = site;
  const registering = registerOffline().catch(() => undefined);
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
  if (!loaded) return;
  const registration = await Promise.race([registering, new Promise((resolve) => setTimeout(resolve, 2000))]);
  // In an arcade the games are by many hands. Once the page has its parts, they get no network.
  if (policy) document.head.append(make("meta", { "http-equiv": "Content-Security-Policy", content: policy }));

  const page = { ...linksHere(), edition, link: location.hash };
  // A link is followed once, so that a reload carries on with what the player has done since.
  const onEvent = ({ type }) => {
    if (type === "result") return;
    page.link = "";
    if (type === "shown") keepOffline(registration, Object.values(parts).flat());
    if (type === "shown" && LINK.test(location.hash)) history.replaceState(null, "", location.href.split("#")[0]);
  };
  startPlayer(loaded, { saves: await saves, query: location.search, links: !policy, order: { page }, onEvent });
}

addEventListener("hashchange", () => LINK.test(location.hash) && location.reload());
document.addEventListener("click", copyLink);

start();
