// A stage pauses when its player looks away.

import { TEXT_BOXES } from "../painting/keys.js";

// Focus may go to a rule's slider, so that rules can be changed during play.
function leavesPlay(board, target) {
  if (board.contains(target) || target.contains?.(board)) return false;
  const typing = target.matches?.(`${TEXT_BOXES}, select`);
  const atRules = target.closest?.(".gk-rule, .gk-tab-bar") && board.closest(".gk-desk")?.contains(target);
  return !atRules || typing;
}

/** @param {import("../painting/surface.js").Surface} surface */
export function watchLeaving({ link, el, board, listen, atEnd }, pause, hush) {
  const isWatching = () => link.get("controls").watching;
  const went = (target) => {
    if (isWatching() || !leavesPlay(board, target)) return;
    pause();
    hush();
  };
  const pointed = ({ target }) => went(target.contains(board) && target !== board ? document.head : target);
  listen(document, "focusin", ({ target }) => went(target), true);
  listen(document, "pointerdown", pointed, true);
  listen(window, "blur", () => isWatching() || pause());
  listen(document, "visibilitychange", () => document.hidden && pause());
  const sight = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting || pause());
  sight.observe(el);
  atEnd(() => sight.disconnect());
}
