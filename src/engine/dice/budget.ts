/** Bounds the work of making tables. It counts steps, not time, so the same dice are refused on every machine. */
import { InputError } from '../errors.js';

let left = Infinity;

/** Runs `work` on so many steps. Inside another budget, it draws on that one. */
export function withBudget<T>(steps: number, work: () => T): T {
  if (left !== Infinity) return work();
  left = steps;
  try {
    return work();
  } finally {
    left = Infinity;
  }
}

/** While it is, no work may be spared because it was done before. */
export const isBudgeted = (): boolean => left !== Infinity;

/** A step is about one small sum. Where the cost is known ahead, spend it first, so that a refusal comes at once. */
export function spend(steps: number): void {
  left -= steps;
  if (left < 0) throw new InputError('These dice take too much work to list.');
}

export const bitsOf = (weight: bigint): number => 4 * weight.toString(16).length;

/** The steps that it takes to multiply two weights of these lengths, and to add the product to another. */
export const productSteps = (bits: number, otherBits: number): number =>
  1 + (bits + otherBits) / 1200 + (bits * otherBits) / 300_000;
