/** What pools of one kind and mixed pools share. */
import { ContractError, requireCount } from '../errors.js';
import { limits } from '../limits.js';
import type { Dice } from './dice.js';
import type { Places } from './kept.js';

/** Several dice, and the ways to read them. Unless all are numbers, faces rank in the order given. */
export interface Pool<T> {
  sum(this: Pool<number>): Dice<number>;
  count(counts: (face: T) => boolean): Dice<number>;
  /** The faces, from lowest to highest. */
  sorted(): Dice<readonly T[]>;
  keepHighest(kept: number): Pool<T>;
  keepLowest(kept: number): Pool<T>;
}

export function add(a: number, b: number): number {
  if (typeof a !== 'number' || typeof b !== 'number') throw new ContractError('Only numbers can be summed.');
  return a + b;
}

/** Narrows the places that are kept, among dice in order from lowest to highest. */
export type Keep = (places: Places) => Places;

/** What the kinds of pool do each in its own way. */
interface PoolKind<T> extends Pick<Pool<T>, 'sum' | 'sorted'> {
  total(worth: (face: T) => number): Dice<number>;
  narrowed(keep: Keep): Pool<T>;
}

export function poolFrom<T>({ sum, total, sorted, narrowed }: PoolKind<T>): Pool<T> {
  return {
    sum,
    count(counts) {
      if (typeof counts === 'function') return total((face) => (counts(face) ? 1 : 0));
      throw new ContractError('count() takes a test, as in count((face) => face === 6).');
    },
    sorted,
    keepHighest: (kept) => narrowed(({ from, to }) => ({ from: Math.max(from, to - keptCount(kept)), to })),
    keepLowest: (kept) => narrowed(({ from, to }) => ({ from, to: Math.min(to, from + keptCount(kept)) })),
  };
}

export function cut<T>(faces: readonly T[], keep: Keep): T[] {
  const { from, to } = keep({ from: 0, to: faces.length });
  return faces.slice(from, to);
}

function keptCount(kept: number): number {
  requireCount('The number of dice to keep', kept, 0, limits.diceInPool);
  return kept;
}

/** In how many ways so many things can be taken from a set. */
export function choose(from: number, taken: number): number {
  let ways = 1;
  for (let index = 1; index <= taken; index++) ways = (ways * (from - taken + index)) / index;
  return ways;
}

/** In how many ways so many dice can fall, whatever their order. */
export const handCount = (size: number, sides: number): number => choose(sides + size - 1, size);

/** How notation says that these places are kept. */
export function keptSuffix({ from, to }: Places, size: number): string {
  if (to === size) return from === 0 ? '' : `kh${to - from}`;
  return from === 0 ? `kl${to}` : `dl${from}dh${size - to}`;
}
