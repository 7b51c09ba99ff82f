// A stage's clock: 60 ticks a second, whatever the screen's own rate.
// Ticks wait here while two beats are unanswered, so a slow line drops frames and builds no queue.

const TICK = 1000 / 60;
const IN_FLIGHT = 2;
const MOST_WAITING = 30; // ticks. Past this the game slows down, and does not leap ahead.
const LOST_AFTER = 4000; // ms. A line that drops and comes back loses the beats that were on it.
const MOST_LOST = 4;

export class Clock {
  speed = 1;
  going = false;
  /** @type {string[]} */
  #waiting = [];
  /** @type {number[]} */
  #sentAt = [];
  #lastSent = 0;
  #trip = 0;
  #lost = 0;
  #owed = 0;
  #frame = 0;

  constructor({ read, send, stalled }) {
    this.read = read;
    this.send = send;
    this.stalled = stalled;
  }

  start() {
    if (this.going) return;
    this.going = true;
    this.#waiting = [];
    this.#sentAt = [];
    this.#lost = 0;
    // Starting half a tick in keeps a 60 Hz screen's jitter from doubling or skipping ticks.
    let last;
    this.#owed = 0.5;
    const turn = (now) => {
      this.#frame = requestAnimationFrame(turn);
      this.#owed += (Math.min(now - (last ?? now - TICK), MOST_WAITING * TICK) / TICK) * this.speed;
      last = now;
      for (; this.#owed >= 1; this.#owed--) if (this.#waiting.length < MOST_WAITING) this.#waiting.push(this.read());
      // On a long line, the two beats are spread evenly and not sent as a pair.
      const spaced = !this.#sentAt.length || now - this.#lastSent >= this.#trip / IN_FLIGHT - TICK;
      if (this.#sentAt.length < IN_FLIGHT && spaced) this.#beat(now);
      else if (now - this.#lastSent > LOST_AFTER) this.#writeOff();
    };
    this.#frame = requestAnimationFrame(turn);
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.going = false;
  }

  // A key does not wait for the screen's next refresh: the coming tick is played early.
  hurry() {
    if (!this.going || this.speed < 1 || this.#owed < 0 || this.#sentAt.length >= IN_FLIGHT) return;
    this.#owed--;
    this.#waiting.push(this.read());
    this.#beat(performance.now());
  }

  flush() {
    if (this.going) this.#beat(performance.now());
  }

  answered() {
    this.#lost = 0;
    const sentAt = this.#sentAt.shift();
    if (sentAt !== undefined) this.#trip += (Math.min(performance.now() - sentAt, 600) - this.#trip) / 8;
  }

  #writeOff() {
    this.#sentAt = [];
    this.#waiting = []; // The player saw none of these ticks.
    if (++this.#lost >= MOST_LOST) this.stalled();
  }

  #beat(now) {
    if (!this.#waiting.length) return;
    this.send({ inputs: this.#waiting.splice(0), ...(this.speed < 1 && { slow: true }) });
    this.#sentAt.push(now);
    this.#lastSent = now;
  }
}
