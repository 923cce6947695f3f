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

export const highest =
  (kept: number): Keep =>
  ({ from, to }) => ({ from: Math.max(from, to - keptCount(kept)), to });

export const lowest =
  (kept: number): Keep =>
  ({ from, to }) => ({ from, to: Math.min(to, from + keptCount(kept)) });

export function cut<T>(faces: readonly T[], keep: Keep): T[] {
  const { from, to } = keep({ from: 0, to: faces.length });
  return faces.slice(from, to);
}

export function requireTest(counts: unknown): void {
  if (typeof counts !== 'function') throw new ContractError('count() takes a test, as in count((face) => face === 6).');
}

function keptCount(kept: number): number {
  requireCount('The number of dice to keep', kept, 0, limits.diceInPool);
  return kept;
}

/** In how many ways so many dice can fall, whatever their order. */
export function handCount(size: number, sides: number): number {
  let hands = 1;
  for (let held = 1; held <= size; held++) hands = (hands * (sides + held - 1)) / held;
  return hands;
}

/** How notation says that these places are kept. */
export function keptSuffix({ from, to }: Places, size: number): string {
  if (to === size) return from === 0 ? '' : `kh${to - from}`;
  return from === 0 ? `kl${to}` : `dl${from}dh${size - to}`;
}
