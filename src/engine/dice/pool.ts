import { requireCount } from '../errors.js';
import { limits } from '../limits.js';
import { keyOf } from '../plain-data.js';
import { always, Dice, requireDice } from './dice.js';
import type { Distribution } from './distribution.js';
import { add, cut, handCount, highest, type Keep, keptSuffix, lowest, type Pool, requireTest } from './keeping.js';
import { addsExactly, exactKeptTotal, keptTotal, type Worth } from './kept.js';
import { mixedPool } from './mixed-pool.js';
import { sumOfMany } from './power.js';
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
  let dice = made.get(size);
  if (dice === undefined) {
    const parts = [Math.ceil(size / 2), Math.floor(size / 2)].map((half) => fold(half, one, merge, made, known));
    dice = new Dice<T>({ kind: 'combined', parts, merge, mostCombinations: limits.outcomes, ...known?.(size) });
    made.set(size, dice);
  }
  return dice;
}

function sumOf(size: number, one: Dice<number>): Dice<number> {
  if (size === 0) return always(0);
  const sums = sumsOfDie.get(one) ?? new Map();
  sumsOfDie.set(one, sums);
  return fold(size, one, add, sums, (dice) => ({
    shortcut: { distribution: () => sumOfMany(dice, one.distribution()) },
    written: { size: dice, one, suffix: '' },
  }));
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

/** Whether `sortedOf` rolls whole, from the number of hands in each half. Its last merge is its largest. */
function sortedRollsWhole(size: number, one: Dice<unknown>, kept: number): boolean {
  if (!one.rollsWhole()) return false;
  const sides = one.distribution().outcomes.length;
  const hands = (dice: number): number => handCount(Math.min(dice, kept), sides);
  return size === 1 || hands(Math.ceil(size / 2)) * hands(Math.floor(size / 2)) <= limits.outcomes;
}

function keptPool<T>(size: number, one: Dice<T>, hands: Dice<readonly T[]>, keeps: readonly Keep[]): Pool<T> {
  const all = { from: 0, to: size };
  const rollsWhole = (): boolean => {
    if (size === 0) return true;
    const { from, to } = keeps[0](all);
    return sortedRollsWhole(size, one, to - from);
  };
  const distribution = (worth: (face: T) => number): Distribution<number> | undefined => {
    if (size === 0) return undefined;
    const { from, to } = keeps.reduce((places, keep) => keep(places), all);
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
      mostCombinations: 0,
      shortcut: { rollsWhole, distribution: () => distribution(worth) },
      written,
    });
  const narrowed = (keep: Keep): Pool<T> => {
    const fewer = hands.map((hand) => cut(hand, keep));
    return keptPool(size, one, fewer, [...keeps, keep]);
  };
  return {
    sum: () =>
      total((face) => face as number, {
        size,
        one,
        suffix: keptSuffix(
          keeps.reduce((places, keep) => keep(places), all),
          size,
        ),
      }),
    count(counts) {
      requireTest(counts);
      return total((face) => (counts(face) ? 1 : 0));
    },
    sorted: () => hands,
    keepHighest: (kept) => narrowed(highest(kept)),
    keepLowest: (kept) => narrowed(lowest(kept)),
  };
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
  const keeping = (keep: Keep): Pool<T> => {
    const hands = sortedOf(size, one, (faces) => cut(faces, keep));
    return keptPool(size, one, hands, [keep]);
  };
  return {
    sum: () => sumOf(size, one as Dice<unknown> as Dice<number>),
    count(counts) {
      requireTest(counts);
      const hit = one.map((face) => (counts(face) ? 1 : 0));
      return sumOf(size, hit);
    },
    sorted: () => sortedOf(size, one, (faces) => faces),
    keepHighest: (kept) => keeping(highest(kept)),
    keepLowest: (kept) => keeping(lowest(kept)),
  };
}
