// A widget as the host of a link. host.py is its other half.

import { connect } from "../link/link.js";

/** @returns {import("../link/link.js").Port} */
export function portOf(model) {
  const follow = (event, listener) => {
    model.on(event, listener);
    return () => model.off(event, listener);
  };
  return {
    send: (message, buffers) => model.send(message, undefined, buffers),
    listen: (listener) => follow("msg:custom", listener),
    get: (name) => model.get(name),
    watch: (name, listener) => follow(`change:${name}`, listener),
  };
}

/**
 * What a widget's module exports. `start` fills the element, and may give back a way to tidy up.
 * @param {(link: import("../link/link.js").Link, element: HTMLElement) => unknown} start
 */
export const widget = (start) => ({
  render({ model, el }) {
    const link = connect(portOf(model));
    const tidy = start(link, el);
    return () => {
      if (typeof tidy === "function") tidy();
      link.hangUp();
    };
  },
});
