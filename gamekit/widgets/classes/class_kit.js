// What the classroom's scripts share. A view is a function from state to elements; `patch` then
// changes only what differs, so that typed text, focus and open folds outlive the news.

const POLL = 3000;

/** Like `make`, where false and null leave an attribute out. "p.a.b" has the classes gkc-a and gkc-b. */
function h(name, ...rest) {
  const [tag, ...classes] = name.split(".");
  const given = rest[0]?.constructor === Object ? rest.shift() : {};
  const kept = Object.entries(given).filter(([, value]) => value !== false && value != null);
  const element = make(tag || "div", Object.fromEntries(kept), ...rest.flat(4));
  element.classList.add(...classes.map((part) => `gkc-${part}`));
  if (!classes.length && !given.class) element.removeAttribute("class");
  return element;
}

function patch(old, fresh) {
  const same = (a, b) => a.nodeName === b.nodeName && a.dataset?.key === b.dataset?.key && a.className === b.className;
  const spare = [...old.childNodes];
  const wanted = [...fresh.childNodes].map((node) => {
    const index = spare.findIndex((other) => same(other, node));
    if (index < 0) return node;
    const [kept] = spare.splice(index, 1);
    if (node.nodeType === Node.TEXT_NODE) {
      if (kept.data !== node.data) kept.data = node.data;
      return kept;
    }
    for (const { name } of [...kept.attributes]) if (!["open", "tabindex"].includes(name) && !node.hasAttribute(name)) kept.removeAttribute(name);
    for (const { name, value } of node.attributes) if (name !== "open" && kept.getAttribute(name) !== value) kept.setAttribute(name, value);
    for (const event of ["onclick", "onchange", "oninput", "onsubmit", "ontoggle"]) kept[event] = node[event];
    patch(kept, node);
    if ("bound" in node.dataset) kept.value = node.value;
    return kept;
  });
  spare.forEach((node) => node.remove());
  wanted.forEach((node, index) => old.childNodes[index] === node || old.insertBefore(node, old.childNodes[index] ?? null));
}

/** If a change takes away what has the keyboard, the part of the page that held it gets it. */
function keepingFocus(root, change) {
  const around = [];
  for (let node = document.activeElement; root.contains(node); node = node.parentElement) around.push(node);
  change();
  if (!around.length || root.contains(document.activeElement)) return;
  const next = around.find((node) => node.getClientRects().length);
  if (next && next.tabIndex < 0) next.tabIndex = -1;
  next?.focus({ preventScroll: true });
}

/** JSON kept in the browser. `set` says whether there was room. */
const keptIn = (storage) => ({
  get(key) { try { return JSON.parse(window[storage].getItem(`gamekit-class-1-${key}`)); } catch { return null; } },
  set(key, value) {
    try {
      if (value == null) window[storage].removeItem(`gamekit-class-1-${key}`);
      else window[storage].setItem(`gamekit-class-1-${key}`, JSON.stringify(value));
      return true;
    } catch { return false; }
  },
});
const stored = keptIn("localStorage");
/** Where the visitor is on the page. It outlives a reload, but not the tab. */
const whereabouts = keptIn("sessionStorage");

