// What keeps frames coming: word that each was painted, timers, and asking again for what was lost.

const FIRST_WAIT = 4000; // ms
const LAST_WAIT = 60_000;

/**
 * A line that drops and comes back loses what was on it. So if no frame answers an event, the link
 * that this gives asks for the whole picture, and then ever less often, because Python may only be busy.
 * @param {import("../../link/link.js").Link} link
 * @param {import("./surface.js").Canvas} canvas
 * @param {() => boolean} isMoving
 * @returns {import("../../link/link.js").Link}
 */
export function watchForLoss(link, canvas, isMoving) {
  let timer;
  let cause = "";
  const send = (type, details) => canvas.isClosed() || link.tell(type, details);
  const relax = () => {
    clearTimeout(timer);
    cause = "";
  };
  const wait = (ms) => {
    timer = setTimeout(() => {
      if (!document.hidden) send("blank", { lost: true });
      if (ms < LAST_WAIT) wait(2 * ms);
      else relax();
    }, ms);
  };
  const tell = (type, details = {}) => {
    send(type, details);
    if (type === "beat" || (type === "painted" && !isMoving())) return;
    if (!cause) wait(FIRST_WAIT);
    if (!cause || type !== "timer") cause = type;
  };
  link.on("timer", () => cause === "timer" && relax());
  canvas.onFrame(relax);
  link.signal.addEventListener("abort", relax);
  return { ...link, tell };
}

/**
 * @param {import("./surface.js").Surface} surface
 * @param {import("./surface.js").Part} part
 */
export function answerFrames({ link, canvas, board }, part) {
  let [frames, latest, shownAt, hasPicture] = [0, 0, 0, false];
  canvas.onFrame(async (tags, drawn) => {
    // A frame holds only what changed, so after a lost one the picture must be sent whole.
    if (latest && tags.frame > latest + 1) link.tell("blank");
    latest = tags.frame;
    board.dataset.busy = "true";
    await drawn;
    hasPicture = true;
    part.drawn?.(tags);
    const time = await new Promise(requestAnimationFrame);
    // Two frames drawn between refreshes of the screen are seen as one.
    if (time !== shownAt) board.dataset.frames = `${++frames}`;
    shownAt = time;
    if (tags.frame === latest) board.dataset.busy = `${!tags.rest}`;
    if (!part.askedFor?.(tags)) link.tell("painted", { frame: tags.frame });
  });
  // Resizing a canvas wipes it, and may overtake a frame that was sent after it.
  canvas.onResize(() => {
    if (hasPicture) link.tell("blank");
    hasPicture = false;
  });
}

/** @param {import("./surface.js").Surface} surface */
export function keepTimer({ link, atEnd }) {
  let timer;
  link.on("timer", ({ id, seconds }) => {
    clearTimeout(timer);
    if (seconds !== null) timer = setTimeout(() => link.tell("timer", { id }), seconds * 1000);
  });
  atEnd(() => clearTimeout(timer));
}
