import { inParts } from '../../stats/exact-sums.js';
import type { Moments } from '../../stats/ratios.js';
import { type ActionSum, mapMoments } from '../tally/parts/actions.js';

const MOST_VALUES = 256;
/** One more game, of 1e7 decisions at most, leaves a sum that is this large exact. */
const LARGE = 2 ** 52;

/** One action's sums over games. Big integers are slow, so games with the same value are first added up as doubles. */
export class ActionTotal {
  private forced = 0;
  private readonly byValue = new Map<number, Record<keyof Moments, number>>();
  private readonly moments: Moments = {
    a: [0n, 0n],
    b: [0n, 0n],
    aa: [0n, 0n, 0n],
    ab: [0n, 0n, 0n],
    bb: [0n, 0n, 0n],
  };

  constructor(readonly action: string) {}

  addGame(taken: number, passed: number, forced: number, value: number): void {
    let sums = this.byValue.get(value);
    if (sums === undefined) {
      sums = { a: 0, b: 0, aa: 0, ab: 0, bb: 0 };
      this.byValue.set(value, sums);
    }
    this.forced += forced;
    sums.a += taken;
    sums.b += passed;
    sums.aa += taken * taken;
    sums.ab += taken * passed;
    sums.bb += passed * passed;
    if (sums.aa + sums.bb > LARGE || this.byValue.size > MOST_VALUES) this.settle();
  }

  sums(): ActionSum {
    this.settle();
    return { action: this.action, forced: this.forced, ...mapMoments(this.moments, (sum) => String(sum)) };
  }

  private settle(): void {
    for (const [value, sums] of this.byValue) {
      const parts = inParts(value);
      for (const name of ['a', 'b', 'aa', 'ab', 'bb'] as const) {
        const totals = this.moments[name];
        for (let power = 0, term = BigInt(sums[name]); power < totals.length; power++, term *= parts)
          totals[power] += term;
      }
    }
    this.byValue.clear();
  }
}
