// The browser's own copy of a journal, for a server that loses its disk, as Binder does.

import { keep, keptUnder, moveIn } from "../../link/kept.js";

/** The entries that have no copy, the copies with a version that the server lacks, and those that it has outgrown. */
export function differences(entries, copies) {
  const marks = new Set(entries.flatMap((entry) => entry.marks));
  const [stamps, copied] = [entries, copies].map((listed) => new Set(listed.map(({ stamp }) => stamp)));
  const older = copies.filter((copy) => !stamps.has(copy.stamp));
  const isKnown = (copy) => copy.marks.every((mark) => marks.has(mark));
  return {
    uncopied: entries.filter((entry) => !copied.has(entry.stamp)),
    lost: older.filter((copy) => !isKnown(copy) && !copy.removed),
    outgrown: older.filter(isKnown),
  };
}

export async function openMirror(owner, ask) {
  const place = (kind, key = "") => `journal-${owner}-${kind}-${key}`;
  const put = (kind, key, text) => keep(place(kind, key), text, false);
  await moveIn(`gamekit-journal-${owner}`, (kind, key, value) => [
    place(kind, key),
    kind === "entries" ? JSON.stringify(value) : value,
  ]);

  const uris = new Map();
  const mirror = {
    async keepPicture(digest, uri) {
      uris.set(digest, Promise.resolve(uri));
      await put("pictures", digest, uri);
    },

    /** A picture's data URI, from the browser if it is there, or else from the kernel. */
    picture(digest) {
      const find = async () => {
        let uri = (await keptUnder(place("pictures", digest))).get("");
        if (uri) return uri;
        uri = (await ask("pictures", { digests: [digest] }).catch(() => ({})))[digest];
        if (uri) await mirror.keepPicture(digest, uri);
        else uris.delete(digest);
        return uri;
      };
      if (!uris.has(digest)) uris.set(digest, find());
      return uris.get(digest);
    },

    pictures: async (digests) => (await Promise.all([...new Set(digests)].map(mirror.picture))).filter(Boolean),

    async show(image, digest) {
      const uri = await mirror.picture(digest);
      if (uri) image.src = uri;
    },

    /** Copies the server's entries, and gives the copies that hold something the server lacks. */
    async compare(entries) {
      const copies = [...(await keptUnder(place("entries"))).values()].map((text) => JSON.parse(text));
      const { uncopied, lost, outgrown } = differences(entries, copies);
      await Promise.all(uncopied.map(({ html, ...entry }) => put("entries", entry.stamp, JSON.stringify(entry))));
      mirror.pictures(entries.flatMap((entry) => entry.digests));
      await mirror.forget(outgrown);
      return lost;
    },

    /** Sends copies back to the server. */
    async recover(copies) {
      for (const copy of copies) {
        await ask("recover", { documents: [copy.document], pictures: await mirror.pictures(copy.digests) });
      }
    },

    forget: (copies) => Promise.all(copies.map((copy) => put("entries", copy.stamp, ""))),

    forgetPictures: (digests) => Promise.all(digests.map((digest) => put("pictures", digest, ""))),
  };
  return mirror;
}
