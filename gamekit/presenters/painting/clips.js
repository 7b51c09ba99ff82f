// Sounds from files. Each crosses the link once for the whole page, and is known by its digest.

const MOST_VOICES = 8; // of one sound at once, so that one played at every tick does not roar

/** @type {Map<string, Promise<AudioBuffer | null>>} Null is a file that this browser can't play. */
const loaded = new Map();
const voices = new WeakMap();

async function decode(blob) {
  // Unlike a speaker's, this kind of context needs no click first.
  const decoder = new OfflineAudioContext(1, 1, 48_000);
  return decoder.decodeAudioData(await blob.arrayBuffer()).catch(() => null);
}

/**
 * Gives the way to get a sound, or null. Python is told once of each that the browser refuses.
 * @param {import("../../link/link.js").Link} link
 */
export function clipsOver(link) {
  const refused = new Set();
  return async (key) => {
    if (!loaded.has(key)) {
      const coming = link.fetchFile("sound", { key }).then(({ blob }) => decode(blob));
      loaded.set(key, coming);
    }
    try {
      const buffer = await loaded.get(key);
      if (!buffer && !refused.has(key)) link.tell("unplayable", { key });
      if (!buffer) refused.add(key);
      return buffer;
    } catch {
      loaded.delete(key); // The line dropped, so the next playing asks again.
      return null;
    }
  };
}

export function playClip(context, output, when, buffer, volume, { loop = false, from = 0 } = {}) {
  const source = new AudioBufferSourceNode(context, { buffer, loop });
  const gain = new GainNode(context, { gain: volume });
  source.connect(gain).connect(output);
  const playing = voices.get(buffer) ?? new Set();
  voices.set(buffer, playing.add(source));
  if (playing.size > MOST_VOICES) {
    const [oldest] = playing;
    playing.delete(oldest);
    oldest.stop();
  }
  source.onended = () => {
    playing.delete(source);
    gain.disconnect();
  };
  source.start(when, from);
  return source;
}
