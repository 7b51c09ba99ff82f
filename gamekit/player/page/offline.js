// Made with gamekit. This service worker keeps a copy of each page that was visited, for when there is no network.
// A page is always asked for afresh, so a game that is published again is seen at once. visit.js is the other end.

const keeper = /** @type {any} */ (globalThis);
const { scope } = keeper.registration;
const CACHE = `gamekit ${scope}`;
const PIECE = /^parts\/[a-z]+-[0-9a-f]{12}-\d+\.js$/;
const OURS = /^(games\/[a-z0-9-]+\/)?(|journal\.html|licences\.txt|cover\.webp)$/;
const LIST = "?files";
const PATIENCE = 6000;
const AWAY = "You are offline, and this page has not been opened in this browser yet. Go online, and try again.";

const keyOf = (address) => address.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
const nameOf = (address) => (address.startsWith(scope) ? keyOf(address).slice(scope.length) : "?");

async function afresh(request) {
  const asked = fetch(request, { cache: "no-cache" });
  const kept = await caches.match(keyOf(request.url), { cacheName: CACHE }).catch(() => undefined);
  if (!kept) return asked.catch(() => (request.mode === "navigate" ? new Response(AWAY) : Response.error()));
  const slow = new Promise((resolve) => setTimeout(resolve, PATIENCE, kept));
  const reply = await Promise.race([asked, slow]).catch(() => kept);
  if ([404, 410].includes(reply.status)) await (await caches.open(CACHE)).delete(keyOf(request.url));
  return reply.status >= 500 ? kept : reply;
}

async function piece(request) {
  return (await caches.match(request.url, { cacheName: CACHE }).catch(() => undefined)) ?? fetch(request);
}

/** A copy that does not remember being redirected, which a page may not be opened from. */
async function copyOf(address, cache) {
  const reply = await fetch(address, { cache });
  if (!reply.ok) throw new Error(address);
  return new Response(await reply.blob(), { headers: { "content-type": reply.headers.get("content-type") ?? "" } });
}

/** The page goes in last, so that a copy of it always has its pieces. An arcade's gallery names its `games`. */
async function keep({ page, files, games }) {
  const cache = await caches.open(CACHE);
  const copy = await copyOf(page, "no-cache");
  const text = await copy.clone().text();
  for (const file of files) {
    const isPiece = PIECE.test(nameOf(file));
    if (isPiece && !text.includes(nameOf(file))) throw new Error("It has been published again since.");
    if (!(isPiece && (await cache.match(file))))
      await cache.put(file, await copyOf(file, isPiece ? "default" : "no-cache"));
  }
  await cache.put(keyOf(page) + LIST, Response.json([keyOf(page), ...files]));
  await cache.put(keyOf(page), copy);

  const held = (await cache.keys()).map(({ url }) => url);
  const isGone = (list) => keyOf(page) === scope && ![scope, ...games].includes(keyOf(list));
  const lists = held.filter((url) => url.endsWith(LIST) && !isGone(url));
  const named = await Promise.all(lists.map(async (list) => (await cache.match(list))?.json()));
  const wanted = new Set([...lists, ...named.flat()]);
  for (const url of held) if (!wanted.has(url)) await cache.delete(url);
}

keeper.oninstall = () => keeper.skipWaiting();
keeper.onactivate = (event) => event.waitUntil(keeper.clients.claim());
// Whatever else is on the same site is left alone.
keeper.onfetch = (event) => {
  const name = event.request.method === "GET" ? nameOf(event.request.url) : "?";
  if (PIECE.test(name)) event.respondWith(piece(event.request));
  else if (OURS.test(name)) event.respondWith(afresh(event.request));
};
let keeping = Promise.resolve();
keeper.onmessage = (event) => {
  const tell = (isKept) => () => event.ports[0]?.postMessage(isKept);
  keeping = keeping.then(() => keep(event.data)).then(tell(true), tell(false));
  event.waitUntil(keeping);
};
