// Gives each of a widget's modules an address in the page, and imports the last. See modules.py.

/** @param {Record<string, string>} texts */
export async function load(texts) {
  const page = /** @type {{gamekitModules?: Record<string, string>}} */ (globalThis);
  page.gamekitModules ??= {};
  const addresses = page.gamekitModules;
  let last = "";
  for (const [key, text] of Object.entries(texts)) {
    const linked = () => text.replace(/"gamekit:(\w+)";/g, (_, other) => `"${addresses[other]}";`);
    addresses[key] ??= URL.createObjectURL(new Blob([linked()], { type: "text/javascript" }));
    last = addresses[key];
  }
  return (await import(last)).default;
}

/**
 * A widget that is ready at once, and shows itself when its modules are. anywidget drops every
 * message to a widget that takes two seconds to get ready, which a slow laptop can.
 * @param {Record<string, string>} texts
 */
export function whenLoaded(texts) {
  // As for anywidget itself, a module gives a widget or a function that makes one.
  const loading = load(texts).then((made) => (typeof made === "function" ? made() : made));
  return {
    initialize(given) {
      loading.then((loaded) => loaded.initialize?.(given));
    },
    render: async (given) => (await loading).render(given),
  };
}
