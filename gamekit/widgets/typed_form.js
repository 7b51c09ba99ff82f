// Boxes that are saved as they are typed in. The browser keeps each keystroke until the kernel has stored it.

import { make, notSaved } from "../link/dom.js";
import { openShelf } from "../link/kept.js";
import { freshId } from "../link/link.js";
import { widget } from "./host.js";

const SOON = 400;
const AGAIN = 3000;
const ANSWER_WITHIN = 5000;
const SILENT = "the server is not answering.";

/** What the page began from, and the last few that it sent. By these the kernel tells our changes from another page's. */
export function knownAfter(known, values) {
  const all = JSON.stringify(known.at(-1)) === JSON.stringify(values) ? known : [...known, values];
  return [all[0], ...all.slice(1).slice(-11)];
}

export default widget(async (link, el) => {
  const shelf = await openShelf("typed-1-", link.signal);
  if (link.signal.aborted) return;
  const found = shelf.get(link.get("key"));
  /** Null while all is stored. */
  let draft = found?.values && Array.isArray(found.known) ? found : null;
  let stored = link.get("shown");
  let [kept, failing, asking, timer] = [true, false, false, 0];

  const controls = link.get("boxes").map(({ key, rows, choices, placeholder }) => {
    const shared = { name: key, id: freshId(), dir: "auto" };
    const options = ["", ...choices].map((choice) => make("option", {}, choice));
    if (choices.length) return make("select", shared, options);
    return rows
      ? make("textarea", { ...shared, rows, placeholder })
      : make("input", { ...shared, type: "text", autocomplete: "off" });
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
      control[control.options ? "disabled" : "readOnly"] = link.get("frozen");
    }
    if (link.get("frozen") && !draft) say("Frozen.");
  };
  const keep = async () => {
    kept = await shelf.set(link.get("key"), draft);
  };
  const later = (delay) => {
    timer ||= setTimeout(save, delay);
  };

  async function save() {
    clearTimeout(timer);
    timer = 0;
    // No more is sent until the last is answered, so a lost server is left no backlog.
    if (!draft || asking || link.signal.aborted) return;
    const { values } = draft;
    draft.known = knownAfter(draft.known, values);
    keep();
    const waiting = setTimeout(() => failed(SILENT), ANSWER_WITHIN);
    let delay = SOON;
    asking = true;
    try {
      stored = await link.ask("save", draft);
      draft = draft.values === values ? null : { values: draft.values, known: [values] };
      keep();
      const merged = controls.some(({ name }) => stored[name] !== values[name]);
      say(draft ? "Saving…" : merged ? "Saved, together with what was written on another page." : link.get("saved"));
      fill();
    } catch (error) {
      failed(error.silent ? SILENT : error.message);
      delay = AGAIN;
    }
    clearTimeout(waiting);
    asking = false;
    if (draft && !link.get("frozen")) later(delay);
  }

  function failed(why) {
    const where = kept ? "What you wrote is kept in this browser." : "Copy what you wrote before you leave this page.";
    say(`${notSaved(why)} ${where}`, true);
  }

  const row = ({ label }, at) => make("div", {}, make("label", { for: controls[at].id }, label), controls[at]);
  const rows = link.get("boxes").map(row);
  const form = make("div", { class: "gk-typed", "data-lm-suppress-shortcuts": "true" }, rows, state);
  form.oninput = () => {
    const values = Object.fromEntries(controls.map(({ name, value }) => [name, value]));
    draft = { known: draft?.known ?? [stored], values };
    keep();
    if (!failing) say("Saving…");
    later(SOON);
  };
  // A button that is pressed next must find the kernel up to date.
  form.addEventListener("focusout", save);
  link.watch("shown", () => {
    stored = link.get("shown");
    fill();
  });
  link.watch("frozen", fill);
  el.append(form);
  say(draft ? "Saving…" : link.get("hint"));
  fill();
  save();
});
