// A button that sends a file to the kernel.

import { button, filePicker, statusLine } from "../link/dom.js";
import { sentence } from "../link/link.js";
import { widget } from "./host.js";

export default widget((link, el) => {
  const [message, say] = statusLine();
  const picker = filePicker({ accept: link.get("accept") }, async ([file]) => {
    if (!file) return;
    try {
      await link.give("take", file, {}, say);
      say("");
    } catch (error) {
      say(sentence(error), true);
      if (!error.silent)
        link.ask("report", { problem: sentence(error) }).then(
          () => say(""),
          () => {},
        );
    }
  });
  el.append(
    button(link.get("text"), () => picker.click(), { class: "gk-button" }),
    picker,
    message,
  );
});
