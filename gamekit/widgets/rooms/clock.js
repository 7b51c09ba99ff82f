// A countdown that runs in the page between the kernel's answers. Times are in milliseconds.

const DRIFT = 700;

/** When the clock runs out. A slow answer does not move that, or the seconds would jump about. */
export function deadline(before, now, secondsLeft) {
  const due = now + 1000 * secondsLeft;
  return secondsLeft && Math.abs(due - before) <= DRIFT ? before : due;
}

export function clockFace(seconds) {
  const two = (number) => String(number).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  return `${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}
