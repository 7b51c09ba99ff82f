// The whole journal: its cover, the form, the entries, the time line, and the copies to take home.

import { button, filePicker, make } from "../../link/dom.js";
import { sentence } from "../../link/link.js";
import { widget } from "../host.js";
import { feedbackBox } from "./feedback.js";
import { arrange, clock, makeForm, messageLine } from "./form.js";
import { openMirror } from "./mirror.js";

const KEPT_FROM_THE_NOTEBOOK = "keydown keyup keypress paste copy cut drop dragover contextmenu".split(" ");

function plural(count) {
  return `${count} ${count === 1 ? "entry" : "entries"}`;
}

async function openJournal(root, link) {
  const { ask } = link;
  const hello = await ask("hello", {}, 0);
  const mirror = await openMirror(hello.owner, ask);
  const known = new Map();
  const cards = new Map();
  let entries = [];
  let queue = Promise.resolve();
  let shownTimeline = null;

  const trying =
    (action) =>
    async (...given) => {
      try {
        say("");
        await action(...given);
      } catch (error) {
        say(sentence(error), true);
      }
    };

  /** The kernel has cleaned this HTML. */
  function fill(holder, html) {
    holder.innerHTML = html;
    for (const image of holder.querySelectorAll("img[data-picture]")) mirror.show(image, image.dataset.picture);
    for (const time of holder.querySelectorAll("time")) {
      const date = new Date(time.dateTime); // The server may be in another time zone.
      const month = date.toLocaleDateString("en-GB", { month: "short", year: "numeric" });
      const parts = [make("b", {}, `${date.getDate()}`), make("span", {}, month), make("small", {}, clock(date))];
      time.replaceChildren(parts[0], " ", parts[1], " ", parts[2]);
    }
    return holder;
  }

  function cardOf({ id, html, title }) {
    const card = fill(make("div"), html).firstChild;
    const action = (text, act) => button(text, trying(act), { "aria-label": `${text} ${title}`.trim() });
    const remove = async () => {
      await ask("remove", { id, removed: true });
      await refresh();
      bin.open = true;
      bin.firstChild.focus();
    };
    const actions = [action("Edit", () => form.edit(id)), action("Remove", remove)];
    card.querySelector(".gkj-leaf").append(make("div", { class: "gkj-quiet" }, actions));
    for (const figure of hello.replays ? card.querySelectorAll(".gkj-leaf > .gkj-pins > [data-replay]") : []) {
      const open = () => ask("replay", { id, pin: Number(figure.dataset.replay) });
      figure.append(button("Open on the board", trying(open)));
    }
    return card;
  }

  function refresh() {
    const load = async () => {
      const answer = await ask("entries", { stamps: [...known.keys()] }, 60_000);
      entries = answer.entries.map((entry) => known.get(entry.stamp) ?? entry).reverse();
      for (const entry of entries) known.set(entry.stamp, entry);
      const lost = await mirror.compare(entries);
      drawEntries();
      drawOffer(lost);
      if (damage.textContent !== answer.damage) sayDamage(answer.damage, true);
      if (shownTimeline !== answer.timeline) {
        shownTimeline = answer.timeline;
        const none = "Each set of rules that you write about or pin becomes a version here.";
        if (answer.timeline) fill(timeline, answer.timeline);
        else timeline.replaceChildren(make("p", { class: "gkj-blank" }, none));
      }
      if (message.dataset.about === "loading") say("");
      delete message.dataset.about;
    };
    queue = queue.then(load).catch((error) => {
      say(sentence(error), true);
      message.dataset.about = "loading";
    });
    return queue;
  }

  function drawEntries() {
    const shown = entries.filter((entry) => !entry.removed);
    for (const entry of shown) if (!cards.has(entry.stamp)) cards.set(entry.stamp, cardOf(entry));
    arrange(list, shown.length ? shown.map((entry) => cards.get(entry.stamp)) : [blank]);
    tally.textContent = plural(shown.length);
    const removed = entries.filter((entry) => entry.removed);
    bin.hidden = !removed.length;
    bin.firstChild.textContent = `Removed (${removed.length})`;
    bin.lastChild.replaceChildren(...removed.map(binLine));
  }

  function binLine({ id, title }) {
    const putBack = trying(async () => {
      await ask("remove", { id, removed: false });
      await refresh();
      list.querySelector(`[data-id="${id}"] .gkj-quiet button`)?.focus();
    });
    return make("p", {}, make("bdi", {}, title || "Untitled"), " ", button("Put back", putBack));
  }

  function drawOffer(lost) {
    const stamps = lost.map((copy) => copy.stamp).join();
    if (offer.dataset.stamps === stamps) return;
    offer.dataset.stamps = stamps;
    offer.hidden = !lost.length;
    const digests = lost.flatMap((copy) => copy.digests);
    const recover = async () => {
      await mirror.recover(lost);
      await refresh();
      say("Your work is back.");
    };
    const forget = async ({ target }) => {
      if (target.textContent === "Forget") return target.replaceChildren("Forget for good?");
      const used = new Set([...entries.flatMap((entry) => entry.digests), ...form.digests()]);
      await mirror.forget(lost);
      await mirror.forgetPictures(digests.filter((digest) => !used.has(digest)));
      await refresh();
    };
    const count = plural(new Set(lost.map((copy) => copy.id)).size);
    const back = button("Bring my work back", trying(recover), { class: "gkj-main" });
    offer.replaceChildren(
      make("p", {}, `This browser kept ${count} that the server does not have.`),
      make("div", { class: "gkj-tools" }, back, button("Forget", trying(forget))),
    );
  }

  const download = (suffix) =>
    trying(async () => {
      say(`Downloaded ${await link.save("download", { suffix }, say)}.`);
    });
  const restore = trying(async ([file]) => {
    if (!file) return;
    const { count, missed } = await link.give("restore", file, {}, say);
    await refresh();
    const done = count ? `Restored ${plural(count)}.` : "There is nothing new in that file.";
    say(`${done} ${missed}`.trim(), Boolean(missed));
  });
  const picker = filePicker({ accept: ".html,.md,.json,.ipynb" }, restore);

  const form = await makeForm({ hello, link, mirror, onSaved: refresh });
  const tally = make("span", { class: "gkj-aside" });
  const [message, say] = messageLine();
  const [damage, sayDamage] = messageLine();
  const offer = make("div", { class: "gkj-offer", role: "status", hidden: "" });
  const blank = make("p", { class: "gkj-blank" }, "A blank page. Play a little, then note your first impression.");
  const list = make("div");
  const bin = make("details", { class: "gkj-bin", hidden: "" }, make("summary"), make("div"));
  const pages = make(
    "div",
    {},
    make("div", { class: "gkj-today" }, form.element),
    feedbackBox(link, refresh),
    list,
    bin,
  );
  const timeline = make("div", { hidden: "" });
  const turnTo = (page, chosen) => {
    for (const other of [pages, timeline]) other.hidden = other !== page;
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", tab === chosen);
  };
  const ribbon = (text, page) => button(text, ({ target }) => turnTo(page, target), { "aria-pressed": page === pages });
  const tabs = make("div", { class: "gkj-ribbons" }, ribbon("Entries", pages), ribbon("Versions", timeline));
  const about = { "aria-label": "Download the journal", title: "One file to read, share or restore" };
  const restorer = button("Restore", () => picker.click(), { "aria-label": "Restore a journal from a file" });
  const files = make("div", { class: "gkj-quiet" }, button("Download", download(".html"), about), restorer, picker);
  const header = make("header", {}, make("h2", { dir: "auto" }, hello.name), tally, tabs, files);
  const exports = [button("Export as Markdown", download(".md")), button("Export a full backup", download(".json"))];
  const footer = make("footer", { class: "gkj-quiet" }, exports);
  root.replaceChildren(header, message, damage, offer, pages, timeline, footer);

  const takePins = async () => {
    for (const pin of await ask("pins", {}, 0)) {
      tabs.firstChild.click();
      await form.pin(pin);
    }
  };
  if (link.signal.aborted) return; // A view that has gone must leave the pins for the next.
  link.on("pins", takePins);
  link.on("entries", refresh);
  // Another tab or notebook may have written meanwhile.
  document.addEventListener("visibilitychange", () => document.hidden || refresh(), { signal: link.signal });
  await Promise.all([takePins(), refresh()]);
  root.dataset.ready = "true";
}

export default widget((link, el) => {
  const apart = { class: "gk-journal gkj-live tex2jax_ignore mathjax_ignore", "data-lm-suppress-shortcuts": "true" };
  const root = make("div", apart, make("p", { class: "gkj-blank" }, "Opening the journal…"));
  for (const kind of KEPT_FROM_THE_NOTEBOOK) root.addEventListener(kind, (event) => event.stopPropagation());
  el.style.width = "100%";
  el.append(root);
  openJournal(root, link).catch((error) => root.replaceChildren(error.message));
});
