// A surface's sounds and music. One mute switch serves every game, and is remembered.

import { button } from "../../link/dom.js";
import { clipsOver, playClip } from "./clips.js";
import { loopMusic } from "./music.js";
import { playTone } from "./tones.js";

const TOO_LATE = 500; // ms, for a sound whose file was still on its way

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
  if (!context || context.state === "closed") context = new AudioContext();
  // After a call or a locked screen, iOS leaves it "interrupted".
  if (context.state !== "running") context.resume().catch(() => {});
  return context;
}

/** @param {import("./surface.js").Surface} surface */
export function startSound({ link, board, under, listen, atEnd }) {
  const clipOf = clipsOver(link);
  let heard = 0;
  const playFile = async ([key, start, volume]) => {
    const askedAt = performance.now();
    const buffer = await clipOf(key);
    if (!buffer || performance.now() - askedAt > TOO_LATE || !speaker()) return;
    playClip(context, context.destination, context.currentTime + start, buffer, volume);
  };
  const play = (sounds) => {
    // An interrupted speaker's time stands still, so all that it was given would sound at once.
    if (!speaker() || context.state === "interrupted") return;
    sounds.flatMap(({ clips }) => clips).forEach(playFile);
    for (const tone of sounds.flatMap(({ tones }) => tones))
      playTone(context, context.destination, context.currentTime, tone);
    heard += sounds.length;
    board.dataset.sounds = `${heard}`;
  };

  let loop;
  /** Where the last music stopped, so that a pause does not send a long piece back to its start. */
  let left = { piece: "", seconds: 0 };
  const stopMusic = () => {
    if (loop) left = { piece: JSON.stringify(loop.music), seconds: loop.stop() };
    loop = null;
    delete board.dataset.music;
  };
  const keepMusic = () => {
    const music = link.get("music");
    const plays = music?.length > 0 && !document.hidden && touchedLast === board && speaker();
    if (plays && loop?.music === music) return;
    stopMusic();
    if (!plays) return;
    loop = { music, stop: loopMusic(context, music, clipOf, left.piece === JSON.stringify(music) ? left.seconds : 0) };
    board.dataset.music = "playing";
  };

  const mute = under.appendChild(button("", switchSound, { class: "gk-button gk-quiet gk-mute" }));
  const changed = () => {
    mute.textContent = isMuted() ? "Sound: off" : "Sound: on";
    keepMusic();
  };
  const wake = () => {
    speaker(); // iOS starts one only inside a tap, and a game's sounds come a moment after it.
    giveMusicTo(board);
  };
  for (const event of ["pointerup", "touchend", "click", "keydown"]) listen(board, event, wake, true);
  listen(changes, "change", changed);
  listen(document, "visibilitychange", keepMusic);
  link.on("sounds", ({ sounds }) => play(sounds));
  link.on("fetch sounds", ({ keys }) => keys.forEach(clipOf));
  link.watch("music", keepMusic);
  atEnd(stopMusic);
  changed();
  const fromTheTop = () => {
    stopMusic();
    left = { piece: "", seconds: 0 };
  };
  return { mute, play, wake, fromTheTop, hush: () => touchedLast === board && giveMusicTo(null) };
}
