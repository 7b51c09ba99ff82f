// Takes a friend's feedback into the journal, from the file or the link that they sent.

import { button, filePicker, make } from "../../link/dom.js";
import { sentence } from "../../link/link.js";
import { messageLine } from "./form.js";

/** @param {import("../../link/link.js").Link} link */
export function feedbackBox(link, refresh) {
  const [message, say] = messageLine();
  /** One bad file does not stop the rest. It gives whether all went in. */
  async function take(asks) {
    say("Playing their game again…");
    const lines = [];
    const faults = [];
    for (const [name, ask] of asks) {
      await ask().then(
        ({ title, words }) => lines.push(`${title}: ${words || "added."}`),
        (error) => faults.push(`${name}${sentence(error)}`),
      );
    }
    await refresh();
    say([...faults, ...lines].join(" "), faults.length > 0);
    return !faults.length;
  }
  const takeFiles = (files) => take(files.map((file) => [`${file.name}: `, () => link.give("feedback", file)]));
  const picker = filePicker({ multiple: "", "aria-label": "Feedback files" }, takeFiles);
  const box = make("input", { type: "text", "aria-label": "A feedback link", placeholder: "Paste their link" });
  const takeLink = async () => {
    if (await take([["", () => link.ask("feedback", { link: box.value }, 120_000)]])) box.value = "";
  };
  box.onkeydown = ({ key }) => void (key === "Enter" && takeLink());
  const open = button("Open their file", () => picker.click());
  const tools = make("div", { class: "gkj-tools" }, box, button("Add the link", takeLink), open, picker);
  return make("details", { class: "gkj-feedback" }, make("summary", {}, "Add feedback from a friend"), tools, message);
}
