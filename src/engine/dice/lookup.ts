import type { Distribution } from './distribution.js';

/** Packed, and of the element kind that holds anything, as is every copy of it: rolls then see one kind of array. */
export const NO_GUIDE: undefined[] = [undefined, undefined];

/** A guide doubles until no more than this share of rolls needs a search; larger ones crowd the processor's cache. */
const SEARCHED = 1 / 64;
const ROOMY_BITS = 11;

/** By outcome: the first word that is too high for it. */
export function boundsOf({ weights, total }: Distribution<unknown>): Float64Array {
  let cumulative = 0n;
  return Float64Array.from(weights, (weight) => {
    cumulative += weight;
    return Number((cumulative << 32n) / total);
  });
}

export function guideBits(bounds: Float64Array): number {
  const most = Math.max(ROOMY_BITS, 33 - Math.clz32(bounds.length));
  for (let bits = 1; bits < most; bits++) {
    const width = 2 ** (32 - bits);
    let split = 0;
    for (const bound of bounds) if (bound % width !== 0) split++;
    if (split <= SEARCHED * 2 ** bits) return bits;
  }
  return most;
}

/** Turns a random word into an outcome: the first for which floor(cumulative weight × 2^32 / total) exceeds it. */
export class Lookup<T> {
  /** By the word's top bits: the outcome itself, or undefined where two outcomes share those bits. */
  readonly guide: (T | undefined)[] = NO_GUIDE.slice(0, 0);
  readonly shift: number;
  private readonly outcomes: readonly T[];
  private readonly bounds: Float64Array;
  /** By the word's top bits: where the search starts. */
  private readonly firstCandidates: Int32Array;

  constructor(distribution: Distribution<T>) {
    const { outcomes } = distribution;
    this.outcomes = outcomes;
    this.bounds = boundsOf(distribution);
    const bits = guideBits(this.bounds);
    const width = 2 ** (32 - bits);
    this.shift = 32 - bits;
    this.firstCandidates = new Int32Array(1 << bits);
    for (let slot = 0, index = 0; slot < 1 << bits; slot++) {
      while (this.bounds[index] <= slot * width) index++;
      this.firstCandidates[slot] = index;
      this.guide.push(this.bounds[index] >= (slot + 1) * width ? outcomes[index] : undefined);
    }
  }

  find(word: number): T {
    let index = this.firstCandidates[word >>> this.shift];
    while (this.bounds[index] <= word >>> 0) index++;
    return this.outcomes[index];
  }
}
