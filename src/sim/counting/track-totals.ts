import { TRACK_SCALE, type TrackSums } from '../tally/parts/course.js';

/** A value in millionths is cut into three digits of this base, whose products add up in doubles without rounding. */
const BASE = 2 ** 17;
/** So many values can be added before a sum could round. */
export const MOST_VALUES = 2 ** 17;

/** Where a point's figures are. A sum takes four places: one for small whole numbers, then one for each digit. */
const [GAMES, WINS, MIN, MAX, SUM, SUM_IN_WINS, SQUARES, WIDTH] = [0, 1, 2, 3, 4, 8, 12, 18];

const fromDigits = (digits: Float64Array): bigint =>
  digits.reduceRight((total, digit) => total * BigInt(BASE) + BigInt(digit), 0n);

/** The exact sums of one tracked value, at each point of a game. */
export class TrackTotals {
  private figures = new Float64Array(0);

  add(point: number, value: number, won: boolean): void {
    const at = point * WIDTH;
    if (at >= this.figures.length) this.grow(2 * (at + WIDTH));
    const { figures } = this;
    const isFirst = figures[at + GAMES]++ === 0;
    if (won) figures[at + WINS]++;
    if (isFirst || value < figures[at + MIN]) figures[at + MIN] = value;
    if (isFirst || value > figures[at + MAX]) figures[at + MAX] = value;
    if (Math.abs(value) < BASE && Math.floor(value) === value) {
      figures[at + SUM] += value;
      figures[at + SQUARES] += value * value;
      if (won) figures[at + SUM_IN_WINS] += value;
    } else this.addByDigit(at, Math.round(value * TRACK_SCALE), won);
  }

  /** Gives the points that have any games, and starts afresh. */
  take(lengthAt: (point: number) => number): TrackSums[] {
    const points: TrackSums[] = [];
    for (let at = 0; at < this.figures.length; at += WIDTH) {
      if (this.figures[at + GAMES] === 0) continue;
      const own = this.figures.subarray(at, at + WIDTH);
      const total = (from: number, to: number, scale: number) =>
        String(BigInt(own[from]) * BigInt(scale) + fromDigits(own.subarray(from + 1, to)));
      // Adding 0 turns -0, which JSON cannot hold, into 0.
      const [min, max] = [own[MIN], own[MAX]].map((value) => Math.round(value * TRACK_SCALE) / TRACK_SCALE + 0);
      points.push({
        ...{ length: lengthAt(at / WIDTH), games: own[GAMES], wins: own[WINS], min, max },
        sum: total(SUM, SUM_IN_WINS, TRACK_SCALE),
        sumOfSquares: total(SQUARES, WIDTH, TRACK_SCALE ** 2),
        sumInWins: total(SUM_IN_WINS, SQUARES, TRACK_SCALE),
      });
    }
    this.figures.fill(0);
    return points;
  }

  private addByDigit(at: number, millionths: number, won: boolean): void {
    const { figures } = this;
    const high = Math.floor(millionths / (BASE * BASE));
    const middle = Math.floor(millionths / BASE) - high * BASE;
    const low = millionths - (high * BASE + middle) * BASE;
    for (let sum = at + SUM; sum <= at + (won ? SUM_IN_WINS : SUM); sum += SUM_IN_WINS - SUM) {
      figures[sum + 1] += low;
      figures[sum + 2] += middle;
      figures[sum + 3] += high;
    }
    figures[at + SQUARES + 1] += low * low;
    figures[at + SQUARES + 2] += 2 * low * middle;
    figures[at + SQUARES + 3] += 2 * low * high + middle * middle;
    figures[at + SQUARES + 4] += 2 * middle * high;
    figures[at + SQUARES + 5] += high * high;
  }

  private grow(length: number): void {
    const figures = new Float64Array(length);
    figures.set(this.figures);
    this.figures = figures;
  }
}
