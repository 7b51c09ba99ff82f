// A surface's sounds and music. One mute switch serves every game, and is remembered.

import { button } from "../../link/dom.js";
import { loopMusic, playTone } from "./tones.js";

const changes = new EventTarget();
let context;
let muted;
/** Only the board that was touched last plays music, so that two in a notebook do not clash. */
let touchedLast;

function isMuted() {
  try {
    muted ??= localStorage.getItem("gamekit-muted") === "true";
  } catch {
    muted = false;
  }
  return muted;
}

function switchSound() {
  muted = !isMuted();
  try {
    localStorage.setItem("gamekit-muted", muted);
  } catch {
    /* It lasts for this page. */
  }
  changes.dispatchEvent(new Event("change"));
}

function giveMusicTo(board) {
  touchedLast = board;
  changes.dispatchEvent(new Event("change"));
}

function speaker() {
  // A browser allows sound only after a click or a key.
  if (isMuted() || navigator.userActivation?.hasBeenActive === false) return null;
  context ??= new AudioContext();
  if (context.state === "suspended") context.resume();
  return context;
}

/** @param {import("./surface.js").Surface} surface */
export function startSound({ link, board, under, listen, atEnd }) {
  let heard = 0;
  const play = (sounds) => {
    if (!speaker()) return;
    for (const tone of sounds.flatMap(({ tones }) => tones))
      playTone(context, context.destination, context.currentTime, tone);
    heard += sounds.length;
    board.dataset.sounds = `${heard}`;
  };

  let loop;
  const stopMusic = () => {
    loop?.stop();
    loop = null;
    delete board.dataset.music;
  };
  const keepMusic = () => {
    const music = link.get("music");
    const plays = music?.length > 0 && !document.hidden && touchedLast === board && speaker();
    if (plays && loop?.music === music) return;
    stopMusic();
    if (!plays) return;
    loop = { music, stop: loopMusic(context, music) };
    board.dataset.music = "playing";
  };

  const mute = under.appendChild(button("", switchSound, { class: "gk-button gk-quiet gk-mute" }));
  const changed = () => {
    mute.textContent = isMuted() ? "Sound: off" : "Sound: on";
    keepMusic();
  };
  const wake = () => giveMusicTo(board);
  for (const event of ["pointerup", "keydown"]) listen(board, event, wake, true);
  listen(changes, "change", changed);
  listen(document, "visibilitychange", keepMusic);
  link.on("sounds", ({ sounds }) => play(sounds));
  link.watch("music", keepMusic);
  atEnd(stopMusic);
  changed();
  return { mute, play, wake, hush: () => touchedLast === board && giveMusicTo(null) };
}
