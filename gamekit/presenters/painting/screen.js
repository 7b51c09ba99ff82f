// How big the picture is, and what Python must know of the screen.

export const byTouch = () => matchMedia("(pointer: coarse)").matches;

/**
 * @param {import("./surface.js").Surface} surface
 * @param {number} margin How much of the window's height is left for what is above and below the picture.
 */
export function watchScreen({ link, board, picture, listen, atEnd }, margin = 190) {
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  let last = "";
  const report = () => {
    const full = document.fullscreenElement?.contains(picture);
    // In a low window, such as a phone on its side, the picture and one row of buttons just fit.
    const least = Math.max(160, Math.min(380, innerHeight - 64));
    const height = Math.round(full ? innerHeight - 70 : Math.max(least, Math.min(innerHeight - margin, 900)));
    const width = board.clientWidth;
    if (!width) return;
    // A phone's height changes as its address bar slides, and its boards are tall anyway.
    const room = width < 520 && !full ? 1200 : height;
    picture.style.maxWidth = `${room * link.get("aspect")}px`;
    picture.style.aspectRatio = link.get("aspect");
    const screen = {
      width,
      height: room,
      ratio: Math.min(devicePixelRatio, 3),
      calm: calm.matches,
      touch: byTouch(),
      dark: document.body.dataset.jpThemeLight === "false",
      query: location.search,
    };
    if (last !== JSON.stringify(screen)) link.tell("screen", screen);
    last = JSON.stringify(screen);
  };
  const resized = new ResizeObserver(() => requestAnimationFrame(report));
  const themed = new MutationObserver(report);
  resized.observe(board);
  themed.observe(document.body, { attributeFilter: ["data-jp-theme-light"] });
  atEnd(() => resized.disconnect());
  atEnd(() => themed.disconnect());
  listen(window, "resize", report);
  listen(calm, "change", report);
  link.watch("aspect", report);
  report();
}

/**
 * A canvas that is stretched by a fraction of a pixel is blurred, and much slower to show.
 * @param {import("./surface.js").Surface} surface
 */
export function fitPixels({ canvas, picture, atEnd }) {
  const fit = () => {
    const [width, height] = canvas.size().map((side) => side / devicePixelRatio);
    const exact = Math.abs(width - picture.clientWidth) < 2 && Math.abs(height - picture.clientHeight) < 2;
    const size = exact ? { width: `${width}px`, height: `${height}px` } : { width: "", height: "" };
    for (const layer of picture.querySelectorAll("canvas")) Object.assign(layer.style, size);
  };
  const resized = new ResizeObserver(fit);
  resized.observe(picture);
  atEnd(() => resized.disconnect());
  canvas.onResize(fit);
}
