// The page's end of the link with Python: requests, events, shared values and files. See link.py.

import { make } from "./dom.js";
import { showLost } from "./lost.js";

/**
 * @typedef {object} Port What carries a link's messages. `listen` and `watch` give a way to stop.
 * @property {(message: object, buffers?: ArrayBuffer[]) => void} send
 * @property {(listener: (message: any, buffers: DataView[]) => void) => () => void} listen
 * @property {(name: string) => any} get
 * @property {(name: string, listener: () => void) => () => void} watch
 *
 * @typedef {ReturnType<typeof connect>} Link
 */

const PIECE = 1_000_000;
const PATIENCE = 20_000;
const FILE_PATIENCE = 180_000;
const SILENT = "the server is not answering. Wait a moment and try again, or reload the page.";

export function freshId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const sentence = (error) => error.message[0].toUpperCase() + error.message.slice(1);

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(bytes < 1e7 ? 1 : 0)} MB`;
const howFar = (doing, bytes, size) => `${doing}… ${megabytes(bytes)}${size ? ` of ${megabytes(size)}` : ""}`;

/**
 * Each call resolves to the kernel's answer, or fails with a sentence. An error is marked `silent`
 * if the kernel said nothing, and the page then shows its notice of that. `onProgress` is given words to show.
 * @param {Port} port
 */
export function connect(port) {
  const waiting = new Map();
  const line = new AbortController();
  const untilHungUp = (stop) => line.signal.addEventListener("abort", stop);
  const lost = () => line.signal.aborted || showLost("silence", true);
  const heard = () => showLost("silence", false);
  untilHungUp(heard);
  untilHungUp(port.listen(heard));
  untilHungUp(port.listen((message, buffers) => waiting.get(message.ticket)?.({ ...message, buffers })));

  /** Sends messages under one ticket, and waits for the reply to it. With no patience, for ever. */
  const exchange = (messages, patience, buffers = []) =>
    new Promise((resolve, reject) => {
      const ticket = freshId();
      const giveUp = () => {
        lost();
        settle({ error: SILENT, silent: true });
      };
      const timer = patience && setTimeout(giveUp, patience);
      const settle = (reply) => {
        clearTimeout(timer);
        waiting.delete(ticket);
        if (reply.error) reject(Object.assign(new Error(reply.error), { silent: reply.silent }));
        else resolve(reply);
      };
      waiting.set(ticket, settle);
      try {
        for (const message of messages) port.send({ ticket, ...message }, buffers);
      } catch {
        giveUp();
      }
    });

  async function ask(name, details = {}, patience = PATIENCE) {
    const text = JSON.stringify({ ask: name, ...details }).replace(
      /[\ud800-\udfff]/g, // A cut between pieces must not fall inside an emoji.
      (half) => `\\u${half.charCodeAt(0).toString(16)}`,
    );
    const pieces = [];
    for (let at = 0; at < text.length; at += PIECE) {
      pieces.push({ piece: text.slice(at, at + PIECE), last: at + PIECE >= text.length });
    }
    const { answer, long } = await exchange(pieces, patience && patience + text.length / 100);
    return long ? JSON.parse(await (await pull(long)).text()) : answer;
  }

  async function pull({ file, size }, onProgress = (_words) => {}) {
    const pieces = [];
    for (let bytes = 0; ; ) {
      const { last, buffers } = await exchange([{ pull: file }], FILE_PATIENCE / 3);
      pieces.push(new Blob(buffers)); // The browser may keep a blob on its disk.
      if (last) return new Blob(pieces);
      bytes += pieces.at(-1).size;
      onProgress(howFar("Downloading", bytes, size));
    }
  }

  /** Asks for a file, and gives its `name` and `blob` once all of it is here. */
  async function fetchFile(name, details = {}, onProgress = (_words) => {}) {
    const slow = setTimeout(() => onProgress("Making the file…"), 400);
    const file = await ask(name, details, FILE_PATIENCE).finally(() => clearTimeout(slow));
    const blob = await pull(file, onProgress).catch((error) => {
      error.message = `The download stopped, and no file was saved. ${sentence(error)}`;
      throw error;
    });
    return { name: file.name, blob };
  }

  /** Asks for a file and saves it. It gives the file's name. */
  async function save(name, details, onProgress) {
    const file = await fetchFile(name, details, onProgress);
    saveFile(file.name, file.blob);
    return file.name;
  }

  let giving = Promise.resolve();

  /** Asks, with a File for the kernel to read. The kernel holds one at a time, so they take turns. */
  function give(name, file, details = {}, onProgress = (_words) => {}) {
    const given = giving.then(() => push(name, file, details, onProgress));
    giving = given.catch(() => {});
    return given;
  }

  async function push(name, file, details, onProgress) {
    const about = { push: freshId(), name: file.webkitRelativePath || file.name, size: file.size };
    for (let at = 0; at === 0 || at < file.size; at += PIECE) {
      if (at) onProgress(howFar("Sending", at, file.size));
      const piece = await file
        .slice(at, at + PIECE)
        .arrayBuffer()
        .catch(() => {
          throw new Error(`"${file.name}" can't be read. Choose it again.`);
        });
      await exchange([{ ...about, at }], FILE_PATIENCE / 3, file.size ? [piece] : []);
    }
    if (file.size > PIECE) onProgress("Reading the file…");
    return ask(name, { ...details, upload: about.push }, FILE_PATIENCE + file.size / 1000);
  }

  return {
    ask,
    fetchFile,
    save,
    give,
    /** Sends an event, which is not answered. */
    tell(type, details = {}) {
      if (!line.signal.aborted) port.send({ type, ...details });
    },
    /** Calls `listener` with each event of that type. */
    on: (type, listener) => untilHungUp(port.listen((event) => event.type === type && listener(event))),
    /** A value that Python shares. */
    get: port.get,
    watch(name, listener) {
      untilHungUp(port.watch(name, heard));
      untilHungUp(port.watch(name, listener));
    },
    /** Shows the notice until Python is next heard. For a page that waited in vain for an event. */
    lost,
    /** Aborted once the view has gone. Give it to addEventListener. */
    signal: line.signal,
    hangUp: () => line.abort(),
  };
}
