// A widget that lies over ipycanvas's canvases, as the host of a presenter's script.

import { openSurface } from "../presenters/painting/surface.js";
import { canvasUnder } from "../upstream/static/canvas.js";
import { widget } from "./host.js";

/** @param {import("../presenters/painting/surface.js").StartPart} startPart */
export const onCanvas = (startPart) => ({
  render: (view) =>
    widget((link, el) => openSurface(link, el, canvasUnder(view.model, link.signal), startPart)).render(view),
});
