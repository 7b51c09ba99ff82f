// The page's end of a worker. All that a worker sends is data from a stranger: the game's own code
// runs there, and can send anything.

const PATIENCE = 15; // seconds
const BUSY_AFTER = 3;
const MOST_A_SECOND = 5000; // messages
const LONGEST = 50_000_000; // letters in one message

/**
 * @typedef {object} Parts Three gzipped tars, as publishing.py makes them.
 * @property {Blob} runtime
 * @property {Blob} toolkit
 * @property {Blob} game
 *
 * @typedef {ReturnType<typeof openLine>} Line
 */

/** Its address makes it a stranger even to the page, so it has none of the site's storage. */
const newWorker = () => {
  const text = document.getElementById("gk-worker")?.textContent ?? "";
  return new Worker(`data:text/javascript,${encodeURIComponent(text)}`, { type: "module" });
};

/**
 * Starts a worker. `onEnd` is given a sentence if it has to be ended, or fails by itself.
 * @param {Parts} parts
 * @param {object} order See inside/start.py.
 * @param {{onEnd: (why: string) => void, onBusy?: (busy: boolean) => void, patience?: number}} options
 */
export function openLine(parts, order, { onEnd, onBusy, patience = PATIENCE }, worker = newWorker()) {
  /** @type {Map<string, (text: string, buffers: Uint8Array[]) => void>} */
  const listeners = new Map();
  let [watching, closed, silent, count, asked] = [false, false, 0, 0, ""];

  // It counts its own turns and not the time, so a sleeping laptop costs a game nothing.
  const watchdog = setInterval(() => {
    count = 0;
    if (!watching) return;
    if (!asked) {
      asked = `${Math.random()}`;
      worker.postMessage({ to: "ping", text: asked });
    } else if (++silent >= patience) {
      end(`The game did not answer for ${patience} seconds, so it was stopped. It may have a loop that never ends.`);
    } else if (silent === BUSY_AFTER) onBusy?.(true);
  }, 1000);

  function close() {
    closed = true;
    clearInterval(watchdog);
    worker.terminate();
  }
  function end(why) {
    if (closed) return;
    close();
    onEnd(why);
  }

  worker.onerror = () => end("This browser could not start the game. Try a newer Chrome, Firefox or Safari.");
  worker.onmessage = ({ data }) => {
    if (closed) return;
    const { to, text, buffers = [] } = data ?? {};
    const isSound = Array.isArray(buffers) && buffers.every((buffer) => buffer instanceof Uint8Array);
    if (++count > MOST_A_SECOND) return end("The game sent far too many messages, so it was stopped.");
    if (typeof text !== "string" || text.length > LONGEST || !isSound) return end(garbled());
    if (to === "failed") return end(`The game stopped. ${text.trim().slice(-600)}`);
    if (to === "step" && text === "game") watching = true;
    if (to === "ping" && text === asked) {
      if (silent >= BUSY_AFTER) onBusy?.(false);
      [silent, asked] = [0, ""];
    }
    try {
      listeners.get(to)?.(text, buffers);
    } catch (error) {
      end(garbled(error));
    }
  };
  worker.postMessage({ parts, order: JSON.stringify(order) });

  return {
    send(to, message, buffers = []) {
      if (!closed) worker.postMessage({ to, text: JSON.stringify(message), buffers });
    },
    /** There is one listener for each name. */
    on: (to, listener) => listeners.set(to, listener),
    end,
    close,
  };
}

export function garbled(error) {
  if (error) console.warn(error);
  return "The game sent something that this page cannot show, so it was stopped.";
}

/**
 * One of a worker's links.
 * @param {Line} line
 * @returns {import("../../link/link.js").Port}
 */
export function portOf(line, name, amend = (message) => message) {
  const [values, listeners, watchers] = [new Map(), new Set(), new Set()];
  const join = (set, member) => {
    set.add(member);
    return () => void set.delete(member);
  };
  line.on(name, (text, buffers) => {
    const { share, value, message } = JSON.parse(text);
    if (share) {
      values.set(share, value);
      for (const [watched, listener] of [...watchers]) if (watched === share) listener();
    } else {
      const views = buffers.map((bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength));
      for (const listener of [...listeners]) listener(message, views);
    }
  });
  return {
    send: (message, buffers) => line.send(name, amend(message), /** @type {any} */ (buffers)),
    listen: (listener) => join(listeners, listener),
    get: (shared) => values.get(shared),
    watch: (shared, listener) => join(watchers, [shared, listener]),
  };
}
