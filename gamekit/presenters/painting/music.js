// Plays a sound round and round. A clip is a row of its key, its start and its volume.

import { playClip } from "./clips.js";
import { playTone } from "./tones.js";

const AHEAD = 1; // seconds

/** One file alone loops with no gap, and can be taken up `from` some seconds in. */
function loopFile(context, output, [key, , volume], clipOf, from) {
  let source;
  let [began, isStopped] = [0, false];
  clipOf(key).then((buffer) => {
    if (!buffer || isStopped) return;
    began = context.currentTime;
    source = playClip(context, output, began, buffer, volume, { loop: true, from: from % buffer.duration });
  });
  return () => {
    isStopped = true;
    source?.stop();
    return from + (source ? context.currentTime - began : 0);
  };
}

function loopParts(context, output, { tones, clips, length }, clipOf) {
  const sources = new Set();
  let isStopped = false;
  const startClip = async (when, key, volume) => {
    const buffer = await clipOf(key);
    if (!buffer || isStopped) return;
    const source = playClip(context, output, when, buffer, volume, { from: Math.max(0, context.currentTime - when) });
    sources.add(source);
    source.addEventListener("ended", () => sources.delete(source));
  };
  const parts = [
    ...tones.map((tone) => ({ start: tone[2], play: (bar) => playTone(context, output, bar, tone) })),
    ...clips.map(([key, start, volume]) => ({ start, play: (bar) => startClip(bar + start, key, volume) })),
  ].sort((a, b) => a.start - b.start);
  let [bar, next] = [context.currentTime + 0.1, 0];
  const schedule = () => {
    while (parts.length && bar + parts[next].start < context.currentTime + AHEAD) {
      parts[next].play(bar);
      if (++next === parts.length) [bar, next] = [bar + length, 0];
    }
  };
  const timer = setInterval(schedule, 300);
  schedule();
  return () => {
    isStopped = true;
    clearInterval(timer);
    for (const source of sources) source.stop();
    return 0;
  };
}

/** It gives the way to stop, which gives the seconds to take it up from. */
export function loopMusic(context, music, clipOf, from = 0) {
  const output = new GainNode(context);
  output.connect(context.destination);
  const isOneFile = music.clips.length === 1 && !music.tones.length;
  const stop = isOneFile
    ? loopFile(context, output, music.clips[0], clipOf, from)
    : loopParts(context, output, music, clipOf);
  return () => {
    output.disconnect();
    return stop();
  };
}
