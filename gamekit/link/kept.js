// The browser's one copy of a student's work: drafts, and whatever a server may lose, as Binder does.
//
// It is texts by key, in one IndexedDB database. That is written a moment later, and a tab may close
// sooner. So a text is first noted in localStorage, which is instant but small, until the database
// has it. Whoever next reads finds a note that was left, as it does all that older releases put there.

const NOTE = "gamekit-";

/** What the database has yet to take. Where it never does, this lasts as long as the page. */
const unwritten = new Map();
let database;

/** Storage may be turned off, or full. */
function safely(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}

/** A database, or undefined if the browser refuses. `create` is called if it is not there. */
const open = (name, create) =>
  new Promise((resolve) => {
    const opening = indexedDB.open(name, 1);
    opening.onupgradeneeded = () => create(opening);
    opening.onsuccess = () => resolve(opening.result);
    opening.onerror = (event) => resolve(event.preventDefault());
  }).catch(() => undefined);

/** The results of the requests that `act` makes, once they are done. Undefined if they failed. */
const transact = (opened, store, mode, act) =>
  new Promise((resolve, reject) => {
    const transaction = opened.transaction(store, mode);
    const requests = act(transaction.objectStore(store));
    transaction.oncomplete = () => resolve(requests.map((request) => request.result));
    transaction.onabort = reject;
  }).catch(() => undefined);

async function use(mode, act) {
  database ??= open("gamekit", (opening) => opening.result.createObjectStore("kept"));
  return transact(await database, "kept", mode, act);
}

/**
 * Keeps a text, or forgets it if it is "". It gives whether there was room.
 * A copy of what the server has is not `urgent`, and leaves the notes' little room to typing.
 */
export async function keep(key, text, urgent = true) {
  const note = () => safely(() => localStorage.getItem(NOTE + key));
  if (urgent) safely(() => localStorage.setItem(NOTE + key, text));
  const mine = { text, noted: note() };
  unwritten.set(key, mine);
  const written = await use("readwrite", (store) => [text ? store.put(text, key) : store.delete(key)]);
  if (written && unwritten.get(key) === mine) {
    unwritten.delete(key);
    if (note() === mine.noted) safely(() => localStorage.removeItem(NOTE + key));
  }
  return Boolean(written) || mine.noted === text;
}

/**
 * Each text whose key starts so, by the rest of its key.
 * @returns {Promise<Map<string, string>>}
 */
export async function keptUnder(prefix) {
  for (const [name, text] of safely(() => Object.entries(localStorage)) ?? []) {
    const key = name.slice(NOTE.length);
    if (name.startsWith(NOTE + prefix) && !unwritten.has(key)) keep(key, text, false);
  }
  const range = () => IDBKeyRange.bound(prefix, `${prefix}\uffff`);
  const [keys, texts] = (await use("readonly", (store) => [store.getAllKeys(range()), store.getAll(range())])) ?? [[]];
  const found = new Map(keys.map((key, at) => [key, texts[at]]));
  for (const [key, { text }] of unwritten) if (key.startsWith(prefix)) found.set(key, text);
  return new Map([...found].filter(([, text]) => text).map(([key, text]) => [key.slice(prefix.length), text]));
}

/**
 * The values under a prefix, to read at once and to write as they are typed. Every shelf with that
 * prefix, in any tab, follows the others until `signal` is aborted, and tells `onChange` the key.
 * @param {string} prefix
 * @param {AbortSignal} [signal]
 */
export async function openShelf(prefix, signal, onChange = (_key) => {}) {
  const texts = await keptUnder(prefix);
  const others = new BroadcastChannel(NOTE + prefix);
  others.onmessage = ({ data: [key, text] }) => {
    texts.set(key, text);
    if (!signal?.aborted) onChange(key);
  };
  signal?.addEventListener("abort", () => others.close());
  return {
    /** Null if there is none. */
    get: (key) => safely(() => JSON.parse(texts.get(key) ?? "")) ?? null,
    /** Null forgets it. It gives whether there was room. */
    set(key, value) {
      const text = value == null ? "" : JSON.stringify(value);
      texts.set(key, text);
      safely(() => others.postMessage([key, text]));
      return keep(prefix + key, text);
    },
  };
}

/** Takes over an older release's database, a value at a time. `place(store, key, value)` gives the key and text. */
export async function moveIn(name, place) {
  const old = await open(name, (opening) => opening.transaction.abort());
  if (!old) return;
  for (const store of old.objectStoreNames) {
    const listed = await transact(old, store, "readonly", (held) => [held.getAllKeys()]);
    for (const key of listed?.[0] ?? []) {
      const [value] = (await transact(old, store, "readonly", (held) => [held.get(key)])) ?? [];
      const [newKey, text] = value ? place(store, key, value) : [];
      if (text && (await keep(newKey, text, false)))
        await transact(old, store, "readwrite", (held) => [held.delete(key)]);
    }
  }
  old.close(); // It is left empty. Deleting it would wait for every old tab to close.
}
