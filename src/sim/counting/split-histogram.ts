import { DRAWN, UNDER_WAY } from '../../engine/ending.js';
import { RESULT, type Sheet } from '../sheet.js';
import type { Bin } from '../tally/parts/distributions.js';

const DRAWN_BIT = Math.log2(DRAWN) | 0;

const FIRST_SPAN = 128;
/** The array grows to take values up to this far from 0. */
const FURTHEST = 8192;
const MOST_OTHERS = 4096;

/** Counts how often each whole number comes up, in wins and otherwise, with one increment a game. */
export class SplitHistogram {
  private low = 0;
  /** At twice the value's distance from `low`, and one further on for a win. */
  private counts = new Int32Array(2 * FIRST_SPAN);
  /** By twice the value, plus one for a win. */
  private readonly others = new Map<number, number>();

  get isFull(): boolean {
    return this.others.size > MOST_OTHERS;
  }

  /** Counts what is at `place` in the finished games with this rotation, by whether `seat` won. */
  count(sheet: Sheet, rotation: number, place: number, seat: number): void {
    const { numbers, width } = sheet;
    const { counts, low } = this;
    const [span, end, stride] = [counts.length >> 1, sheet.games * width, sheet.rotations * width];
    for (let at = sheet.firstRowWith(rotation) * width; at < end; at += stride) {
      const result = numbers[at + RESULT];
      if (result === UNDER_WAY) continue;
      const won = (result >> seat) & ~(result >> DRAWN_BIT) & 1;
      const offset = (numbers[at + place] - low) | 0;
      if (offset >= 0 && offset < span) counts[(offset << 1) | won]++;
      else this.countOther(2 * numbers[at + place] + won);
    }
  }

  /** Gives a bin for each value, in ascending order, and starts afresh. */
  take(): Bin[] {
    const { counts, low, others } = this;
    const bins: Bin[] = [];
    for (let at = 0; at < counts.length; at += 2)
      if (counts[at] + counts[at + 1] > 0) bins.push([low + at / 2, counts[at + 1], counts[at]]);
    counts.fill(0);
    if (others.size === 0) return bins;
    for (const value of new Set([...others.keys()].map((key) => Math.floor(key / 2))))
      bins.push([value, others.get(2 * value + 1) ?? 0, others.get(2 * value) ?? 0]);
    others.clear();
    bins.sort((a, b) => a[0] - b[0]);
    this.makeRoom(bins[0][0], bins[bins.length - 1][0]);
    return bins;
  }

  private countOther(key: number): void {
    this.others.set(key, (this.others.get(key) ?? 0) + 1);
  }

  private makeRoom(least: number, most: number): void {
    const high = Math.min(FURTHEST, Math.max(this.low + this.counts.length / 2, 2 * most));
    this.low = Math.max(-FURTHEST, Math.min(this.low, 2 * least)) | 0;
    if (2 * (high - this.low) > this.counts.length) this.counts = new Int32Array(2 * (high - this.low));
  }
}
