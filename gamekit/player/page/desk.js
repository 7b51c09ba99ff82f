// What stands around the picture: it shows the worker's nodes, and tells it what the person does with them.

import { filePicker, make } from "../../link/dom.js";
import { saveFile, sentence } from "../../link/link.js";
import { show } from "./nodes.js";

/**
 * @param {import("../../link/link.js").Link} link
 * @param {HTMLElement} board
 * @param {boolean} links Whether the game's rules may lead to other sites.
 */
export function newDesk(link, board, links) {
  const holders = { above: make("div", { class: "gk-above" }), below: make("div"), beside: make("div") };
  const problem = make("p", { class: "gk-problem", role: "alert" });
  const main = make("div", { class: "gk-main" }, holders.above, board, holders.below);
  const beside = make("div", { class: "gk-beside" }, holders.beside, problem);
  const desk = make("div", { class: "gk gk-desk" }, make("div", { class: "gk-halves" }, main, beside));
  for (const [name, holder] of Object.entries(holders)) {
    link.watch(name, () => show(holder, [link.get(name)], links));
  }
  link.on("scroll", () => board.scrollIntoView({ block: "nearest" }));

  const complain = (error) => problem.replaceChildren(sentence(error));
  const act = ({ dataset, type, checked, value }) =>
    link.tell("act", { name: dataset.act, value: type === "checkbox" ? checked : value });
  const save = async (what) => {
    const { name, blob } = await link.fetchFile(what);
    saveFile(`${`${name}`.replace(/\.json$|[^\p{L}\p{N}_-]/gu, "").slice(0, 80)}.json`, blob);
  };
  let opening = "";
  const picker = filePicker({ accept: ".json" }, ([file]) => file && link.give(opening, file).catch(complain));
  desk.append(picker);

  desk.addEventListener("click", ({ target }) => {
    const { dataset } = target.closest("button") ?? {};
    if (!dataset) return;
    problem.replaceChildren();
    if (dataset.act) act({ dataset, type: "", checked: false, value: "" });
    if (dataset.save) save(dataset.save).catch(complain);
    if (dataset.open) {
      opening = dataset.open;
      picker.click();
    }
  });
  desk.addEventListener("input", ({ target }) => {
    if (!target.dataset.act) return;
    target.isBeingSet = true;
    if (target.type === "range") target.nextElementSibling?.replaceChildren(target.value);
    if (target.dataset.live) act(target);
  });
  for (const type of ["change", "focusout"]) {
    desk.addEventListener(type, ({ target }) => {
      target.isBeingSet = false;
      if (type === "change" && target.dataset.act) act(target);
    });
  }
  return desk;
}
