// The first part of the journal's module, and of the class's. It talks to the kernel.

const PIECE = 1_000_000;
const PATIENCE = 20_000;

function freshId() {
  const bytes = crypto.getRandomValues(new Uint8Array(12));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** An element. Strings among its children are text, never HTML. */
function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) element[name] = value;
    else element.setAttribute(name, value);
  }
  element.append(...children.flat().filter(Boolean));
  return element;
}

function button(text, onclick, properties = {}) {
  return make("button", { type: "button", onclick, ...properties }, text);
}

function readFile(file, limit) {
  return new Promise((resolve, reject) => {
    if (file.size > limit) {
      throw new Error(`"${file.name}" is too big: the limit is ${limit / 1e6} MB.`);
    }
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result);
    reader.onerror = () => reject(new Error(`"${file.name}" can't be read. Choose it again.`));
    reader.readAsDataURL(file);
  });
}

function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

const sentence = (error) => error.message[0].toUpperCase() + error.message.slice(1);

function filePicker(properties, take) {
  const input = make("input", { type: "file", hidden: "", ...properties });
  input.onchange = () => {
    const files = [...input.files];
    input.value = "";
    take(files);
  };
  return input;
}

/** Gives `ask(name, details)`, which resolves to the kernel's answer or fails with a sentence. */
function connect(model, onNews) {
  const waiting = new Map();
  const receive = (message) => {
    if (message.news) onNews(message.news);
    else waiting.get(message.ticket)?.(message);
  };
  model.on("msg:custom", receive);

  const ask = (name, details = {}, patience = PATIENCE) =>
    new Promise((resolve, reject) => {
      const ticket = freshId();
      const text = JSON.stringify({ ask: name, ...details }).replace(
        /[\ud800-\udfff]/g, // A cut between pieces must not fall inside an emoji.
        (half) => `\\u${half.charCodeAt(0).toString(16)}`,
      );
      const silent = "the server is not answering. Wait a moment and try again, or reload the page.";
      const timer =
        patience && setTimeout(() => settle({ error: silent }), patience + text.length / 100);
      const settle = (reply) => {
        clearTimeout(timer);
        waiting.delete(ticket);
        if (reply.error) reject(new Error(reply.error));
        else resolve(reply.answer);
      };
      waiting.set(ticket, settle);
      try {
        for (let at = 0; at < text.length; at += PIECE) {
          model.send({ ticket, piece: text.slice(at, at + PIECE), last: at + PIECE >= text.length });
        }
      } catch {
        settle({ error: silent });
      }
    });
  return { ask, hangUp: () => model.off("msg:custom", receive) };
}
