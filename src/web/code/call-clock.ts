import { pulse } from '../../engine/pulse.js';

/** Loops and calls from one look at the clock to the next. */
const FUEL = 2000;
/** A longer gap is a computer that slept. */
const LONGEST_GAP_MS = 1000;
const SAMPLES = 300;

export class EndlessCall {
  /** In the bundle. */
  constructor(readonly line: number) {}
}

/** Times the present call of a user's code, and ends one that is past the limit. */
export class CallClock {
  private spent = 0;
  private last = 0;
  private samples: { line: number; depth: number }[] = [];

  constructor(
    private readonly seconds: number,
    private readonly onTick: (now: number) => void,
  ) {}

  /** Returns the fuel until the next tick. Once it has thrown it throws at every tick, so that no `catch` can go on. */
  readonly tick = (line: number, inLoop: boolean): number => {
    const now = performance.now();
    this.onTick(now);
    this.spent = pulse[0] === 1 ? 0 : this.spent + Math.min(now - this.last, LONGEST_GAP_MS);
    this.last = now;
    pulse[0] = 0;
    if (this.spent < 1000 * this.seconds) {
      this.samples.length = 0;
      return FUEL;
    }
    // The loop to blame is the outermost that still goes round, and not whatever it happens to be calling.
    if (this.samples.length < SAMPLES && this.spent < 1000 * this.seconds + LONGEST_GAP_MS) {
      this.samples.push({ line, depth: inLoop ? (new Error().stack ?? '').split('\n').length : Number.MAX_VALUE });
      return 0;
    }
    const [outermost] = this.samples.toSorted((a, b) => a.depth - b.depth || a.line - b.line);
    throw new EndlessCall(outermost?.line ?? line);
  };
}
