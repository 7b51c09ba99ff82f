// Runs one of the class's widgets. Its view is a function from the kernel's state to elements.

import { freshId, sentence } from "../../link/link.js";
import { widget } from "../host.js";
import { h, press } from "./controls.js";
import { stored } from "./drafts.js";
import { keepingFocus, patch } from "./patch.js";

export const POLL = 3000;

/** Starts a widget. `setUp(app)` gives its view. */
export const mount = (setUp) =>
  widget((link, el) => {
    const root = el.appendChild(h(".page", { class: "mathjax_ignore tex2jax_ignore" }));
    const timers = [];
    let [view, asked, shown] = [() => null, 0, 0];
    const withAlways = (details) => ({ ...details, ...app.always?.() });
    const app = {
      root,
      ask: (name, details, patience) => link.ask(name, withAlways(details), patience),
      link,
      /** @type {Record<string, any> | null} */
      state: null,
      said: {},
      busy: new Set(),
      covers: {},
      more: {},
      code: {},
      draw: () => keepingFocus(root, () => patch(root, h("", view()))),
      /** Runs now and then while the page is in sight, one run at a time. */
      every(ms, action) {
        let running = false;
        const tick = async () => {
          if (running || document.hidden || !root.isConnected) return;
          running = true;
          try {
            await action();
          } catch {
          } finally {
            running = false;
          }
        };
        timers.push(setInterval(tick, ms));
      },
      async refresh() {
        const turn = ++asked;
        try {
          const state = await app.ask("state", { stamp: app.state?.stamp }, app.state ? 60_000 : 0);
          // The kernel sends only the parts that differ.
          if (state && turn > shown) [app.state, shown] = [{ ...app.state, ...state }, turn];
          if (!state && !app.trouble) return;
          app.trouble = "";
          app.onState?.();
        } catch (error) {
          app.trouble = error.silent ? "" : sentence(error); // The link itself shows a lost connection.
        }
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
      message: (place) =>
        h("p.said", { role: "status", "data-tone": app.said[place]?.bad ? "bad" : "good" }, app.said[place]?.words),
      action: (text, place, action, extra = {}) =>
        press(text, () => app.run(place, action), { "aria-busy": app.busy.has(place) && "true", ...extra }),
      /** A form keeps its text until `send(data, uid)` has gone well. Sent twice, it has one uid. */
      form(key, send, submit, ...children) {
        const onsubmit = async (event) => {
          event.preventDefault();
          const form = event.currentTarget;
          await app.run(key, async () => {
            form.edited = false;
            form.uid ??= freshId();
            const words = await send(new FormData(form), form.uid).catch((error) => {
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
        return h(
          "form.form",
          { "data-key": key, onsubmit, oninput },
          children,
          h(".row", h("button", { class: "gk-button gk-primary", "aria-busy": app.busy.has(key) && "true" }, submit)),
          app.message(key),
        );
      },
      give: (name, file, details) => link.give(name, file, withAlways(details)),
      /** A button that calls `take` with the chosen File, or with all of them if it takes several. */
      upload(text, place, take, options = {}) {
        const onchange = (event) => {
          const files = [...event.currentTarget.files];
          event.currentTarget.value = "";
          if (files.length) app.run(place, () => take(options.multiple != null ? files : files[0]));
        };
        return h(
          "label.upload",
          { class: "gk-button" },
          text,
          h("input", { type: "file", class: "gk-unseen", onchange, ...options }),
        );
      },
      async save(request, details) {
        const place = [...app.busy].at(-1);
        const progress = (words) => {
          app.said[place] = { words };
          app.draw();
        };
        return `Downloaded ${await link.save(request, withAlways(details), progress)}.`;
      },
    };
    view = setUp(app);
    app.draw();
    return () => timers.forEach(clearInterval);
  });
