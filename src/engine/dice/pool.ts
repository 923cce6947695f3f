import { requireCount } from '../errors.js';
import { limits } from '../limits.js';
import { cached } from '../memo.js';
import { always, Dice, requireDice } from './dice.js';
import type { Distribution } from './distribution.js';
import { add, cut, handCount, type Keep, keptSuffix, type Pool, poolFrom } from './keeping.js';
import { addsExactly, exactKeptTotal, keptTotal, type Worth } from './kept.js';
import { mixedPool, ranking } from './mixed-pool.js';
import { sharedSumOfMany } from './power.js';
import type { Combined, Written } from './recipe.js';

export type { Pool };

/** Sweeps and allocations ask for many pool sizes of one die, and those share their halves. */
const sumsOfDie = new WeakMap<Dice<number>, Map<number, Dice<number>>>();

/** Merges halves, so that the work follows the number of distinct outcomes and never sides to the power of dice. */
function fold<T>(
  size: number,
  one: Dice<T>,
  merge: (a: T, b: T) => T,
  made = new Map<number, Dice<T>>(),
  known?: (size: number) => Pick<Combined<T>, 'shortcut' | 'written'>,
): Dice<T> {
  if (size === 1) return one;
  return cached(made, size, () => {
    const parts = [Math.ceil(size / 2), Math.floor(size / 2)].map((half) => fold(half, one, merge, made, known));
    return new Dice<T>({ kind: 'combined', parts, merge, mostCombinations: limits.outcomes, ...known?.(size) });
  });
}

function sumOf(size: number, one: Dice<number>): Dice<number> {
  if (size === 0) return always(0);
  const sums = cached(sumsOfDie, one, () => new Map());
  return fold(size, one, add, sums, (dice) => ({
    shortcut: { distribution: () => sharedSumOfMany(dice, one.distribution()) },
    written: { size: dice, one, suffix: '' },
  }));
}

/** The faces in order, cut by `keep` after every merge. */
function sortedOf<T>(size: number, one: Dice<T>, keep: (faces: T[]) => T[]): Dice<readonly T[]> {
  if (size === 0) return always([]);
  const rank = ranking([one]);
  const single = one.map((face): readonly T[] => keep([face]));
  return fold(size, single, (a, b) => keep([...a, ...b].sort((left, right) => rank(left) - rank(right))));
}

/** Whether `sortedOf` rolls whole, from the number of hands in each half. Its last merge is its largest. */
function sortedRollsWhole(size: number, one: Dice<unknown>, kept: number): boolean {
  if (!one.rollsWhole()) return false;
  const sides = one.distribution().outcomes.length;
  const hands = (dice: number): number => handCount(Math.min(dice, kept), sides);
  return size === 1 || hands(Math.ceil(size / 2)) * hands(Math.floor(size / 2)) <= limits.outcomes;
}

function keptPool<T>(size: number, one: Dice<T>, hands: Dice<readonly T[]>, keeps: readonly Keep[]): Pool<T> {
  const all = { from: 0, to: size };
  const kept = () => keeps.reduce((places, keep) => keep(places), all);
  const rollsWhole = (): boolean => {
    if (size === 0) return true;
    const { from, to } = keeps[0](all);
    return sortedRollsWhole(size, one, to - from);
  };
  const distribution = (worth: (face: T) => number): Distribution<number> | undefined => {
    if (size === 0) return undefined;
    const { from, to } = kept();
    const { outcomes, weights } = one.distribution();
    // Numbers beside words have an order of their own only on a die that rolls whole.
    if (new Set(outcomes.map((face) => typeof face === 'number')).size > 1 && !one.rollsWhole()) return undefined;
    const faces = outcomes.map((face, index): Worth => [from < to ? add(0, worth(face)) : 0, weights[index]]);
    const exact = faces.every(([value]) => addsExactly(value));
    // A roll adds from the lowest face, and the table must give the same totals.
    if (exact) return exactKeptTotal([size], faces, { from, to });
    return rollsWhole() ? undefined : keptTotal([size], faces, { from, to });
  };
  const total = (worth: (face: T) => number, written?: Written): Dice<number> =>
    new Dice({
      kind: 'combined',
      parts: [hands],
      merge: (hand: readonly T[]) => hand.reduce((sum, face) => add(sum, worth(face)), 0),
      shortcut: { rollsWhole, distribution: () => distribution(worth) },
      written,
    });
  const narrowed = (keep: Keep): Pool<T> => {
    const fewer = hands.map((hand) => cut(hand, keep));
    return keptPool(size, one, fewer, [...keeps, keep]);
  };
  const sum = () => total((face) => face as number, { size, one, suffix: keptSuffix(kept(), size) });
  return poolFrom({ sum, total, sorted: () => hands, narrowed });
}

/** `size` dice like `one`, as in `pool(4, die(6)).keepHighest(3).sum()`. */
export function pool<T>(size: number, one: Dice<T>): Pool<T>;
/** Dice of several kinds, as in `pool([die(4), die(6), die(8)]).keepHighest(2).sum()`. */
export function pool<T>(dice: readonly Dice<T>[]): Pool<T>;
export function pool<T>(first: number | readonly Dice<T>[], one?: Dice<T>): Pool<T> {
  return Array.isArray(first) ? mixedPool(first) : poolOfOneKind(first as number, one as Dice<T>);
}

function poolOfOneKind<T>(size: number, one: Dice<T>): Pool<T> {
  requireCount('The number of dice in a pool', size, 0, limits.diceInPool);
  requireDice(one);
  return poolFrom<T>({
    sum: () => sumOf(size, one as Dice<unknown> as Dice<number>),
    total: (worth) => sumOf(size, one.map(worth)),
    sorted: () => sortedOf(size, one, (faces) => faces),
    narrowed(keep) {
      const hands = sortedOf(size, one, (faces) => cut(faces, keep));
      return keptPool(size, one, hands, [keep]);
    },
  });
}
