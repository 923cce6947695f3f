import { limits } from '../limits.js';
import { cached } from '../memo.js';
import { bitsOf, isBudgeted, productSteps, spend } from './budget.js';
import { countingFrom, type Distribution, isWhole } from './distribution.js';
import { MOST_WORK } from './recipe.js';

/** With more gaps than this for each face, listing the halves of a pool is quicker. */
const MOST_GAPS = 4;

/** A polynomial times 1 - x. Runs of equal weights, which most dice have, become zeros. */
const differences = (terms: readonly bigint[]): bigint[] =>
  [...terms, 0n].map((term, at) => term - (terms[at - 1] ?? 0n));

/**
 * The sum of `size` dice with whole faces, or undefined where this way does not serve. With the die's weights as a
 * polynomial A, those of the sum are P = A^size. From P'A = size × PA', each weight follows from a few earlier ones.
 * So it can stop early: with a `rest`, the highest totals that together have less than that chance count as one.
 */
export function sumOfMany(size: number, one: Distribution<number>, rest = 0): Distribution<number> | undefined {
  const { outcomes, weights } = one;
  if (!isWhole(one)) return undefined;
  const [least] = outcomes;
  const span = outcomes[outcomes.length - 1] - least;
  if (span > MOST_GAPS * outcomes.length || (rest === 0 && span * size >= limits.outcomes)) return undefined;

  const die = new Array<bigint>(span + 1).fill(0n);
  for (const [at, face] of outcomes.entries()) die[face - least] = weights[at];
  // Both sides are taken times (1 - x)², which leaves few terms: P' × left = P × right.
  const once = differences(die);
  const left = differences(once);
  const right = once.map((term, at) => BigInt(size) * (BigInt(at + 1) * (once[at + 1] ?? 0n) - BigInt(at - 1) * term));
  const backs = [...left.keys()].filter((back) => back > 0 && (left[back] !== 0n || right[back - 1] !== 0n));
  const bits = bitsOf(one.total);
  const stepsEach = (backs.length + 8) * (1 + productSteps(bits * size, bits));
  if (rest === 0) {
    if (span * size * stepsEach > 5 * MOST_WORK) return undefined;
    spend(span * size * stepsEach);
  }

  const total = one.total ** BigInt(size);
  const negligible = rest === 0 ? 0n : total / BigInt(Math.ceil(1 / rest));
  const sums = [die[0] ** BigInt(size)];
  let unlisted = total - sums[0];
  for (let at = 1; unlisted > negligible; at++) {
    if (rest > 0) spend(stepsEach);
    let sum = 0n;
    for (const back of backs) {
      if (back > at) break;
      sum += (right[back - 1] - left[back] * BigInt(at - back)) * sums[at - back];
    }
    sums.push(sum / (left[0] * BigInt(at)));
    unlisted -= sums[at];
  }
  sums[sums.length - 1] += unlisted;
  return countingFrom(least * size, sums, total);
}

/** Sums with up to this many faces in all are kept, and so many of them. */
const [SMALL_SUM, MOST_KEPT] = [128, 256];
const keptSums = new Map<string, Distribution<number> | undefined>();

/** The same, but the rule sets of a sweep share their small sums, and with those the tables that are made from them. */
export function sharedSumOfMany(size: number, one: Distribution<number>): Distribution<number> | undefined {
  if (isBudgeted() || size * one.outcomes.length > SMALL_SUM || !isWhole(one)) return sumOfMany(size, one);
  if (keptSums.size === MOST_KEPT) keptSums.clear();
  return cached(keptSums, `${size} of ${one.outcomes} by ${one.weights}`, () => sumOfMany(size, one));
}
