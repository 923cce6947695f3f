import { ContractError } from '../errors.js';
import { limits } from '../limits.js';
import { keyOf } from '../plain-data.js';
import { always, Dice, requireCount, requireDice } from './dice.js';

/** Several dice of one kind, and the ways to read them. Unless all are numbers, faces rank in the order given. */
export interface Pool<T> {
  sum(this: Pool<number>): Dice<number>;
  count(counts: (face: T) => boolean): Dice<number>;
  /** The faces, from lowest to highest. */
  sorted(): Dice<readonly T[]>;
  keepHighest(kept: number): Pool<T>;
  keepLowest(kept: number): Pool<T>;
}

/** Sweeps and allocations ask for many pool sizes of one die, and those share their halves. */
const sumsOfDie = new WeakMap<Dice<number>, Map<number, Dice<number>>>();

/** Merges halves, so that the work follows the number of distinct outcomes and never sides to the power of dice. */
function fold<T>(size: number, one: Dice<T>, merge: (a: T, b: T) => T, made = new Map<number, Dice<T>>()): Dice<T> {
  if (size === 1) return one;
  let dice = made.get(size);
  if (dice === undefined) {
    const parts = [Math.ceil(size / 2), Math.floor(size / 2)].map((half) => fold(half, one, merge, made));
    dice = new Dice<T>({ kind: 'combined', parts, merge, mostCombinations: limits.outcomes });
    made.set(size, dice);
  }
  return dice;
}

function add(a: number, b: number): number {
  if (typeof a !== 'number' || typeof b !== 'number') throw new ContractError('Only numbers can be summed.');
  return a + b;
}

function sumOf(size: number, one: Dice<number>): Dice<number> {
  if (size === 0) return always(0);
  const sums = sumsOfDie.get(one) ?? new Map();
  sumsOfDie.set(one, sums);
  return fold(size, one, add, sums);
}

/** The faces in order, cut by `keep` after every merge. */
function sortedOf<T>(size: number, one: Dice<T>, keep: (faces: T[]) => T[]): Dice<readonly T[]> {
  if (size === 0) return always([]);
  let ranks: Map<string, number> | undefined;
  let mixed: boolean | undefined;
  const rank = (face: T): number => {
    // Beside words, as on poker dice, a number too ranks by its place.
    mixed ??= one.rollsWhole() && one.distribution().outcomes.some((outcome) => typeof outcome !== 'number');
    if (typeof face === 'number' && !mixed) return face;
    ranks ??= new Map(one.distribution().outcomes.map((outcome, index) => [keyOf(outcome), index]));
    return ranks.get(keyOf(face)) ?? 0;
  };
  const single = one.map((face): readonly T[] => keep([face]));
  return fold(size, single, (a, b) => keep([...a, ...b].sort((left, right) => rank(left) - rank(right))));
}

const highest = <T>(faces: readonly T[], kept: number): T[] => faces.slice(Math.max(0, faces.length - kept));

function keptPool<T>(faces: Dice<readonly T[]>): Pool<T> {
  return {
    sum: () => faces.map((kept) => (kept as readonly number[]).reduce(add, 0)),
    count(counts) {
      requireTest(counts);
      return faces.map((kept) => kept.filter((face) => counts(face)).length);
    },
    sorted: () => faces,
    keepHighest: (kept) => keptPool(faces.map((all) => highest(all, keptCount(kept)))),
    keepLowest: (kept) => keptPool(faces.map((all) => all.slice(0, keptCount(kept)))),
  };
}

function requireTest(counts: unknown): void {
  if (typeof counts !== 'function') throw new ContractError('count() takes a test, as in count((face) => face === 6).');
}

function keptCount(kept: number): number {
  requireCount('The number of dice to keep', kept, 0, limits.diceInPool);
  return kept;
}

/** `size` dice like `one`, as in `pool(4, die(6)).keepHighest(3).sum()`. */
export function pool<T>(size: number, one: Dice<T>): Pool<T> {
  requireCount('The number of dice in a pool', size, 0, limits.diceInPool);
  requireDice(one);
  return {
    sum: () => sumOf(size, one as Dice<unknown> as Dice<number>),
    count(counts) {
      requireTest(counts);
      const hit = one.map((face) => (counts(face) ? 1 : 0));
      return sumOf(size, hit);
    },
    sorted: () => sortedOf(size, one, (faces) => faces),
    keepHighest: (kept) => keptPool(sortedOf(size, one, (faces) => highest(faces, keptCount(kept)))),
    keepLowest: (kept) => keptPool(sortedOf(size, one, (faces) => faces.slice(0, keptCount(kept)))),
  };
}
