// What the page knows of the pieces: their kinds, what stacks on what, and when a bat meets a ball.

/**
 * @typedef {{x: number, y: number}} Place
 * @typedef {{face: string, words: string, text?: string, card?: string}} Card
 * @typedef {Place & {id: number, kind: string, count: number, words: string, top?: Card}} Pile
 */

const HANDFUL = 10;
const BAT_REACH = 64;
const BACKS = { deck: "back:deck", own: "back:own", index: "index", written: "back:index" };

export const isSheet = (kind) => kind === "page" || kind === "whiteboard";
export const isTokens = (kind) => kind === "black" || kind === "white";
export const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

/** What one click takes from the box, as a pile: a whole deck, a handful of tokens, or one piece. */
export function boxed(what, left) {
  const kind = what in BACKS ? "cards" : what === "used" ? "page" : what;
  const most = what === "deck" || what === "own" ? left : isTokens(what) ? HANDFUL : 1;
  return { kind, top: { face: BACKS[what] }, number: 5, count: Math.min(most, left) };
}

/** The pile that one of this kind would stack on, if it were dropped there. */
export function pileUnder(piles, kind, { x, y }, except) {
  const reach = kind === "cards" ? 40 : isTokens(kind) ? 28 : 0;
  const near = (pile) => Math.hypot(pile.x - x, pile.y - y) < reach;
  return piles.findLast((pile) => pile.kind === kind && pile.id !== except && near(pile));
}

/** Where, and how hard, a bat that is swept between two timed places first hits a ball ahead of it. */
export function strike(piles, from, to) {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const length = Math.hypot(dx, dy);
  const balls = piles.filter(({ kind }) => kind === "ball");
  for (let gone = 0; gone < length; gone += 8) {
    const [x, y] = [from.x + (dx * gone) / length, from.y + (dy * gone) / length];
    const ahead = (ball) => (ball.x - x) * dx + (ball.y - y) * dy > 0;
    if (balls.some((ball) => ahead(ball) && Math.hypot(ball.x - x, ball.y - y) < BAT_REACH)) {
      return { x, y, power: clamp((32 * length) / Math.max(8, to.time - from.time), 8, 100) };
    }
  }
}

/** The size of lettering at which the text, and its longest word, fit on an index card. */
export function writingSize(text) {
  const longest = Math.min(14, Math.max(...text.split(/\s/).map((word) => word.length)));
  return clamp(Math.min(78 / Math.sqrt(text.length + 4), 104 / longest), 6, 34);
}

/** A place on the table, as a style. */
export const lying = ({ x, y }, { width, height }) => ({
  left: `${(100 * x) / width}%`,
  top: `${(100 * y) / height}%`,
});
