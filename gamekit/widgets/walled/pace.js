// How much a game may send to the class server. Its code could send anything, as fast as it liked.

const LONGEST = 5_000_000; // letters in one message, as in wall.py
const MESSAGE = 10_000; // What a message costs beyond its letters.
const A_SECOND = 2_000_000;
const AT_ONCE = 12_000_000;

/** Gives a function that says whether a message of that size may go at that time, in milliseconds. */
export function paced() {
  let [spent, then] = [0, 0];
  return (size, now) => {
    spent = Math.max(0, spent - ((now - then) / 1000) * A_SECOND) + size + MESSAGE;
    then = now;
    return size <= LONGEST && spent <= AT_ONCE;
  };
}
