import { sumSimple, weightedMean, weightedVariance } from 'simple-statistics';
import { tFor, zFor } from './tails.js';

export interface Estimate {
  value: number;
  low: number;
  high: number;
}

/** The interval and `sd` are null with fewer than two games. */
export interface Mean {
  mean: number;
  low: number | null;
  high: number | null;
  sd: number | null;
}

export interface Spread extends Mean {
  median: number;
  p99: number;
  min: number;
  max: number;
}

/** How often each value came up. */
export type Counts = Record<string, number>;

/** Wilson's score interval, `z` standard errors wide on each side. */
export function wilsonAt(value: number, trials: number, z: number): Estimate {
  const spread = (z * z) / trials;
  const centre = (value + spread / 2) / (1 + spread);
  const reach = Math.sqrt(spread * (value * (1 - value) + spread / 4)) / (1 + spread);
  return { value, low: value === 0 ? 0 : centre - reach, high: value === 1 ? 1 : centre + reach };
}

export function wilson(successes: number, trials: number, confidence: number): Estimate {
  return wilsonAt(successes / trials, trials, zFor(confidence));
}

export const halfWidth = ({ value, low, high }: Estimate): number => Math.max(value - low, high - value);

/** A share as a rate, and the number of win-or-lose trials that would pin it down as well. */
export interface Rate {
  value: number;
  trials: number;
}

/** Draws make a share vary less than a win rate. The added 1 keeps the interval open when every game is drawn. */
export function shareRate(wins: number, drawsByWays: readonly [ways: number, games: number][], games: number): Rate {
  let [credit, squares] = [wins, wins];
  for (const [ways, drawn] of drawsByWays) {
    credit += drawn / ways;
    squares += drawn / ways ** 2;
  }
  const value = credit / games;
  if (credit === squares) return { value, trials: games };
  return { value, trials: (games * (credit * (1 - value) + 1)) / (Math.max(0, squares - credit * value) + 1) };
}

function meanWith(mean: number, variance: number, count: number, confidence: number): Mean {
  if (count < 2) return { mean, low: null, high: null, sd: null };
  const reach = tFor(confidence, count - 1) * Math.sqrt(variance / count);
  return { mean, low: mean - reach, high: mean + reach, sd: Math.sqrt(variance) };
}

/** The subtraction is done in integers, where it loses nothing. */
export function meanOfSums(sum: bigint, squares: bigint, count: number, confidence: number): Mean {
  const variance = Number(squares * BigInt(count) - sum * sum) / count / (count - 1);
  return meanWith(Number(sum) / count, variance, count, confidence);
}

export function sortedCounts(counts: Counts): [value: number, count: number][] {
  return Object.entries(counts)
    .map(([value, count]): [number, number] => [Number(value), count])
    .sort(([a], [b]) => a - b);
}

/** The least value that at least `percent` in a hundred of the total do not exceed, found without rounding. */
export function quantile(sorted: readonly [number, number][], total: number, percent: number): number | null {
  let below = 0;
  for (const [value, count] of sorted) {
    below += count;
    if (below * 100 >= total * percent) return value;
  }
  return null;
}

export function spreadOf(counts: Counts, confidence: number): Spread | null {
  const sorted = sortedCounts(counts);
  if (sorted.length === 0) return null;
  const [values, weights] = [sorted.map(([value]) => value), sorted.map(([, count]) => count)];
  const [total, mean] = [sumSimple(weights), weightedMean(values, weights)];
  const variance = (weightedVariance(values, weights) * total) / (total - 1);
  const [max] = sorted[sorted.length - 1];
  const [median, p99] = [50, 99].map((percent) => quantile(sorted, total, percent) ?? max);
  const { low, high, sd } = meanWith(mean, variance, total, confidence);
  return { mean, low, high, sd, median, p99, min: sorted[0][0], max };
}
