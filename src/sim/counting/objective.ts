import { DRAWN, UNDER_WAY } from '../../engine/ending.js';
import { metricIn } from '../../engine/objective.js';
import { inUnits } from '../../stats/exact-sums.js';
import { LENGTH, RESULT, type Sheet } from '../sheet.js';
import { BUCKETS } from '../tally/parts/buckets.js';
import { zeros } from '../tally/parts/part.js';
import type { Counter } from './counter.js';
import { Histogram } from './histogram.js';

/** Whole numbers below this add up exactly in a double, over a bucket's part of the longest range. */
const SMALL = 2 ** 26;

/** A measure that is summed game by game. */
export interface Summed {
  measure: string;
  /** Whether the best score is the lowest. */
  lowestWins: boolean;
}

/** The outcomes have all that is needed of the others. */
export const isSummed = (measure: string): boolean => !['win', 'share', 'seatEdge'].includes(measure);

/** Reads the measure in the rows that have this rotation. It is NaN in a game that lacks it. */
export function readerOf(sheet: Sheet, { measure, lowestWins }: Summed, rotation: number): (row: number) => number {
  const { numbers, scores, width, players } = sheet;
  const seat = sheet.seatOf(0, rotation);
  const ended = (row: number) => numbers[row * width + RESULT] !== UNDER_WAY;
  const score = (row: number) => (Number.isNaN(scores[row * players]) ? Number.NaN : scores[row * players + seat]);
  if (measure === 'draw') return (row) => (ended(row) && numbers[row * width + RESULT] & DRAWN ? 1 : 0);
  if (measure === 'score') return score;
  if (measure === 'margin') {
    const sign = lowestWins ? -1 : 1;
    return (row) => {
      let best = -Infinity;
      for (let other = 0; other < players; other++)
        if (other !== seat) best = Math.max(best, sign * scores[row * players + other]);
      return players > 1 ? score(row) - sign * best : Number.NaN;
    };
  }
  const column = sheet.columns.findIndex(({ name }) => name === metricIn(measure));
  if (measure !== 'length' && column < 0) return () => Number.NaN;
  const place = measure === 'length' ? LENGTH : sheet.placeOf(column, rotation);
  return (row) => (ended(row) ? numbers[row * width + place] : Number.NaN);
}

/** Exact sums, whose unit gets finer as the values call for it. */
class Sums {
  bits = 0;
  readonly games = zeros(BUCKETS);
  readonly small = new Float64Array(BUCKETS);
  others = zeros(BUCKETS).map(BigInt);
  squares = 0n;
  cubes = 0n;
  least = Infinity;
  most = -Infinity;

  unitsOf(value: number): bigint {
    const [units, bits] = inUnits(value);
    if (bits <= this.bits) return units << BigInt(this.bits - bits);
    const finer = BigInt(bits - this.bits);
    this.others = this.others.map((sum) => sum << finer);
    this.squares <<= 2n * finer;
    this.cubes <<= 3n * finer;
    this.bits = bits;
    return units;
  }

  readonly addPowers = (value: number, times: number): void => {
    const units = this.unitsOf(value);
    const squares = units * units * BigInt(times);
    this.squares += squares;
    this.cubes += squares * units;
    // Adding 0 turns -0, which JSON cannot keep, into 0.
    this.least = Math.min(this.least, value + 0);
    this.most = Math.max(this.most, value + 0);
  };
}

/** Sums player 1's objective, in the buckets of the outcomes. */
export function objectiveCounter(sheet: Sheet, summed: Summed): Counter {
  const { rotations } = sheet;
  const readers = zeros(rotations).map((_, rotation) => readerOf(sheet, summed, rotation));
  const values = new Histogram();
  let sums = new Sums();
  return {
    count({ first, games }) {
      const { small, games: counts, addPowers } = sums;
      for (const [rotation, read] of readers.entries()) {
        let row = sheet.firstRowWith(rotation);
        let bucket = (Math.floor((first - 1 + row) / rotations) % BUCKETS) | 0;
        for (; row < games; row += rotations, bucket = (bucket + 1) % BUCKETS) {
          const value = read(row);
          if (Number.isNaN(value)) continue;
          counts[bucket]++;
          values.add(value, addPowers);
          if ((value | 0) === value && Math.abs(value) < SMALL) small[bucket] += value;
          else {
            const units = sums.unitsOf(value);
            sums.others[bucket] += units;
          }
        }
      }
    },
    finish(tally) {
      values.empty(sums.addPowers);
      const { bits, games, small, others, squares, cubes, least, most } = sums;
      sums = new Sums();
      if (least > most) return;
      const totals = others.map((sum, bucket) => String(sum + (BigInt(small[bucket]) << BigInt(bits))));
      tally.objectiveSums = { bits, games, sums: totals, squares: String(squares), cubes: String(cubes), least, most };
    },
  };
}
