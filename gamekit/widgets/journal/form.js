// The page being written. Every keystroke is kept in the browser until the kernel has the entry.

import { button, filePicker, make, notSaved } from "../../link/dom.js";
import { openShelf } from "../../link/kept.js";
import { blankDraft, digestsOf, promptsOf, textOf } from "./draft.js";

export function clock(date = new Date()) {
  return date.toTimeString().slice(0, 5);
}

/** Make these the children. Those that stay are not moved, so they keep the keyboard's focus. */
export function arrange(parent, wanted) {
  const staying = new Set(wanted);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  for (const [at, child] of wanted.entries()) {
    if (parent.children[at] !== child) parent.insertBefore(child, parent.children[at] ?? null);
  }
}

/** Writing the same text again would end a word being composed. */
function hold(box, text) {
  if (box.value === text) return;
  box.value = text;
  box.style.height = "";
}

/** A line that screen readers read out, and the function that writes it. */
export function messageLine() {
  const line = make("p", { class: "gkj-said", role: "status" });
  const say = (words, bad = false) => {
    line.textContent = words;
    line.classList.toggle("gkj-wrong", bad);
  };
  return [line, say];
}

export async function makeForm({ hello, link, mirror, onSaved }) {
  const { ask } = link;
  // Forms for one game share a draft, in any tab, so that neither writes over the other's.
  const shelf = await openShelf(`draft-${hello.owner}-`, link.signal, (game) => {
    if (game !== hello.game) return;
    draft = shelf.get(game);
    drawWriting();
  });
  let draft = { ...blankDraft(), ...shelf.get(hello.game) };
  let uploads = Promise.resolve();

  async function keep() {
    if (await shelf.set(hello.game, draft)) return;
    say("This browser has no room for your draft, so save it before you leave.", true);
  }

  const template = () => hello.templates.find((template) => template.kind === draft.kind);

  function lines(label, onText) {
    const box = make("textarea", { "aria-label": label, rows: 1, dir: "auto" });
    const grow = () => {
      if (CSS.supports("field-sizing", "content") || !box.scrollHeight) return;
      box.style.height = "auto";
      box.style.height = `${box.scrollHeight}px`;
    };
    box.onfocus = grow;
    box.oninput = (event) => {
      const start = box.value.lastIndexOf("\n", box.selectionStart - 1) + 1;
      const line = box.value.slice(start).split("\n")[0];
      const timed = template()?.timed && template().prompts.includes(label);
      if (timed && event.inputType === "insertText" && line === event.data) {
        box.setRangeText(`${clock()} `, start, start, "preserve");
      }
      onText(box.value);
      say("");
      keep();
      grow();
    };
    return box;
  }

  function promptLine(prompt) {
    const answer = (text) => Object.assign(draft.answers, { [prompt]: text });
    const shown = [...writing.querySelectorAll("label")].find((line) => line.firstChild.textContent === prompt);
    const line = shown ?? make("label", {}, make("span", {}, prompt), lines(prompt, answer));
    hold(line.lastChild, draft.answers[prompt] ?? "");
    return line;
  }

  /** Boxes that stay are not replaced or moved, since a pin may arrive while one is typed in. */
  function drawWriting() {
    element.className = `gkj-leaf gkj-form gkj-kind-${draft.kind || "note"}`;
    label.textContent = draft.editing ? "Editing" : "New entry";
    hold(title, draft.title);
    cancel.hidden = !draft.editing;
    for (const chip of chips) chip.setAttribute("aria-pressed", chip.value === draft.kind);
    const asked = promptsOf(draft, template()).map(promptLine);
    arrange(writing, [...asked, rest]);
    hold(rest, draft.text);
    rest.rows = asked.length ? 1 : 3;
    rest.placeholder = asked.length ? "Anything else?" : "What did you notice?";
    drawAttached();
  }

  function drawAttached() {
    const card = (caption, digest, list, item) => {
      const picture = digest && make("img", { alt: "" });
      if (digest) mirror.show(picture, digest);
      const takeOff = () => {
        list.splice(list.indexOf(item), 1);
        keep();
        drawAttached();
        addPicture.focus();
      };
      const cross = button("×", takeOff, { "aria-label": `Take off ${caption}` });
      return make("figure", {}, picture, make("figcaption", {}, caption), cross);
    };
    attached.replaceChildren(
      ...draft.pins.map((pin) => card(pin.caption, pin.digests[0], draft.pins, pin)),
      ...draft.images.map((image) => card(image[0], image[1], draft.images, image)),
    );
    hint.textContent = attached.children.length ? "" : (template()?.evidence ?? "");
  }

  function upload(files) {
    uploads = uploads.then(async () => {
      const problems = [];
      for (const file of files) {
        try {
          say(`Adding ${file.name}…`);
          const limit = hello.limits.picture;
          if (file.size > limit) throw new Error(`"${file.name}" is too big: the limit is ${limit / 1e6} MB.`);
          const { digest, uri } = await link.give("upload", file);
          await mirror.keepPicture(digest, uri);
          if (!draft.images.some((image) => image[1] === digest)) draft.images.push([file.name, digest]);
          keep();
          drawAttached();
        } catch (error) {
          problems.push(error.message);
        }
      }
      say(problems.join(" "), true);
    });
  }

  function leave() {
    draft = draft.setAside ?? blankDraft();
    keep();
    const hadFocus = writing.contains(document.activeElement) || cancel === document.activeElement;
    drawWriting();
    if (hadFocus) rest.focus({ preventScroll: true });
  }

  async function save() {
    if (element.getAttribute("aria-busy") === "true") return;
    element.setAttribute("aria-busy", "true");
    say("Saving…");
    const slow = "Not saved yet: the server is not answering. What you wrote is kept in this browser.";
    const waiting = setTimeout(() => say(slow, true), 5000);
    await uploads;
    const saving = draft;
    const before = JSON.stringify(draft);
    const { id, editing, kind, title, images, pins } = draft;
    const text = textOf(draft, template());
    try {
      const pictures = await mirror.pictures(digestsOf(draft));
      const documents = pins.map((pin) => pin.document);
      const entry = { id, kind, title, text, images, pins: documents, pictures };
      const saved = await ask("save", { ...entry, editing: editing || Boolean(saving.resaving) });
      if (JSON.stringify(draft) === before) {
        leave();
        say("Saved.");
      } else if (draft === saving) {
        Object.assign(draft, { id: saved, resaving: true });
        keep();
        say("Saved, but not what you added just now. Save again to keep that too.");
      }
      onSaved();
    } catch (error) {
      say(`${notSaved(error.message)} What you wrote is still here.`, true);
    }
    clearTimeout(waiting);
    element.setAttribute("aria-busy", "false");
  }

  const label = make("span", { class: "gkj-kind" });
  const named = { "aria-label": "Title", placeholder: "Title" };
  const title = make("input", { type: "text", ...named, dir: "auto", maxlength: 200 });
  title.oninput = () => {
    draft.title = title.value;
    say("");
    keep();
  };
  const chip = ({ kind, name }) => {
    const choose = () => {
      draft.kind = kind;
      say("");
      keep();
      drawWriting();
    };
    return button(name, choose, { value: kind, class: `gkj-kind-${kind || "note"}` });
  };
  const chips = [{ kind: "", name: "Note" }, ...hello.templates].map(chip);
  const kinds = make("div", { class: "gkj-kinds", role: "group", "aria-label": "Kind of entry" }, chips);
  const rest = lines("Entry", (text) => Object.assign(draft, { text }));
  const writing = make("div", { class: "gkj-writing" });
  const attached = make("div", { class: "gkj-attached" });
  const hint = make("p", { class: "gkj-aside" });
  const [message, say] = messageLine();
  const picker = filePicker({ accept: "image/png,image/jpeg,image/gif,image/webp", multiple: "" }, upload);
  const addPicture = button("Add a picture", () => picker.click(), { title: "You can also paste or drop one" });
  const cancel = button("Cancel", leave);
  const saver = button("Save entry", save, { class: "gkj-main" });
  const tools = make("div", { class: "gkj-tools" }, saver, addPicture, cancel, picker);
  const parts = [label, kinds, title, writing, attached, hint, tools, message];
  const element = make("section", { "aria-label": "Write in the journal" }, parts);
  element.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    save();
  };
  element.onpaste = element.ondrop = (event) => {
    const given = event.clipboardData ?? event.dataTransfer;
    // Word processors put a picture of copied text on the clipboard beside the text itself.
    if (!given.files.length || (event.clipboardData && given.types.includes("text/rtf"))) return;
    event.preventDefault();
    upload([...given.files]);
  };
  element.ondragover = (event) => event.dataTransfer.types.includes("Files") && event.preventDefault();
  drawWriting();

  return {
    element,
    digests: () => [draft, draft.setAside ?? draft].flatMap(digestsOf),

    async pin({ uris, showsChange, ...pin }) {
      for (const [digest, uri] of Object.entries(uris)) await mirror.keepPicture(digest, uri);
      if (!draft.pins.some((held) => held.document === pin.document)) draft.pins.push(pin);
      if (showsChange && !draft.kind && !draft.text && !draft.editing) draft.kind = "change";
      keep();
      drawWriting();
      say("Pinned. Say what it shows, then save.");
      // A report's button has gone with its tab. A phone's keyboard would cover the pin.
      const isTyping = document.activeElement?.matches("input, textarea, [contenteditable]");
      if (pin.kind === "report" && !isTyping && matchMedia("(pointer: fine)").matches) {
        (draft.title ? rest : title).focus({ preventScroll: true });
      }
    },

    async edit(id) {
      if (draft.editing && draft.id !== id) {
        say("Save or cancel this edit first.", true);
      } else if (!draft.editing) {
        const fields = await ask("edit", { id });
        draft = { ...blankDraft(), ...fields, id, editing: true, setAside: draft };
        keep();
        drawWriting();
        say("");
      }
      rest.focus();
    },
  };
}
