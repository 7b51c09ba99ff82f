// Boxes that are saved as they are typed in. The browser keeps each keystroke until the kernel has stored it.

const SOON = 400;
const AGAIN = 3000;
const ANSWER_WITHIN = 5000;

function render({ model, el }) {
  const { ask, hangUp } = connect(model);
  const place = `gamekit-typed-1-${model.get("key")}`;
  /** `draft` is null while all is stored. `known` lets the kernel tell our own changes from another page's. */
  let draft = null, stored = model.get("shown"), kept = true, timer = 0, turn = 0, failing = false;
  try {
    const found = JSON.parse(localStorage.getItem(place));
    if (found.values && Array.isArray(found.known)) draft = found;
  } catch {}

  const controls = model.get("boxes").map(({ key, rows, choices, placeholder }) => {
    const shared = { name: key, id: freshId(), dir: "auto" };
    if (choices.length) return make("select", shared, ["", ...choices].map((choice) => make("option", {}, choice)));
    return rows ? make("textarea", { ...shared, rows, placeholder }) : make("input", { ...shared, type: "text", autocomplete: "off" });
  });
  const state = make("p", { role: "status" });
  const say = (words, bad = false) => {
    if (state.textContent !== words) state.textContent = words;
    state.className = bad ? "gk-problem" : "gk-muted";
    failing = bad;
  };
  const fill = () => {
    for (const control of controls) {
      const value = (draft?.values ?? stored)[control.name] ?? "";
      if (control.value !== value) control.value = value;
      // Frozen text can still be selected and copied.
      control[control.options ? "disabled" : "readOnly"] = model.get("frozen");
    }
    if (model.get("frozen") && !draft) say("Frozen.");
  };
  const keep = () => {
    try {
      if (draft) localStorage.setItem(place, JSON.stringify(draft));
      else localStorage.removeItem(place);
      kept = true;
    } catch {
      kept = false;
    }
  };
  const later = (delay) => (timer ||= setTimeout(save, delay));

  async function save() {
    clearTimeout(timer);
    timer = 0;
    if (!draft) return;
    const { values } = draft, mine = ++turn;
    if (JSON.stringify(draft.known.at(-1)) !== JSON.stringify(values)) draft.known.push(values);
    draft.known.splice(1, draft.known.length - 12);
    keep();
    const waiting = setTimeout(() => mine === turn && failed("the server is not answering."), ANSWER_WITHIN);
    timer = -1; // No more is sent until this is answered, so a lost server is left no backlog.
    let delay = SOON;
    try {
      const answer = await ask("save", draft).finally(() => clearTimeout(waiting));
      if (mine !== turn) return;
      stored = answer;
      draft = draft.values === values ? null : { values: draft.values, known: [values] };
      keep();
      const merged = controls.some(({ name }) => answer[name] !== values[name]);
      say(draft ? "Saving…" : merged ? "Saved, together with what was written on another page." : model.get("saved"));
      fill();
    } catch (error) {
      if (mine !== turn) return;
      failed(error.silent ? "the server is not answering." : error.message);
      delay = AGAIN;
    }
    timer = 0;
    if (draft && !model.get("frozen")) later(delay);
  }

  function failed(why) {
    const where = kept ? "What you wrote is kept in this browser." : "Copy what you wrote before you leave this page.";
    say(`${notSaved(why)} ${where}`, true);
  }

  const form = make("div", { class: "gk-typed", "data-lm-suppress-shortcuts": "true" },
    model.get("boxes").map(({ label }, at) => make("div", {}, make("label", { for: controls[at].id }, label), controls[at])), state);
  form.oninput = () => {
    draft = { known: draft?.known ?? [stored], values: Object.fromEntries(controls.map(({ name, value }) => [name, value])) };
    keep();
    if (!failing) say("Saving…");
    later(SOON);
  };
  // A button that is pressed next must find the kernel up to date.
  form.addEventListener("focusout", save);
  const follow = () => {
    stored = model.get("shown");
    fill();
  };
  model.on("change:shown", follow);
  model.on("change:frozen", fill);
  el.append(form);
  say(draft ? "Saving…" : model.get("hint"));
  fill();
  save();
  return () => {
    turn++;
    clearTimeout(timer);
    hangUp();
  };
}

export default { render };
