// Asks the kernel for news, one question at a time, and counts a clock down between the answers.

const SILENCE = 12_000;
const UNTOUCHED = 90 * 60_000; // A page left open all night must let its kernel go idle.

function clockFace(seconds) {
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** The kernel replaces whole parts of the page. The keyboard and the view then go on to the new part. */
function focusKeeper(el) {
  let last = null, inUse = false;
  const page = () => el.closest(".gk-meeting");
  const inSight = (node) => node.getClientRects().length > 0;
  return {
    note({ type, target }) {
      inUse = Boolean(page()?.contains(target));
      last = type === "focusin" && inUse ? target : null;
    },
    // Someone who has gone on to another part of the notebook is left there.
    showTop() { if (inUse) el.closest(".gk-row").scrollIntoView({ block: "nearest" }); },
    mend() {
      if (!last || inSight(last) || ![document.body, last].includes(document.activeElement)) return;
      const first = (selector) => [...(page()?.querySelectorAll(selector) ?? [])].find(inSight);
      const next = first(".gk-surface") ? first(".gk-bridge[tabindex]") : first(".gkt") ? first(".gkt-felt") : first(".gk-line button, select");
      next?.focus({ preventScroll: true });
    },
  };
}

function render({ model, el }) {
  const [problem, clock] = ["status", "timer"].map((role) => {
    const line = el.appendChild(document.createElement("span"));
    line.setAttribute("role", role);
    return line;
  });
  el.classList.add("gk-pulse");
  problem.className = "gk-problem";
  clock.className = "gk-clock";
  let timer, resting = false, touched = Date.now(), label = null, ends = 0;

  const write = (line, text) => { if (line.textContent !== text) line.textContent = text; };
  const show = () => {
    const left = Math.max(0, Math.ceil((ends - performance.now()) / 1000));
    clock.hidden = label === null;
    clock.dataset.low = left <= 10;
    write(clock, left ? `${label} ${clockFace(left)}` : "Time is up");
  };
  const later = (action, delay) => { clearTimeout(timer); timer = setTimeout(action, delay); };
  const ask = () => {
    resting = Date.now() - touched > UNTOUCHED || document.hidden;
    if (resting) return write(problem, document.hidden ? "" : "Paused. Touch the page to catch up.");
    later(() => { write(problem, "No answer from the server. If this lasts, reload: your place is kept."); ask(); }, SILENCE);
    try { model.send({ query: location.search }); } catch { /* The silence is reported. */ }
  };
  const keeper = focusKeeper(el), moves = ["focusin", "pointerdown"];
  const answered = (answer) => {
    if (answer.top) return keeper.showTop();
    write(problem, answer.problem ?? "");
    if ("clock" in answer) {
      const due = performance.now() + 1000 * (answer.clock?.[1] ?? 0);
      label = answer.clock?.[0] ?? null;
      if (Math.abs(due - ends) > 700 || !answer.clock?.[1]) ends = due;
    }
    show();
    later(ask, 1000 * model.get("every"));
  };
  const wake = () => {
    touched = Date.now();
    if (document.hidden) model.send({ query: location.search }); // The last chance to save typing.
    else if (resting) ask();
  };

  const events = ["visibilitychange", "pointerdown", "pointermove", "keydown"];
  for (const event of events) document.addEventListener(event, wake, true);
  model.on("msg:custom", answered);
  for (const event of moves) document.addEventListener(event, keeper.note, true);
  const ticking = setInterval(() => { show(); keeper.mend(); }, 250);
  show();
  later(ask, 0);
  return () => {
    clearTimeout(timer);
    clearInterval(ticking);
    model.off("msg:custom", answered);
    for (const event of events) document.removeEventListener(event, wake, true);
    for (const event of moves) document.removeEventListener(event, keeper.note, true);
  };
}

export default { render };
