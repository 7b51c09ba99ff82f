// What a game's page and an arcade's gallery share: the facts of their site, and a copy for offline.

export const site = JSON.parse(document.getElementById("gk-site")?.textContent ?? "");

const whole = (address) => new URL(address, location.href).href;

/**
 * Gives offline.js once it is registered, where that is allowed. A frame gets none: itch.io gives
 * each upload a new address, and copies would pile up that nothing could ever clear.
 */
export async function registerOffline() {
  if (top !== self || !location.protocol.startsWith("http")) return undefined;
  const { serviceWorker } = navigator;
  const [script, before] = [
    whole(`${site.root}offline.js`),
    await serviceWorker?.getRegistration(whole(site.root || ".")),
  ];
  const theirs = before?.scope === whole(site.root || ".") && before.active && before.active.scriptURL !== script;
  return theirs ? undefined : serviceWorker?.register(script);
}

/** Asks it to keep this page and these files, and says so at the foot of the page once it has. */
export async function keepOffline(registration, files) {
  const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
  if (!worker) return;
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => data && document.getElementById("gk-offline")?.removeAttribute("hidden");
  const named = [...files, `${site.root}licences.txt`, ...(site.journal ? ["journal.html"] : [])];
  const page = location.origin + location.pathname;
  worker.postMessage({ page, files: named.map(whole), games: (site.games ?? []).map(whole) }, [port2]);
}
