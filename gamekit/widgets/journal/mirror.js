// The browser's own copy of a journal, for a server that loses its disk, as Binder does.
// Where the browser refuses storage, the copy lasts only as long as the page.

const MIRROR_FORMAT = 1;

async function openMirror(owner, ask) {
  const done = (request) =>
    new Promise((resolve) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = request.onblocked = () => resolve(undefined);
    });
  let database;
  try {
    const opening = indexedDB.open(`gamekit-journal-${owner}`, MIRROR_FORMAT);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("entries");
      opening.result.createObjectStore("pictures");
    };
    database = await done(opening);
  } catch {}
  const use = async (store, method, ...given) => {
    try {
      const mode = method.startsWith("get") ? "readonly" : "readwrite";
      return await done(database.transaction(store, mode).objectStore(store)[method](...given));
    } catch {
      return undefined;
    }
  };

  const uris = new Map();
  const mirror = {
    async keepPicture(digest, uri) {
      uris.set(digest, Promise.resolve(uri));
      await use("pictures", "put", uri, digest);
    },

    /** A picture's data URI, from the browser if it is there, or else from the kernel. */
    picture(digest) {
      const find = async () => {
        let uri = await use("pictures", "get", digest);
        if (uri) return uri;
        uri = (await ask("pictures", { digests: [digest] }).catch(() => ({})))[digest];
        if (uri) await mirror.keepPicture(digest, uri);
        else uris.delete(digest);
        return uri;
      };
      if (!uris.has(digest)) uris.set(digest, find());
      return uris.get(digest);
    },

    pictures: async (digests) =>
      (await Promise.all([...new Set(digests)].map(mirror.picture))).filter(Boolean),

    /** Copies the server's entries, and gives the copies that hold something the server lacks. */
    async compare(entries) {
      const copies = (await use("entries", "getAll")) ?? [];
      const marks = new Set(entries.flatMap((entry) => entry.marks));
      const stamps = new Set(entries.map((entry) => entry.stamp));
      const copied = new Set(copies.map((copy) => copy.stamp));
      for (const { html, ...entry } of entries.filter((entry) => !copied.has(entry.stamp))) {
        await use("entries", "put", entry, entry.stamp);
      }
      mirror.pictures(entries.flatMap((entry) => entry.digests));
      const older = copies.filter((copy) => !stamps.has(copy.stamp));
      const lost = older.filter((copy) => !copy.marks.every((mark) => marks.has(mark)));
      await mirror.forget(older.filter((copy) => !lost.includes(copy)));
      return lost.filter((copy) => !copy.removed);
    },

    /** Sends copies back to the server. */
    async recover(copies) {
      for (const copy of copies) {
        await ask("recover", { documents: [copy.document], pictures: await mirror.pictures(copy.digests) });
      }
    },

    forget: (copies) => Promise.all(copies.map((copy) => use("entries", "delete", copy.stamp))),

    forgetPictures: (digests) =>
      Promise.all(digests.map((digest) => use("pictures", "delete", digest))),
  };
  return mirror;
}
