import { cached } from '../memo.js';
import { productSteps, spend } from './budget.js';
import { type Distribution, DistributionBuilder } from './distribution.js';
import { MOST_WORK, tooManyWays } from './recipe.js';

/** The places `from` up to but not including `to`, counted from 0, among dice laid out in order. */
export interface Places {
  from: number;
  to: number;
}

/** What a face adds to the total when it is kept, its weight, and the kind of die that it is on. */
export type Worth = readonly [value: number, weight: bigint, kind?: number];

/** A step on weights this long costs about twice as much as one on short weights. */
const LONG_BITS = 1000;

/** For each count below `counts`: the weight of that many among `dice` showing a face of this weight. */
function waysToShow(dice: number, weight: bigint, counts: number): bigint[] {
  const ways = [1n];
  for (let count = 1; count < counts; count++) {
    ways.push((ways[count - 1] * weight * BigInt(dice - count + 1)) / BigInt(count));
  }
  return ways;
}

/** The weight of at least `fewer.length` among `dice` showing a face, while the others show later faces. */
function waysToFill(dice: number, fewer: readonly bigint[], weight: bigint, later: bigint): bigint {
  const short = fewer.reduce((sum, ways) => sum * later + ways, 0n) * later ** BigInt(dice - fewer.length + 1);
  return (weight + later) ** BigInt(dice) - short;
}

/** The hands in which so many dice of each kind are still to be placed: the weight of each total so far. */
interface Hands {
  left: readonly number[];
  totals: Map<number, bigint>;
}

/**
 * The total of the dice in `kept`, when `sizes` dice of each kind are laid out in the order of `faces`. It deals out one
 * face at a time and remembers only how many dice are placed and their total so far, so it never lists the hands.
 */
export function keptTotal(
  sizes: readonly number[],
  faces: readonly Worth[],
  { from, to }: Places,
): Distribution<number> {
  const totals = new DistributionBuilder<number>();
  const later = sizes.map(() => 0n);
  for (const [, weight, kind = 0] of faces) later[kind] += weight;
  const waysOfRest = (left: readonly number[], but?: number): bigint =>
    left.reduce((ways, dice, kind) => (kind === but ? ways : ways * later[kind] ** BigInt(dice)), 1n);
  if (from >= to) {
    totals.add(0, waysOfRest(sizes));
    return totals.build();
  }
  const bits = sizes.reduce((sum, size, kind) => sum + size * later[kind].toString(2).length, 0);
  const byPlaced = Array.from({ length: to }, () => new Map<string, Hands>());
  const totalsOf = (placed: number, left: readonly number[]): Hands['totals'] =>
    cached(byPlaced[placed], left.join(), () => ({ left, totals: new Map() })).totals;
  totalsOf(0, sizes).set(0, 1n);
  let work = 0;
  for (const [value, weight, kind = 0] of faces) {
    later[kind] -= weight;
    const isLast = later[kind] === 0n;
    // Fullest first, so that no hand is dealt the same face twice.
    for (let placed = to - 1; placed >= 0; placed--) {
      for (const [key, { left, totals: before }] of byPlaced[placed]) {
        const dice = left[kind];
        if (dice === 0) continue;
        const most = Math.min(dice, to - placed);
        work += before.size * most * (1 + bits / LONG_BITS);
        if (work > MOST_WORK) throw tooManyWays();
        const counts = isLast ? 1 : most;
        spend(
          (before.size * counts + 2 * most + 8) * productSteps(bits / 2, bits / 2) +
            (counts + 1) * (6 + 3 * sizes.length),
        );
        const fewer = waysToShow(dice, weight, most + 1);
        // On a kind's last face, all its dice that are left have to show it.
        for (let count = isLast ? most : 1; count <= most; count++) {
          const filled = placed + count;
          const next = filled === to ? undefined : totalsOf(filled, left.with(kind, dice - count));
          const showing =
            next === undefined
              ? waysToFill(dice, fewer.slice(0, count), weight, later[kind]) * waysOfRest(left, kind)
              : fewer[count];
          const kept = Math.max(0, filled - Math.max(from, placed));
          for (const [earlier, ways] of before) {
            const total = plusTimes(earlier, value, kept);
            if (next === undefined) totals.add(total, ways * showing);
            else next.set(total, (next.get(total) ?? 0n) + ways * showing);
          }
        }
        if (isLast) byPlaced[placed].delete(key);
      }
    }
  }
  return totals.build();
}

/** Tenths are rounded at each addition, so they are added one by one, as a roll adds them. */
function plusTimes(total: number, value: number, times: number): number {
  if (Number.isInteger(total) && Number.isInteger(value)) return total + value * times;
  let sum = total;
  for (let added = 0; added < times; added++) sum += value;
  return sum;
}

/** Such numbers add up to the same in any order. Tenths, for one, are rounded on the way. */
export const addsExactly = (value: number): boolean => Number.isInteger(value * 1024) && Math.abs(value) < 2 ** 32;

/** The same for faces that add exactly, from lowest to highest. It deals from the nearer end, which is quicker. */
export function exactKeptTotal(sizes: readonly number[], faces: readonly Worth[], { from, to }: Places) {
  const size = sizes.reduce((sum, dice) => sum + dice, 0);
  return size - from < to
    ? keptTotal(sizes, faces.toReversed(), { from: size - to, to: size - from })
    : keptTotal(sizes, faces, { from, to });
}
