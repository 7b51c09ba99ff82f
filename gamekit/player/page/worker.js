// The worker: starts Pyodide from the bytes that it is given, and carries Python's messages.
// It is one file with no imports, and it fetches nothing. line.js is the other end.

const BLOCK = 512;
const NOWHERE = "https://pyodide.invalid/";
const worker = /** @type {any} */ (globalThis);
const post = worker.postMessage.bind(worker);

/** The files in a gzipped tar, by name. */
async function unpack(blob) {
  const stream = blob.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const words = (from, length) => new TextDecoder().decode(bytes.subarray(from, from + length)).split("\0")[0];
  const files = new Map();
  for (let at = 0; bytes[at]; ) {
    const size = Number.parseInt(words(at + 124, 12), 8);
    const name = [words(at + 345, 155), words(at, 100)].filter(Boolean).join("/");
    if (words(at + 156, 1) === "0") files.set(name, bytes.subarray(at + BLOCK, at + BLOCK + size));
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}

async function startPyodide(runtime) {
  const files = await unpack(runtime);
  const file = (name) => files.get(`package/${name}`);
  const script = (name) => import(URL.createObjectURL(new Blob([file(name)], { type: "text/javascript" })));
  // Pyodide asks for its two big files by address.
  worker.fetch = async (address) => {
    const found = file(`${address}`.slice(NOWHERE.length));
    if (!found) throw new TypeError("A game in the browser has no network.");
    return new Response(found, { headers: { "content-type": "application/wasm" } });
  };
  const [{ loadPyodide }, core] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(script));
  const { info } = JSON.parse(new TextDecoder().decode(file("pyodide-lock.json")));
  return loadPyodide({
    indexURL: NOWHERE,
    createPyodideModule: core.default,
    lockFileContents: { info, packages: {} },
    stdout() {},
    stderr: console.warn,
  });
}

function install({ FS }, folder, files) {
  for (const [name, bytes] of files) {
    const path = `${folder}/${name}`;
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, bytes);
  }
}

async function start({ parts, order }) {
  const [pyodide, toolkit, game] = await Promise.all([
    startPyodide(parts.runtime),
    unpack(parts.toolkit),
    unpack(parts.game),
  ]);
  post({ to: "step", text: "python" });
  install(pyodide, pyodide.runPython("import sys; sys.path[-1]"), toolkit);
  install(pyodide, "/game", game);
  const { start } = pyodide.pyimport("gamekit.player.inside.start");
  post({ to: "step", text: "game" }); // No line of the game's own has run before this.
  const send = (to, text, buffers) => post({ to, text, buffers: buffers.length ? buffers.toJs() : [] });
  const receive = start(send, "/game", order);
  return ({ to, text, buffers }) => receive(to, text, ...buffers);
}

const failed = (error) => post({ to: "failed", text: `${error?.message ?? error}` });
let started;
worker.onmessage = ({ data }) => {
  if (data.to === "ping") post(data);
  else if (started) started.then((receive) => receive?.(data)).catch(failed);
  else started = start(data).catch(failed);
};
