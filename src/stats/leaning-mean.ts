/** The mean of a figure that has no known bounds, and that may be skewed or rare. */
import { quotient } from './exact-sums.js';
import { tFor } from './tails.js';

/** Cochran's rule: a mean is near enough to normal with this many games for each unit of squared skewness. */
const GAMES_PER_SKEW = 25;

export interface Moments {
  games: number;
  mean: number;
  /** Of one game; 0 with fewer than two. */
  variance: number;
  /** The third moment over the second: how fast the variance grows with the mean. For a rare value, it is that value. */
  lean: number;
}

/** From the sums of the first three powers of the values, which count in units of 2^-bits. */
export function momentsOf(games: number, [sum, squares, cubes]: readonly bigint[], bits: number): Moments {
  const [count, unit] = [BigInt(games), 1n << BigInt(bits)];
  const second = count * squares - sum * sum;
  const third = count * count * cubes - 3n * count * sum * squares + 2n * sum ** 3n;
  const mean = quotient(sum, count * unit);
  if (second === 0n) return { games, mean, variance: 0, lean: 0 };
  const variance = quotient(second, count * (count - 1n) * unit * unit);
  return { games, mean, variance, lean: quotient(third, second * count * unit) };
}

/** The shift that is `t` standard errors long, where the mean's variance grows by `growth` for each unit of shift. */
export function reachWith(t: number, variance: number, growth: number): number {
  const half = (t * t * growth) / 2;
  return half + Math.sqrt(half * half + t * t * variance);
}

/**
 * A t interval, stretched on the side of the long tail as Wilson's is for a rare win. Where all games came out alike,
 * it allows for games that differ by 1 and were too rare to show up. Null with fewer than two games.
 */
export function leaningInterval({ games, mean, variance, lean }: Moments, confidence: number) {
  if (games < 2) return { low: null, high: null };
  const t = tFor(confidence, games - 1);
  const reach = (side: number) => reachWith(t, variance / games, (variance > 0 ? Math.max(0, side * lean) : 1) / games);
  return { low: mean - reach(-1), high: mean + reach(1) };
}

/** Whether a few games weigh so much in the mean that its interval is only a rough one. */
export const restsOnFew = ({ games, variance, lean }: Moments): boolean =>
  games * variance < GAMES_PER_SKEW * lean ** 2;
