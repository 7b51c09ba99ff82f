// A button that asks the kernel for a file, and saves it.

import { button, statusLine } from "../link/dom.js";
import { sentence } from "../link/link.js";
import { widget } from "./host.js";

export default widget((link, el) => {
  const [message, say] = statusLine();
  const save = async () => {
    if (saver.ariaBusy === "true") return;
    saver.ariaBusy = "true";
    say("");
    await link.save("file", {}, say).then(
      () => say(""),
      (error) => say(sentence(error), true),
    );
    saver.ariaBusy = "false";
  };
  const saver = button(link.get("text"), save, { class: "gk-button" });
  el.append(saver, message);
});
