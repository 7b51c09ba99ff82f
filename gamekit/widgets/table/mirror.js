// The browser's own copy of a person's tables, for a server that loses its disk, as Binder does.

const PREFIX = "gamekit-table-1:";

export default {
  render({ model, el }) {
    el.hidden = true;
    const safely = (action) => { try { return action(); } catch { /* Storage is off, or full. */ } };
    model.on("msg:custom", ({ keep, text, forget }) => safely(() => {
      if (keep) localStorage.setItem(PREFIX + keep, text);
      if (forget) localStorage.removeItem(PREFIX + forget);
      el.dataset.kept = Number(el.dataset.kept ?? 0) + 1;
    }));
    for (const key of safely(() => Object.keys(localStorage)) ?? []) {
      if (key.startsWith(PREFIX)) model.send({ id: key.slice(PREFIX.length), text: localStorage.getItem(key) });
    }
  },
};
