// Gives the keyboard to whichever board of this desk is on show, once it is there.

export default {
  render({ model, el }) {
    let timer;
    el.hidden = true;
    const focus = (wanted, tries, options = {}) => {
      clearTimeout(timer);
      if (!wanted()) return;
      const bridges = [...(el.closest(".gk-desk")?.querySelectorAll(".gk-bridge[tabindex]") ?? [])];
      const shown = bridges.find((bridge) => bridge.offsetParent);
      if (shown) shown.focus({ preventScroll: true, ...options });
      else if (tries) timer = setTimeout(() => focus(wanted, tries - 1, options), 50);
    };
    // The message can overtake the change of layout that was sent before it.
    model.on("msg:custom", () => requestAnimationFrame(() => focus(() => true, 100)));
    const isFirst = () => !el.isConnected || el.closest(".gk-desk") === document.querySelector(".gk-desk");
    if (model.get("at_first")) focus(() => document.activeElement === document.body && isFirst(), 600, { focusVisible: false });
    return () => clearTimeout(timer);
  },
};
