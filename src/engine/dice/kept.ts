import { type Distribution, DistributionBuilder } from './distribution.js';
import { MOST_WORK, tooManyWays } from './recipe.js';

/** The places `from` up to but not including `to`, counted from 0, among dice laid out in order. */
export interface Places {
  from: number;
  to: number;
}

/** What a face adds to the total when it is kept, and its weight. */
export type Worth = readonly [value: number, weight: bigint];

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

/**
 * The total of the dice in `kept`, when `size` dice are laid out in the order of `faces`. It deals out one face at a
 * time and remembers only how many dice are placed and their total so far, so it never lists the hands.
 */
export function keptTotal(size: number, faces: readonly Worth[], { from, to }: Places): Distribution<number> {
  const totals = new DistributionBuilder<number>();
  let later = faces.reduce((sum, [, weight]) => sum + weight, 0n);
  if (from >= to) {
    totals.add(0, later ** BigInt(size));
    return totals.build();
  }
  const stepCost = 1 + (size * later.toString(2).length) / LONG_BITS;
  const byPlaced = Array.from({ length: to }, () => new Map<number, bigint>());
  byPlaced[0].set(0, 1n);
  let work = 0;
  for (const [value, weight] of faces) {
    later -= weight;
    // Fullest first, so that no hand is dealt the same face twice.
    for (let placed = to - 1; placed >= 0; placed--) {
      if (byPlaced[placed].size === 0) continue;
      work += byPlaced[placed].size * (to - placed) * stepCost;
      if (work > MOST_WORK) throw tooManyWays();
      const fewer = waysToShow(size - placed, weight, to - placed);
      const filling = waysToFill(size - placed, fewer, weight, later);
      for (const [before, ways] of byPlaced[placed]) {
        let total = before;
        for (let filled = placed + 1; filled <= to; filled++) {
          if (filled > from) total += value;
          if (filled === to) totals.add(total, ways * filling);
          else if (later > 0n) {
            byPlaced[filled].set(total, (byPlaced[filled].get(total) ?? 0n) + ways * fewer[filled - placed]);
          }
        }
      }
    }
  }
  return totals.build();
}
