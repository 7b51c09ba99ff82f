// A screen reader hears each move, and then only the sentences that are new about the position.

import { make } from "../../link/dom.js";

const MOST_NEWS = 12;
const sentences = (text = "") => text.match(/\S.*?(?:[.!?](?=\s)|$)/gm) ?? [];
const told = ({ text, lamp }) => [...sentences(text), ...(lamp ? [`${lamp.text}.`] : [])];

export function newsOf(controls, before) {
  const known = new Set(told(before));
  const news = [controls.turn !== before.turn && controls.said, ...told(controls).filter((one) => !known.has(one))];
  return news.filter(Boolean).join(" ");
}

/** The log, and what adds to it. Lines are not replaced, so that no bot's move is missed, nor the same move twice. */
export function newsLog() {
  const log = make("div", { class: "gk-news", role: "log", "aria-live": "polite", "aria-label": "Moves" });
  const announce = (controls, before) => {
    if (controls.viewer !== before.viewer) log.replaceChildren(); // It tells of the last player's hand.
    const news = newsOf(controls, before);
    if (news) log.append(make("p", {}, news));
    if (log.children.length > MOST_NEWS) log.firstChild.remove();
  };
  return [log, announce];
}
