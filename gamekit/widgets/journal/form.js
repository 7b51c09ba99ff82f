// The page being written. Every keystroke is kept in the browser until the kernel has the entry.

function blankDraft() {
  const empty = { title: "", text: "", kind: "", answers: {}, images: [], pins: [] };
  return { format: 1, id: freshId(), editing: false, ...empty };
}

function clock(date = new Date()) {
  return date.toTimeString().slice(0, 5);
}

/** Make these the children. Those that stay are not moved, so they keep the keyboard's focus. */
function arrange(parent, wanted) {
  const staying = new Set(wanted);
  for (const child of [...parent.children]) if (!staying.has(child)) child.remove();
  wanted.forEach((child, at) => parent.children[at] === child || parent.insertBefore(child, parent.children[at] ?? null));
}

/** Writing the same text again would end a word being composed. */
function hold(box, text) {
  if (box.value === text) return;
  box.value = text;
  box.style.height = "";
}

/** A line that screen readers read out, and the function that writes it. */
function messageLine() {
  const line = make("p", { class: "gkj-said", role: "status" });
  const say = (words, bad = false) => {
    line.textContent = words;
    line.classList.toggle("gkj-wrong", bad);
  };
  return [line, say];
}

function makeForm({ hello, ask, mirror, onSaved }) {
  const key = `gamekit-draft-${hello.owner}-${hello.game}`;
  const keptDraft = () => {
    try {
      return { ...blankDraft(), ...JSON.parse(localStorage.getItem(key)) };
    } catch {
      return blankDraft();
    }
  };
  let draft = keptDraft();
  let uploads = Promise.resolve();

  // Forms for one game share a draft, in any tab, so that neither writes over the other's.
  const others = new BroadcastChannel(key);
  others.onmessage = ({ data }) => {
    draft = data;
    drawWriting();
  };

  function keep() {
    others.postMessage(draft);
    // A large report may not fit in the browser's storage, and the words matter most.
    for (const kept of [draft, { ...draft, pins: [] }]) {
      try {
        return localStorage.setItem(key, JSON.stringify(kept));
      } catch {}
    }
    say("This browser has no room for your draft, so save it before you leave.", true);
  }

  const template = () => hello.templates.find((template) => template.kind === draft.kind);
  const answered = () => Object.keys(draft.answers).filter((prompt) => draft.answers[prompt].trim());
  // An answer stays in sight when the kind changes, so nothing is saved or dropped unseen.
  const prompts = () => [...new Set([...((!draft.editing && template()?.prompts) || []), ...answered()])];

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
    const line = [...writing.querySelectorAll("label")].find((shown) => shown.firstChild.textContent === prompt)
      ?? make("label", {}, make("span", {}, prompt), lines(prompt, (text) => (draft.answers[prompt] = text)));
    hold(line.lastChild, draft.answers[prompt] ?? "");
    return line;
  }

  /** Boxes that stay are not replaced or moved, since a pin may arrive while one is typed in. */
  function drawWriting() {
    element.className = `gkj-leaf gkj-form gkj-kind-${draft.kind || "note"}`;
    label.textContent = draft.editing ? "Editing" : "New entry";
    hold(title, draft.title);
    cancel.hidden = !draft.editing;
    for (const chip of kinds.children) chip.setAttribute("aria-pressed", chip.value === draft.kind);
    const asked = prompts().map(promptLine);
    arrange(writing, [...asked, rest]);
    hold(rest, draft.text);
    rest.rows = asked.length ? 1 : 3;
    rest.placeholder = asked.length ? "Anything else?" : "What did you notice?";
    drawAttached();
  }

  function drawAttached() {
    const card = (caption, digest, list, item) => {
      const picture = digest && make("img", { alt: "" });
      if (digest) mirror.picture(digest).then((uri) => uri && (picture.src = uri));
      const takeOff = () => {
        list.splice(list.indexOf(item), 1);
        keep();
        drawAttached();
        addPicture.focus();
      };
      return make("figure", {}, picture, make("figcaption", {}, caption),
        button("×", takeOff, { "aria-label": `Take off ${caption}` }));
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
          const sent = { name: file.name, uri: await readFile(file, hello.limits.picture) };
          const { digest, uri } = await ask("upload", sent);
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
    const parts = prompts().filter((prompt) => answered().includes(prompt))
      .map((prompt) => `## ${prompt}\n${draft.answers[prompt].trim()}`);
    const { id, editing, kind, title, images, pins } = draft;
    const text = [...parts, draft.text].join("\n\n");
    try {
      const digests = [...images.map((image) => image[1]), ...pins.flatMap((pin) => pin.digests)];
      const pictures = await mirror.pictures(digests);
      const documents = pins.map((pin) => pin.document);
      const saved = await ask("save", {
        id, editing: editing || Boolean(saving.resaving), kind, title, text, images, pins: documents, pictures,
      });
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
  const title = make("input", { type: "text", "aria-label": "Title", placeholder: "Title", dir: "auto", maxlength: 200 });
  title.oninput = () => {
    draft.title = title.value;
    say("");
    keep();
  };
  const kinds = make("div", { class: "gkj-kinds", role: "group", "aria-label": "Kind of entry" },
    [{ kind: "", name: "Note" }, ...hello.templates].map(({ kind, name }) =>
      button(name, () => {
        draft.kind = kind;
        say("");
        keep();
        drawWriting();
      }, { value: kind, class: `gkj-kind-${kind || "note"}` })),
  );
  const rest = lines("Entry", (text) => (draft.text = text));
  const writing = make("div", { class: "gkj-writing" });
  const attached = make("div", { class: "gkj-attached" });
  const hint = make("p", { class: "gkj-aside" });
  const [message, say] = messageLine();
  const picker = filePicker({ accept: "image/png,image/jpeg,image/gif,image/webp", multiple: "" }, upload);
  const addPicture = button("Add a picture", () => picker.click(), { title: "You can also paste or drop one" });
  const cancel = button("Cancel", leave);
  const element = make("section", { "aria-label": "Write in the journal" },
    label, kinds, title, writing, attached, hint,
    make("div", { class: "gkj-tools" }, button("Save entry", save, { class: "gkj-main" }), addPicture, cancel, picker),
    message,
  );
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
    close: () => (others.onmessage = null),
    digests: () => [draft, draft.setAside ?? draft].flatMap((page) =>
      [...page.images.map((image) => image[1]), ...page.pins.flatMap((pin) => pin.digests)]),

    async pin({ uris, ...pin }) {
      for (const [digest, uri] of Object.entries(uris)) await mirror.keepPicture(digest, uri);
      if (!draft.pins.some((held) => held.document === pin.document)) draft.pins.push(pin);
      if (pin.kind === "report" && !draft.kind && !draft.text && !draft.editing) draft.kind = "change";
      keep();
      drawWriting();
      say("Pinned. Say what it shows, then save.");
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
