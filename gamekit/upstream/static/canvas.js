// ipycanvas's models as the canvas that a surface needs. tests/upstream/test_canvas.py names what this leans on.

import { pieceDrawer } from "../../presenters/painting/pieces.js";

// ipycanvas has no command for a part of a picture, and waits for ever on one that can't be read.
function addPieces(manager) {
  if (Object.hasOwn(manager, "processCommand")) return;
  const decoded = new WeakMap();
  const drawPieces = pieceDrawer(async (name) => {
    const model = await manager.widget_manager.get_model(name.replace("IPY_MODEL_", ""));
    if (!decoded.has(model)) decoded.set(model, createImageBitmap(new Blob([model.get("value")])).catch(console.error));
    return decoded.get(model);
  });
  const process = manager.processCommand.bind(manager);
  manager.processCommand = (command, buffers) => {
    if (command[0] !== "drawPieces") return process(command, buffers);
    const [cuts, , into] = command[1];
    const { buffer, byteOffset, byteLength } = buffers[0];
    const places = new Float32Array(buffer.slice(byteOffset, byteOffset + byteLength));
    return drawPieces(manager.currentCanvas.ctx, cuts, places, into);
  };
}

// The painter leaves a buffer empty when it is the same as in the frame before.
function refillBuffers(manager) {
  if (Object.hasOwn(manager, "onCommand")) return;
  const draw = manager.onCommand.bind(manager);
  let last = [];
  manager.onCommand = (tags, buffers) => {
    last = buffers.map((buffer, at) => (buffer.byteLength ? buffer : (last[at] ?? buffer)));
    // One failure would otherwise reject ipycanvas's queue, and every frame after it.
    return draw(tags, last).catch(console.error);
  };
}

/**
 * @param {any} model The widget that lies over the canvases, and names them in `layers`.
 * @param {AbortSignal} signal Ends the listening.
 * @returns {Promise<import("../../presenters/painting/surface.js").Canvas>}
 */
export async function canvasUnder(model, signal) {
  const layers = model.get("layers");
  const [manager, front] = await Promise.all(
    [layers.manager, layers.front].map((id) => model.widget_manager.get_model(id)),
  );
  const follow = (source, event, listener) => {
    source.on(event, listener);
    signal.addEventListener("abort", () => source.off(event, listener));
  };
  refillBuffers(manager);
  addPieces(manager);
  return {
    onFrame: (listener) => follow(manager, "msg:custom", (tags) => listener(tags, manager.currentProcessing)),
    onResize: (listener) => follow(front, "change:width change:height", listener),
    size: () => [front.get("width"), front.get("height")],
    isClosed: () => Boolean(front.comm?.jsServicesComm?.isDisposed),
    // ipycanvas draws out of sight, then copies the whole picture to each view.
    async drawStraightInto(holder) {
      const view = (await Promise.all(Object.values(front.views))).find(({ el }) => holder.contains(el));
      if (!view) return false;
      const copy = view.updateCanvas.bind(view);
      view.updateCanvas = () => front.canvas === view.el || copy();
      Object.assign(front, { canvas: view.el, ctx: view.ctx });
      return true;
    },
  };
}
