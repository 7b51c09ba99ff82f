// Carries out "drawPieces": many rectangles of pictures in one command. pieces.py writes it.

const [DIAGONAL, DOWN, ACROSS, CRISP, BUTTED] = [1, 2, 4, 8, 16];
const MOST_TINTS = 1024; // for each picture

const blank = (width, height) => Object.assign(document.createElement("canvas"), { width, height });

const channels = (hex) => [1, 3, 5, 7].map((at) => Number.parseInt(hex.slice(at, at + 2) || "ff", 16));

/** @type {WeakMap<object, Map<string, HTMLCanvasElement>>} */
const tints = new WeakMap();

// Multiplied pixel by pixel: blending would lighten the half-clear pixels at a sprite's edge.
function recoloured(source, box, tint, clear) {
  const kept = tints.get(source) ?? new Map();
  tints.set(source, kept);
  const key = `${box} ${tint} ${clear}`;
  if (kept.has(key)) return kept.get(key);
  const [left, top, width, height] = box;
  const canvas = blank(width, height);
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { willReadFrequently: true }));
  pen.drawImage(source, -left, -top);
  const image = pen.getImageData(0, 0, width, height);
  const [pixels, shares] = [image.data, channels(tint ?? "#").map((channel) => channel / 255)];
  const [red, green, blue] = clear ? channels(clear) : [];
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at] === red && pixels[at + 1] === green && pixels[at + 2] === blue) pixels[at + 3] = 0;
    for (let channel = 0; channel < 4; channel++) pixels[at + channel] *= shares[channel];
  }
  pen.putImageData(image, 0, 0);
  if (kept.size >= MOST_TINTS) kept.delete(kept.keys().next().value);
  kept.set(key, canvas);
  return canvas;
}

/**
 * Where a cut starts along one side of the screen, and its length, in whole pixels. A sprite keeps
 * its length as it moves, and errs on the long side, so that a row of them has no gaps.
 */
export function snapped(zoom, place, start, length, butted) {
  if (!butted) return [Math.round(zoom * place) + Math.round(zoom * start), Math.ceil(zoom * length - 0.01)];
  const first = Math.round(zoom * (place + start));
  return [first, Math.round(zoom * (place + start + length)) - first];
}

function prepared(cut, source) {
  const [name, left, top, width, height, manner, x, y, across, down, tint, opacity, middleX, middleY, clear] = cut;
  const box = [left, top, width, height];
  const isTinted = source && (tint || clear);
  return {
    source: isTinted ? recoloured(source, box, tint, clear) : source,
    box: isTinted ? [0, 0, width, height] : box,
    colour: name === null ? tint : null,
    pixelsAcross: manner & DIAGONAL ? height : width,
    middle: [middleX, middleY],
    ...{ manner, x, y, across, down, opacity },
  };
}

/** @param {CanvasRenderingContext2D} pen */
function drawAll(pen, cuts, places) {
  const outer = pen.getTransform();
  const upright = !outer.b && !outer.c && outer.a > 0 && outer.d > 0;
  const [zoomX, zoomY] = [Math.hypot(outer.a, outer.b), Math.hypot(outer.c, outer.d)];
  const [originX, originY] = [Math.round(outer.e), Math.round(outer.f)];
  const alpha = pen.globalAlpha;
  pen.save();
  let [plain, smooth, seen] = [false, pen.imageSmoothingEnabled, 1];
  for (let at = 0; at < places.length; at += 4) {
    const cut = cuts[places[at]];
    const { source, box, manner, middle } = cut;
    if (!source && !cut.colour) continue;
    // Square pixels would drop out of a picture that is made smaller.
    const wanted = !(manner & CRISP) || zoomX * cut.across < 0.99 * cut.pixelsAcross;
    if (wanted !== smooth) pen.imageSmoothingEnabled = smooth = wanted;
    if (cut.opacity !== seen) pen.globalAlpha = alpha * cut.opacity;
    seen = cut.opacity;
    let [x, y, width, height] = [cut.x, cut.y, cut.across, cut.down];
    if (upright && !places[at + 3]) {
      [x, width] = snapped(zoomX, places[at + 1], x, width, manner & BUTTED);
      [y, height] = snapped(zoomY, places[at + 2], y, height, manner & BUTTED);
      if (!plain) pen.setTransform(1, 0, 0, 1, originX, originY);
      plain = true;
    } else {
      pen.setTransform(outer);
      pen.translate(places[at + 1] + middle[0], places[at + 2] + middle[1]);
      pen.rotate((places[at + 3] * Math.PI) / 180);
      pen.translate(-middle[0], -middle[1]);
      plain = false;
    }
    if (manner & (DIAGONAL | DOWN | ACROSS)) {
      const [wide, tall] = [manner & ACROSS ? -1 : 1, manner & DOWN ? -1 : 1];
      const [fromX, fromY] = [wide < 0 ? x + width : x, tall < 0 ? y + height : y];
      if (manner & DIAGONAL) {
        pen.transform(0, tall, wide, 0, fromX, fromY);
        [width, height] = [height, width];
      } else pen.transform(wide, 0, 0, tall, fromX, fromY);
      [x, y, plain] = [0, 0, false];
    }
    if (source) pen.drawImage(source, box[0], box[1], box[2], box[3], x, y, width, height);
    else {
      pen.fillStyle = cut.colour;
      pen.fillRect(x, y, width, height);
    }
  }
  pen.restore();
}

/**
 * Make one for each painter, since it holds that painter's patches of tiles.
 * @param {(name: string) => Promise<CanvasImageSource | undefined> | CanvasImageSource | undefined} pictureOf
 *   Gives the decoded picture that the painter's `canvas.picture` gave that name.
 * @returns {(pen: any, cuts: any[][], places: Float32Array, into?: {slot: number, side: number, shrink: number}) => Promise<void>}
 *   Takes the command's arguments after the pen. `places` holds a cut's index, x, y and angle for each piece.
 */
export function pieceDrawer(pictureOf) {
  const patches = [];
  return async (pen, cuts, places, into) => {
    const pictures = new Map();
    for (const [name] of cuts) {
      if (typeof name === "string" && !pictures.has(name)) pictures.set(name, await pictureOf(name));
    }
    const ready = cuts.map((cut) => prepared(cut, pictures.get(cut[0]) ?? patches[cut[0]]));
    if (!into) return drawAll(pen, ready, places);
    patches[into.slot] = blank(into.side, into.side);
    const own = patches[into.slot].getContext("2d");
    own.scale(1 / into.shrink, 1 / into.shrink);
    drawAll(own, ready, places);
  };
}
