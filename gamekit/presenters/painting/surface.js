// The page's end of a surface: what a board, a stage and a level editor have in common.

import { make } from "../../link/dom.js";
import { answerFrames, keepTimer, watchForLoss } from "./frames.js";
import { joinKeyboard } from "./keys.js";
import { fitPixels, watchScreen } from "./screen.js";
import { startSound } from "./sound.js";

/**
 * @typedef {object} Canvas What the host paints on.
 * @property {(listener: (tags: any, drawn: Promise<unknown>) => void) => void} onFrame Calls as each frame arrives.
 * @property {(listener: () => void) => void} onResize
 * @property {() => number[]} size In the screen's own pixels.
 * @property {() => boolean} isClosed
 * @property {(holder: Element) => Promise<boolean>} drawStraightInto Saves a copy. If true, the picture was wiped.
 *
 * @typedef {object} Surface
 * @property {import("../../link/link.js").Link} link
 * @property {Canvas} canvas
 * @property {HTMLElement} el Lies over the picture, and takes the pointer and the focus.
 * @property {HTMLElement} picture Holds the canvases and `el`.
 * @property {HTMLElement} under Holds the words and buttons below the picture.
 * @property {HTMLElement} board Holds `picture` and `under`.
 * @property {() => void} focus
 * @property {(target: EventTarget, event: string, listener: (event: any) => unknown, capture?: boolean) => void} listen
 * @property {(tidy: () => void) => void} atEnd
 *
 * @typedef {object} Part What a board, a stage or an editor adds to its surface.
 * @property {(event: any, at: {inside: boolean, again: boolean}) => boolean} offerKey See keys.js.
 * @property {() => boolean} hasKeys
 * @property {number} [margin] See screen.js.
 * @property {() => void} [bringIntoSight]
 * @property {(tags: any) => void} [drawn] Is called as soon as a frame is on the canvas.
 * @property {(tags: any) => boolean} [askedFor] Whether it asked for that frame, which then needs no answer.
 *
 * @typedef {(surface: Surface, sound: ReturnType<typeof startSound>) => Part} StartPart
 */

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

// The theme's sheet arrives by itself, a moment before or after this script.
async function fontsLoaded() {
  const load = (weight) => document.fonts.load(`${weight} 9px Nunito`).catch(() => [0]);
  for (let tries = 0; tries < 60; tries++) {
    const faces = await Promise.all([600, 800].map(load));
    if (faces.every((found) => found.length) && document.getElementById("gk-sheet-board")) return;
    await pause(25);
  }
}

/** Writing the same words again would make a screen reader say them again. */
export function write(line, text = "") {
  if (line.textContent !== text) line.textContent = text;
}

/** Where an event happened in an element, from 0 to 1 across and down. */
export const placeIn = (box, { clientX, clientY }) => [(clientX - box.x) / box.width, (clientY - box.y) / box.height];

/**
 * @param {import("../../link/link.js").Link} link
 * @param {HTMLElement} el
 * @param {Canvas | Promise<Canvas>} coming
 * @param {StartPart} startPart
 */
export async function openSurface(link, el, coming, startPart) {
  const { signal } = link;
  el.classList.add("gk-bridge");
  const canvas = await coming;
  while (!el.isConnected && !signal.aborted) await pause(15);
  await fontsLoaded();
  const picture = el.closest(".gk-surface");
  const board = el.closest(".gk-board") ?? picture?.parentElement;
  if (signal.aborted || !(picture instanceof HTMLElement && board instanceof HTMLElement)) return;
  board.dataset.busy = "true";
  /** @type {Surface} */
  const surface = {
    link: watchForLoss(link, canvas, () => board.dataset.busy === "true"),
    canvas,
    el,
    picture,
    board,
    under: board.appendChild(make("div", { class: "gk-under" })),
    focus: () => el.focus({ preventScroll: true }),
    listen: (target, event, listener, capture) => target.addEventListener(event, listener, { capture, signal }),
    atEnd: (tidy) => signal.addEventListener("abort", tidy),
  };
  surface.atEnd(() => surface.under.remove());
  fitPixels(surface);
  keepTimer(surface);
  const sound = startSound(surface);
  const part = startPart(surface, sound);
  answerFrames(surface, part);
  watchScreen(surface, part.margin);
  joinKeyboard(surface, part, sound.wake);
}
