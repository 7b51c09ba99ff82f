// Adds a style sheet to the page. The theme's, which is in every frame, also looks after that frame.

import { make } from "../link/dom.js";
import { connect } from "../link/link.js";
import { portOf, widget } from "./host.js";
import { keepLabelled } from "./labels.js";
import { bringIntoView } from "./scrolling.js";

export default {
  // Once for the widget, and not for each of its many views.
  initialize({ model }) {
    connect(portOf(model)).on("show", bringIntoView);
  },
  ...widget((link, el) => {
    el.classList.add("gk-sheet");
    el.hidden = true;
    const id = `gk-sheet-${link.get("name")}`;
    const style = document.getElementById(id) ?? document.head.appendChild(make("style", { id }));
    if (style.textContent !== link.get("text")) style.textContent = link.get("text");
    if (link.get("name") === "theme") keepLabelled(el, link.signal);
  }),
};
