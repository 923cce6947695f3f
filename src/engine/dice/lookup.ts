import { cached } from '../memo.js';
import type { Distribution } from './distribution.js';

/** Packed, and of the element kind that holds anything, as is every copy of it: rolls then see one kind of array. */
export const NO_GUIDE: undefined[] = [undefined, undefined];

/** A guide doubles until no more than this share of rolls needs a search; larger ones crowd the processor's cache. */
const SEARCHED = 1 / 64;
const ROOMY_BITS = 11;

/** By outcome: the first word that is too high for it. */
export function boundsOf({ weights, total }: Distribution<unknown>): Float64Array {
  const bounds = new Float64Array(weights.length);
  for (let at = 0, cumulative = 0n; at < weights.length; at++) {
    cumulative += weights[at];
    bounds[at] = Number((cumulative << 32n) / total);
  }
  return bounds;
}

export function guideBits(bounds: Float64Array): number {
  const most = Math.max(ROOMY_BITS, 33 - Math.clz32(bounds.length));
  for (let bits = 1; bits < most; bits++) {
    let split = 0;
    for (let at = 0; at < bounds.length; at++) if (bounds[at] << bits !== 0) split++;
    if (split <= SEARCHED * (1 << bits)) return bits;
  }
  return most;
}

/** Turns a random word into an outcome: the first for which floor(cumulative weight × 2^32 / total) exceeds it. */
export class Lookup<T> {
  /** By the word's top bits: the outcome itself, or undefined where two outcomes share those bits. */
  readonly guide: (T | undefined)[];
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
    this.guide = NO_GUIDE.slice(0, 1);
    while (this.guide.length < 1 << bits) this.guide = this.guide.concat(this.guide);
    for (let index = 0, filled = 0; index < outcomes.length; index++) {
      const end = this.bounds[index] / width;
      if (filled >= end) continue;
      this.guide.fill(outcomes[index], filled, Math.floor(end));
      this.firstCandidates.fill(index, filled, Math.ceil(end));
      filled = Math.ceil(end);
    }
  }

  find(word: number): T {
    let index = this.firstCandidates[word >>> this.shift];
    while (this.bounds[index] <= word >>> 0) index++;
    return this.outcomes[index];
  }
}

const lookups = new WeakMap<Distribution<unknown>, Lookup<unknown>>();

export const lookupOf = <T>(distribution: Distribution<T>): Lookup<T> =>
  cached(lookups, distribution, () => new Lookup(distribution)) as Lookup<T>;