/** Starts a widget. `setUp(app)` gives its view, and may set `app.onNews`. */
function mount(setUp) {
  return {
    render({ model, el }) {
      const root = el.appendChild(h(".page", { class: "mathjax_ignore tex2jax_ignore" }));
      const link = connect(model, (news) => app.onNews?.(news));
      const timers = [];
      let view = () => null;
      const app = {
        root, ask: (name, details, patience) => link.ask(name, { ...details, ...app.always?.() }, patience), fetchFile: link.fetchFile, state: null, said: {}, busy: new Set(), covers: {},
        draw: () => keepingFocus(root, () => patch(root, h("", view()))),
        /** Runs now and then while the page is in sight, one run at a time. */
        every(ms, action) {
          let running = false;
          const tick = async () => {
            if (running || document.hidden || !root.isConnected) return;
            running = true;
            try { await action(); } catch {} finally { running = false; }
          };
          timers.push(setInterval(tick, ms));
        },
        async refresh() {
          const turn = (app.turn = (app.turn ?? 0) + 1);
          try {
            const state = await app.ask("state", { stamp: app.state?.stamp }, app.state ? 60_000 : 0);
            if (state && turn > (app.shown ?? 0)) [app.state, app.shown] = [state, turn];
            if (!state && !app.trouble) return;
            app.trouble = "";
            app.onState?.();
          } catch (error) { app.trouble = sentence(error); }
          app.draw();
        },
        /** Does something, and says how it went at `place`. It gives true if it went well. */
        async run(place, action) {
          if (app.busy.has(place)) return false;
          app.busy.add(place);
          app.said = {};
          app.draw();
          let well = true;
          try {
            const words = await action();
            if (typeof words === "string") app.said[place] = { words };
          } catch (error) {
            app.said[place] = { words: sentence(error), bad: true };
            well = false;
          }
          if (app.state) await app.refresh();
          app.busy.delete(place);
          app.draw();
          return well;
        },
        message: (place) => h("p.said", { role: "status", "data-tone": app.said[place]?.bad ? "bad" : "good" }, app.said[place]?.words),
        action: (text, place, action, extra = {}) =>
          h("button", { type: "button", class: "gk-button", "aria-busy": app.busy.has(place) && "true", onclick: () => app.run(place, action), ...extra }, text),
        /** A form keeps its text until `send(data, uid)` has gone well. Sent twice, it has one uid. */
        form(key, send, submit, ...children) {
          const onsubmit = async (event) => {
            event.preventDefault();
            const form = event.currentTarget;
            await app.run(key, async () => {
              form.edited = false;
              const words = await send(new FormData(form), (form.uid ??= freshId())).catch((error) => {
                throw /^Not/.test(error.message) ? error : new Error(`Not saved. ${sentence(error)}`);
              });
              if (form.edited) return "What you typed after pressing the button is not saved. Press it again.";
              form.uid = null;
              stored.set(`draft-${key}`, null);
              app.draw();
              form.reset();
              return words;
            });
          };
          // Word that a form is saved holds only until it is changed.
          const oninput = (event) => {
            event.currentTarget.edited = true;
            if (!app.said[key]?.bad) delete app.said[key];
            if (!event.target.onchange) app.draw(); // A control that is bound draws once it has changed.
          };
          return h("form.form", { "data-key": key, onsubmit, oninput }, children,
            h(".row", h("button", { class: "gk-button gk-primary", "aria-busy": app.busy.has(key) && "true" }, submit)), app.message(key));
        },
        give: (name, file, details) => link.give(name, file, { ...details, ...app.always?.() }),
        /** A button that calls `take` with the chosen File, or with all of them if it takes several. */
        upload(text, place, take, options = {}) {
          const onchange = (event) => {
            const files = [...event.currentTarget.files];
            event.currentTarget.value = "";
            if (files.length) app.run(place, () => take(options.multiple != null ? files : files[0]));
          };
          return h("label.upload", { class: "gk-button" }, text, h("input", { type: "file", class: "gk-unseen", onchange, ...options }));
        },
        async save(request, details) {
          const place = [...app.busy].at(-1);
          const progress = (words) => { app.said[place] = { words }; app.draw(); };
          return `Downloaded ${await link.save(request, { ...details, ...app.always?.() }, progress)}.`;
        },
      };
      view = setUp(app);
      app.draw();
      return () => { timers.forEach(clearInterval); link.hangUp(); };
    },
  };
}

const draftOf = (key) => stored.get(`draft-${key}`) ?? {};

/** A form whose changed fields are also kept in the browser, against a reload. */
function drafted(form) {
  const { key } = form.dataset;
  const draft = draftOf(key);
  const ticks = (control) => ["checkbox", "radio"].includes(control.type);
  for (const control of form.elements) {
    if (!Object.hasOwn(draft, control.name)) continue;
    const values = [draft[control.name]].flat();
    if (ticks(control)) control.checked = values.includes(control.value);
    else if (!control.options || [...control.options].some(({ value }) => value === values[0])) control.value = values[0] ?? "";
  }
  const { oninput } = form;
  form.oninput = (event) => {
    const { name, type } = event.target;
    if (!["file", "range"].includes(type)) stored.set(`draft-${key}`, { ...draftOf(key), [name]: new FormData(event.currentTarget).getAll(name) });
    oninput(event);
  };
  form.hasDraft = Object.values(draft).flat().some(Boolean);
  if (form.hasDraft) form.querySelector(":scope > .gkc-row:last-of-type").append(h("small.quiet", "A draft, kept only in this browser."));
  return form;
}

const count = (number, thing) => `${number} ${thing}${number === 1 ? "" : "s"}`;
const text = (words) => h("bdi", words);
const field = (label, control) => h("label.field", { "data-key": control.name || null }, h("span", label), control);
const line = (name, extra = {}) => h("input", { type: "text", name, dir: "auto", autocomplete: "off", ...extra });
const box = (name, extra = {}, value = "") => h("textarea", { name, dir: "auto", rows: 2, ...extra }, value);
const fold = (title, ...children) => h("details.fold", h("summary", title), children);
const tag = (words, tone) => h("span.tag", { "data-tone": tone }, words);
const empty = (words) => h("p.empty", words);
const tick = (type, name, value, label, on = false) =>
  h("label.tick", { "data-key": `${name}-${value}` }, h("input", { type, name, value, checked: on && "" }), text(label));
const toggle = (label, on, onclick) =>
  h("button.toggle", { type: "button", role: "switch", "aria-checked": String(on), onclick }, h("i", { "aria-hidden": "true" }), label);

/** `options` are [value, label]. One with `onchange` always shows `chosen`. */
const menu = (name, options, chosen, extra = {}) =>
  h("select", { name, "data-bound": extra.onchange && "", ...extra },
    options.map(([value, label]) => h("option", { value, "data-key": `${value}`, selected: value === chosen && "" }, label)));

function tabBar(tabs, current, choose) {
  return h("nav.tabs", tabs.map(([key, label, badge]) =>
    h("button", { type: "button", "aria-current": key === current && "page", onclick: () => choose(key) },
      label, badge > 0 && h("b.badge", { "aria-label": `, ${badge} waiting` }, `${badge}`))));
}
