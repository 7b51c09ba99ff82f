// The level editor's canvas: pointer strokes, keys, the palette of tiles and the solver's verdict.

const EDITOR_KEYS = {
  ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right", " ": "paint", Enter: "paint",
  Delete: "erase", Backspace: "erase", z: "undo", y: "redo", p: "play",
};

parts.push((bridge) => {
  const { model, el, board, under, send, listen } = bridge;
  const palette = make("div", under, { className: "gk-palette", role: "group", ariaLabel: "Tiles" });
  const status = make("p", under, { className: "gk-status", role: "status" });
  const solution = make("p", under, { className: "gk-solution" });
  const spoken = make("p", under, { className: "gk-unseen", role: "status" });
  Object.assign(el, { tabIndex: 0, role: "application", ariaLabel: "Level grid. Arrows move, and space paints." });

  function update() {
    const controls = model.get("controls");
    (controls.palette ?? []).forEach(({ char, name, picture }, index) => {
      if (!palette.children[index]) {
        const button = make("button", palette, { className: "gk-button", title: `Key ${index + 1}` });
        make("img", button, { alt: "", src: `data:image/png;base64,${picture}` });
        button.append(name);
        button.onclick = () => { send("brush", { index }); el.focus({ preventScroll: true }); };
      }
      palette.children[index].ariaPressed = char === controls.brush;
    });
    write(status, controls.status);
    write(solution, controls.solution);
    write(spoken, controls.cell);
    status.dataset.tone = controls.tone ?? "";
  }

  // Points wait for the next frame, so that a fast mouse can't flood the kernel.
  let pointer = null, waiting = [];
  const place = (event) => {
    const box = el.getBoundingClientRect();
    return [(event.clientX - box.x) / box.width, (event.clientY - box.y) / box.height];
  };
  const flush = (phase, erase = false) => {
    board.dataset.busy = "true";
    send("stroke", { phase, erase, points: waiting.splice(0) });
  };
  listen(el, "pointerdown", (event) => {
    if (pointer !== null) return;
    el.setPointerCapture((pointer = event.pointerId));
    waiting = [place(event)];
    flush("begin", event.button === 2);
  });
  listen(el, "pointermove", (event) => {
    if (event.pointerId === pointer && waiting.push(place(event)) === 1) setTimeout(() => waiting.length && flush("move"), 30);
  });
  listen(el, "lostpointercapture", (event) => {
    if (event.pointerId !== pointer) return;
    pointer = null;
    flush("end");
  });
  listen(el, "contextmenu", (event) => { event.preventDefault(); event.stopPropagation(); });

  bridge.hasKeys = () => true;
  bridge.offerKey = (event) => {
    let key = EDITOR_KEYS[event.key] ?? EDITOR_KEYS[event.key.toLowerCase()] ?? (/^[1-9]$/.test(event.key) && event.key);
    if (!key || (isChord(event) && key !== "undo" && key !== "redo")) return false;
    // Away from the grid there is no cursor to be seen, so nothing is painted or erased there.
    if (event.target !== el && (key === "paint" || key === "erase")) return false;
    if (key === "undo" && event.shiftKey) key = "redo";
    if (!(event.repeat && key === "paint")) send("key", { key, shift: event.shiftKey });
    return true;
  };

  model.on("change:controls", update);
  update();
});
