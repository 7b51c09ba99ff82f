// The whole journal: its cover, the form, the entries, the time line, and the copies to take home.

function plural(count) {
  return `${count} ${count === 1 ? "entry" : "entries"}`;
}

async function openJournal(root, link, news) {
  const { ask } = link;
  const hello = await ask("hello", {}, 0);
  const mirror = await openMirror(hello.owner, ask);
  const known = new Map();
  const cards = new Map();
  let entries = [];
  let queue = Promise.resolve();
  let shownTimeline = null;

  const trying = (action) => async (...given) => {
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
    for (const image of holder.querySelectorAll("img[data-picture]")) {
      mirror.picture(image.dataset.picture).then((uri) => uri && (image.src = uri));
    }
    for (const time of holder.querySelectorAll("time")) {
      const date = new Date(time.dateTime); // The server may be in another time zone.
      const month = date.toLocaleDateString("en-GB", { month: "short", year: "numeric" });
      time.replaceChildren(
        make("b", {}, `${date.getDate()}`), " ", make("span", {}, month), " ", make("small", {}, clock(date)));
    }
    return holder;
  }

  function cardOf({ id, html, title }) {
    const card = fill(make("div"), html).firstChild;
    const action = (text, act) => button(text, trying(act), { "aria-label": `${text} ${title}`.trim() });
    card.querySelector(".gkj-leaf").append(make("div", { class: "gkj-quiet" },
      action("Edit", () => form.edit(id)),
      action("Remove", async () => {
        await ask("remove", { id, removed: true });
        await refresh();
        bin.open = true;
        bin.firstChild.focus();
      })));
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
        fill(timeline, answer.timeline || `<p class="gkj-blank">${none}</p>`);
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
    bin.lastChild.replaceChildren(...removed.map(({ id, title }) =>
      make("p", {}, make("bdi", {}, title || "Untitled"), " ",
        button("Put back", trying(() => putBack(id))))));
  }

  async function putBack(id) {
    await ask("remove", { id, removed: false });
    await refresh();
    list.querySelector(`[data-id="${id}"] .gkj-quiet button`)?.focus();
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
      if (target.textContent === "Forget") return (target.textContent = "Forget for good?");
      const used = new Set([...entries.flatMap((entry) => entry.digests), ...form.digests()]);
      await mirror.forget(lost);
      await mirror.forgetPictures(digests.filter((digest) => !used.has(digest)));
      await refresh();
    };
    const count = plural(new Set(lost.map((copy) => copy.id)).size);
    offer.replaceChildren(
      make("p", {}, `This browser kept ${count} that the server does not have.`),
      make("div", { class: "gkj-tools" },
        button("Bring my work back", trying(recover), { class: "gkj-main" }), button("Forget", trying(forget))),
    );
  }

  const download = (suffix) => trying(async () => {
    say(`Downloaded ${await link.save("download", { suffix }, say)}.`);
  });
  const picker = filePicker({ accept: ".html,.md,.json,.ipynb" }, trying(async ([file]) => {
    if (!file) return;
    const { count, missed } = await link.give("restore", file, {}, say);
    await refresh();
    const done = count ? `Restored ${plural(count)}.` : "There is nothing new in that file.";
    say(`${done} ${missed}`.trim(), Boolean(missed));
  }));

  const form = makeForm({ hello, ask, mirror, onSaved: refresh });
  const tally = make("span", { class: "gkj-aside" });
  const [message, say] = messageLine();
  const [damage, sayDamage] = messageLine();
  const offer = make("div", { class: "gkj-offer", role: "status", hidden: "" });
  const blank = make("p", { class: "gkj-blank" }, "A blank page. Play a little, then note your first impression.");
  const list = make("div");
  const bin = make("details", { class: "gkj-bin", hidden: "" }, make("summary"), make("div"));
  const pages = make("div", {}, make("div", { class: "gkj-today" }, form.element), list, bin);
  const timeline = make("div", { hidden: "" });
  const turnTo = (page) => ({ target }) => {
    for (const other of [pages, timeline]) other.hidden = other !== page;
    for (const tab of tabs.children) tab.setAttribute("aria-pressed", tab === target);
  };
  const tabs = make("div", { class: "gkj-ribbons" },
    button("Entries", turnTo(pages), { "aria-pressed": true }),
    button("Versions", turnTo(timeline), { "aria-pressed": false }));
  root.replaceChildren(
    make("header", {},
      make("h2", { dir: "auto" }, hello.name), tally, tabs,
      make("div", { class: "gkj-quiet" },
        button("Download", download(".html"), { "aria-label": "Download the journal", title: "One file to read, share or restore" }),
        button("Restore", () => picker.click(), { "aria-label": "Restore a journal from a file" }), picker)),
    message, damage, offer, pages, timeline,
    make("footer", { class: "gkj-quiet" },
      button("Export as Markdown", download(".md")), button("Export a full backup", download(".json"))),
  );

  news.closed = form.close;
  news.entries = refresh;
  news.pins = async () => {
    for (const pin of await ask("pins", {}, 0)) {
      tabs.firstChild.click();
      await form.pin(pin);
    }
  };
  await Promise.all([news.pins(), refresh()]);
  root.dataset.ready = "true";
}

export default {
  render({ model, el }) {
    const root = make("div",
      { class: "gk-journal gkj-live tex2jax_ignore mathjax_ignore", "data-lm-suppress-shortcuts": "true" },
      make("p", { class: "gkj-blank" }, "Opening the journal…"));
    for (const kind of ["keydown", "keyup", "keypress", "paste", "copy", "cut", "drop", "dragover", "contextmenu"]) {
      root.addEventListener(kind, (event) => event.stopPropagation());
    }
    el.style.width = "100%";
    el.append(root);
    const news = {};
    const link = connect(model, (what) => news[what]?.());
    openJournal(root, link, news).catch((error) => (root.textContent = error.message));
    // Another tab or notebook may have written meanwhile.
    const onReturn = () => document.hidden || news.entries?.();
    document.addEventListener("visibilitychange", onReturn);
    return () => {
      link.hangUp();
      news.closed?.();
      document.removeEventListener("visibilitychange", onReturn);
    };
  },
};
