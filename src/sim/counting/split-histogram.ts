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
    const span = counts.length >> 1;
    const end = Math.imul(sheet.games, width);
    const stride = Math.imul(sheet.rotations, width);
    const first = Math.imul(sheet.firstRowWith(rotation), width);
    for (let at = this.countUsual(numbers, first, end, stride, place, seat); at < end; at = (at + stride) | 0) {
      const result = numbers[at + RESULT];
      if (result === UNDER_WAY) continue;
      const won = (result >> seat) & ~(result >> DRAWN_BIT) & 1;
      const value = numbers[(at + place) | 0];
      const offset = (value - low) | 0;
      if (offset >>> 0 < span >>> 0) counts[(offset << 1) | won]++;
      else this.countOther(2 * value + won);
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

  /** Counts four games at a time, for as long as none is drawn, unfinished or out of range. Returns where it came to. */
  private countUsual(
    numbers: Int32Array,
    first: number,
    end: number,
    stride: number,
    place: number,
    seat: number,
  ): number {
    const { counts, low } = this;
    const span = counts.length >> 1;
    let at = first | 0;
    for (const last = end - 3 * stride; at < last; ) {
      const second = (at + stride) | 0;
      const third = (second + stride) | 0;
      const fourth = (third + stride) | 0;
      const p = numbers[at + RESULT];
      const q = numbers[second + RESULT];
      const r = numbers[third + RESULT];
      const s = numbers[fourth + RESULT];
      const a = (numbers[(at + place) | 0] - low) | 0;
      const b = (numbers[(second + place) | 0] - low) | 0;
      const c = (numbers[(third + place) | 0] - low) | 0;
      const d = (numbers[(fourth + place) | 0] - low) | 0;
      if ((p | q | r | s) >>> DRAWN_BIT !== 0 || (a | b | c | d) >>> 0 >= span >>> 0) break;
      counts[(a << 1) | ((p >> seat) & 1)]++;
      counts[(b << 1) | ((q >> seat) & 1)]++;
      counts[(c << 1) | ((r >> seat) & 1)]++;
      counts[(d << 1) | ((s >> seat) & 1)]++;
      at = (fourth + stride) | 0;
    }
    return at;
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
