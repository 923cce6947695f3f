import { ContractError } from '../errors.js';
import { quoted } from '../words.js';

/** With whole weights up to this total, rounding never matters, and one product does for all the divisions. */
export const MOST_EXACT_TOTAL = 2 ** 20;

export function totalWeight(weights: readonly number[]): number {
  let total = 0;
  for (let index = 0; index < weights.length; index++) total += weights[index] >= 0 ? weights[index] : NaN;
  if (total > 0 && total < Infinity) return total;
  throw new ContractError(`pick() needs weights of 0 or more, and at least one above 0; got ${quoted(weights)}.`);
}

/** The index that a random word selects, by the same rule as a dice table. */
export function pickIndex(weights: readonly number[], word: number): number {
  const { length } = weights;
  let ones = 0;
  while (ones < length && weights[ones] === 1) ones++;
  // Drawing a card is often written as a pick among ones. This is what the search below would find.
  if (ones === length && length > 0 && length <= MOST_EXACT_TOTAL)
    return Math.ceil(((word >>> 0) + 1) * 2 ** -32 * length) - 1;
  const total = totalWeight(weights);
  // Sums well below this cannot pass the exact test, which takes a division.
  const near = ((word >>> 0) - 1) * 2 ** -32 * total;
  let cumulative = 0;
  for (let index = 0; ; index++) {
    cumulative += weights[index];
    if (cumulative >= near && Math.floor((cumulative / total) * 2 ** 32) > word >>> 0) return index;
  }
}
