/**
 * Means over decisions, where the decisions of one game share its result. Each mean is a ratio of two sums over games,
 * and its error comes from how the games vary, so a game counts once however many decisions it holds.
 */
import { PARTS } from './exact-sums.js';
import { type Estimate, wilsonAt } from './intervals.js';
import { tFor } from './tails.js';

/** With fewer games than this, a mean's own spread may be small only because its rare results have not shown up. */
const GAMES_TO_TRUST = 300;
/** Fewer games than this on either side give no interval for a difference. */
const LEAST_GAMES = 10;

/** A game has a decisions of one kind, b of another, and the value y. Each list is a sum over games times 1, y, y². */
export type Moments<Whole = bigint> = Record<'a' | 'b', [Whole, Whole]> &
  Record<'aa' | 'ab' | 'bb', [Whole, Whole, Whole]>;

/** The bounds are null where there are too few games. */
export interface Ratio {
  value: number;
  low: number | null;
  high: number | null;
}

type Sums = readonly bigint[];

/** The sum over games of weight × (y - one mean) × (y - the other). It is done in integers, where nothing is lost. */
function residuals([weights, values, squares]: Sums, [count, total]: Sums, [otherCount, otherTotal]: Sums): number {
  const crossed = total * otherCount + otherTotal * count;
  const scaled = squares * count * otherCount - values * crossed + weights * total * otherTotal;
  return Number(scaled) / Number(count * otherCount) / PARTS ** 2;
}

const meanOf = ([count, total]: Sums): number => Number(total) / Number(count) / PARTS;

/** How many games with equally many decisions would weigh as evenly as these do. */
const evenGames = (count: bigint, squares: bigint): number => Number(count * count) / Number(squares);

const reachOf = (variance: number, games: number, confidence: number): number =>
  tFor(confidence, Math.max(1, Math.round(games) - 1)) * Math.sqrt(variance);

/** The `added` part of a game keeps the interval open when all games are alike. */
function rateInterval(value: number, variance: number, games: number, confidence: number, added = 1): Estimate {
  const trials = (games * (games * value * (1 - value) + added)) / (games * games * variance + added);
  return wilsonAt(value, trials, reachOf(1, games, confidence));
}

/** The part of all decisions that are of the first kind. */
export function partOf({ a: [a], b: [b], aa: [aa], ab: [ab], bb: [bb] }: Moments, confidence: number): Ratio {
  const [value, games] = [Number(a) / Number(a + b), evenGames(a + b, aa + 2n * ab + bb)];
  if (games < 2) return { value, low: null, high: null };
  const variance = Number(aa * b * b - 2n * ab * a * b + bb * a * a) / Number(a + b) ** 4;
  return rateInterval(value, variance, games, confidence, games / Number(a + b));
}

/** The mean value at each kind of decision, and their difference. A `rate` lies between 0 and 1. */
export class TwoMeans {
  /** The variance of a game's value, over both kinds. */
  private readonly spread: number;
  /** Rates near 0 or 1 need more games before their rarer result has shown up. */
  private readonly gamesToTrust: number;

  constructor(
    private readonly moments: Moments,
    private readonly rate: boolean,
  ) {
    const { aa, ab, bb } = moments;
    const all = aa.map((sum, power) => sum + 2n * ab[power] + bb[power]);
    const mean = meanOf(all);
    this.spread = residuals(all, all, all) / Number(all[0]);
    this.gamesToTrust = GAMES_TO_TRUST / (rate ? 4 * mean * (1 - mean) : 1);
  }

  mean(kind: 'a' | 'b', confidence: number): Ratio | null {
    const [sums, squares] = [this.moments[kind], this.moments[kind === 'a' ? 'aa' : 'bb']];
    if (sums[0] === 0n) return null;
    const [value, games] = [meanOf(sums), evenGames(sums[0], squares[0])];
    if (games < 2) return { value, low: null, high: null };
    const own = residuals(squares, sums, sums) / Number(sums[0]) ** 2;
    if (this.rate) return rateInterval(value, own, games, confidence);
    const reach = reachOf(this.guarded(own, 1 / games, games), games, confidence);
    return { value, low: value - reach, high: value + reach };
  }

  difference(confidence: number): Ratio | null {
    const { a, b, aa, ab, bb } = this.moments;
    if (a[0] === 0n || b[0] === 0n) return null;
    const value = Number(a[1] * b[0] - b[1] * a[0]) / Number(a[0] * b[0]) / PARTS;
    const games = Math.min(evenGames(a[0], aa[0]), evenGames(b[0], bb[0]));
    if (games < LEAST_GAMES) return { value, low: null, high: null };
    const [countA, countB] = [Number(a[0]), Number(b[0])];
    const ofDifference = (first: number, both: number, second: number) =>
      Math.max(0, first / countA ** 2 - (2 * both) / (countA * countB) + second / countB ** 2);
    const own = ofDifference(residuals(aa, a, a), residuals(ab, a, b), residuals(bb, b, b));
    const weight = ofDifference(Number(aa[0]), Number(ab[0]), Number(bb[0]));
    const unseen = this.rate ? weight / games : 0;
    const reach = reachOf(this.guarded(own, weight, games) + unseen, games, confidence);
    const most = this.rate ? 1 : Infinity;
    return { value, low: Math.max(-most, value - reach), high: Math.min(most, value + reach) };
  }

  /** Raises a variance towards what it would be if its games varied as all do, until they are many. */
  private guarded(own: number, weight: number, games: number): number {
    const unbiased = (own * games) / (games - 1);
    return unbiased + Math.max(0, this.spread * weight - unbiased) * Math.min(1, this.gamesToTrust / games);
  }
}
