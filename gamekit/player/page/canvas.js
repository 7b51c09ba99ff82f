// Draws a worker's frames on two canvases. inside/wires.py writes them. Only what is listed here can be asked for.

import { make } from "../../link/dom.js";
import { pieceDrawer } from "../../presenters/painting/pieces.js";
import { garbled } from "./line.js";

const METHODS = new Set([
  ..."save restore translate rotate scale transform clip fill stroke setLineDash fillText strokeText".split(" "),
  ..."beginPath closePath moveTo lineTo bezierCurveTo quadraticCurveTo arc arcTo rect".split(" "),
  ..."fillRect strokeRect clearRect".split(" "),
]);
const SETTINGS = new Map(
  [
    ..."fill_style stroke_style global_alpha global_composite_operation image_smoothing_enabled".split(" "),
    ..."font text_align line_width line_cap line_join".split(" "),
  ].map((name) => [name, name.replace(/_(.)/g, (_, letter) => letter.toUpperCase())]),
);
const MOST_PIXELS = 300_000_000;
const MOST_MODELS = 20_000;

function circle(pen, x, y, radius) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fill();
}

function inColours(pen, colours, alpha, fill) {
  for (let at = 0; 3 * at < colours.length; at++) {
    pen.fillStyle = `rgba(${colours[3 * at]},${colours[3 * at + 1]},${colours[3 * at + 2]},${alpha[at] ?? alpha})`;
    fill(at);
  }
}

/** @type {Map<string, (pen: any, ...details: any[]) => void>} */
const SHAPES = new Map(
  Object.entries({
    clear: (pen) => pen.clearRect(0, 0, pen.canvas.width, pen.canvas.height),
    fillCircle: circle,
    fillStyledCircles: (pen, x, y, radius, colours, alpha) =>
      inColours(pen, colours, alpha, (at) => circle(pen, x[at], y[at], radius[at])),
    fillStyledRects: (pen, x, y, width, height, colours, alpha) =>
      inColours(pen, colours, alpha, (at) => pen.fillRect(x[at], y[at], width[at], height[at])),
    fillStyledPolygons(pen, _count, corners, counts, colours, alpha) {
      let next = 0;
      inColours(pen, colours, alpha, (at) => {
        const end = Math.min(next + 2 * counts[at], corners.length);
        pen.beginPath();
        for (; next < end; next += 2) pen.lineTo(corners[next], corners[next + 1]);
        pen.fill();
      });
    },
  }),
);

/**
 * @param {import("./line.js").Line} line
 * @returns {[HTMLCanvasElement[], import("../../presenters/painting/surface.js").Canvas]}
 */
export function newCanvas(line) {
  const layers = [0, 1].map(() => make("canvas", { width: 1, height: 1 }));
  /** @type {Map<string, any>} */
  const models = new Map(Object.entries({ back: layers[0], front: layers[1] }));
  const [frameListeners, resizeListeners] = [new Set(), new Set()];
  let pen = layers[0].getContext("2d");
  let [queue, pixels] = [Promise.resolve(), 0];
  const drawPieces = pieceDrawer((name) => models.get(name));
  const area = (model) => (model?.width ?? 0) * (model?.height ?? 0);

  function keep(name, model) {
    pixels += area(model) - area(models.get(name));
    if (model) models.set(name, model);
    else models.delete(name);
    if (pixels > MOST_PIXELS || models.size > MOST_MODELS) throw new RangeError("The game has too many pictures.");
  }

  function prepare([step, name, ...details]) {
    const [width, height] = details;
    if (step === "resize") {
      if (!(width * height <= MOST_PIXELS / 4)) throw new RangeError("The game's picture is too big.");
      for (const layer of layers) Object.assign(layer, { width, height });
      for (const listener of resizeListeners) listener();
    } else if (step === "layer") {
      keep(name, Object.assign(make("canvas"), { width, height }));
    } else if (step === "gradient") {
      const [place, ...colours] = details;
      const gradient = place.length === 4 ? pen.createLinearGradient(...place) : pen.createRadialGradient(...place);
      for (const [at, colour] of colours.entries()) gradient.addColorStop(at, colour);
      keep(name, gradient);
    } else keep(name, null);
  }

  function draw([name, ...details]) {
    if (METHODS.has(name)) pen[name](...details);
    else if (name === "set" && SETTINGS.has(details[0])) {
      const [setting, value] = details;
      pen[SETTINGS.get(setting) ?? ""] = (setting === "fill_style" && models.get(value)) || value;
    } else if (name === "drawImage") {
      const picture = models.get(details.shift());
      if (area(picture)) pen.drawImage(picture, ...details);
    } else if (name === "switchCanvas") pen = models.get(details[0]).getContext("2d");
    else if (SHAPES.has(name)) SHAPES.get(name)?.(pen, ...details);
    else throw new TypeError(`A canvas has no command ${name} ${details[0]}.`);
  }

  async function paint(steps, commands, pictures) {
    for (const step of steps) {
      if (step[0] !== "picture") prepare(step);
      // A picture that the browser can't read is left out, and the game goes on.
      else keep(step[1], await createImageBitmap(new Blob([pictures[step[2]]])).catch(console.warn));
    }
    for (const command of commands) {
      const [name, cuts, places, into] = command;
      if (name === "drawPieces") await drawPieces(pen, cuts, Float32Array.from(places), into);
      else draw(command);
    }
  }

  line.on("canvas", (text, pictures) => {
    const [tags, steps, commands] = JSON.parse(text);
    queue = queue.then(() => paint(steps, commands, pictures)).catch((error) => line.end(garbled(error)));
    for (const listener of frameListeners) listener(tags, queue);
  });
  return [
    layers,
    {
      onFrame: (listener) => frameListeners.add(listener),
      onResize: (listener) => resizeListeners.add(listener),
      size: () => [layers[1].width, layers[1].height],
      isClosed: () => false,
      drawStraightInto: async () => false,
    },
  ];
}
