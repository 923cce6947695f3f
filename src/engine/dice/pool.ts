import { ContractError, requireCount } from '../errors.js';
import { limits } from '../limits.js';
import { keyOf } from '../plain-data.js';
import { always, Dice, requireDice } from './dice.js';
import type { Distribution } from './distribution.js';
import { keptTotal, type Places, type Worth } from './kept.js';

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

/** Whether `sortedOf` rolls whole, from the number of hands in each half. Its last merge is its largest. */
function sortedRollsWhole(size: number, one: Dice<unknown>, kept: number): boolean {
  if (!one.rollsWhole()) return false;
  const sides = one.distribution().outcomes.length;
  const hands = (dice: number): number => {
    let count = 1;
    for (let held = 1; held <= Math.min(dice, kept); held++) count = (count * (sides + held - 1)) / held;
    return count;
  };
  return size === 1 || hands(Math.ceil(size / 2)) * hands(Math.floor(size / 2)) <= limits.outcomes;
}

/** Narrows the places that are kept, among dice in order from lowest to highest. */
type Keep = (places: Places) => Places;

const highest =
  (kept: number): Keep =>
  ({ from, to }) => ({ from: Math.max(from, to - keptCount(kept)), to });

const lowest =
  (kept: number): Keep =>
  ({ from, to }) => ({ from, to: Math.min(to, from + keptCount(kept)) });

function cut<T>(faces: readonly T[], keep: Keep): T[] {
  const { from, to } = keep({ from: 0, to: faces.length });
  return faces.slice(from, to);
}

/** Such numbers add up to the same in any order. Tenths, for one, are rounded on the way. */
const addsExactly = (value: number): boolean => Number.isInteger(value * 1024) && Math.abs(value) < 2 ** 32;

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
    // Dealing from the nearer end is quicker, but a roll adds from the lowest face and must give the same totals.
    if (exact && size - from < to) return keptTotal(size, faces.reverse(), { from: size - to, to: size - from });
    return exact || !rollsWhole() ? keptTotal(size, faces, { from, to }) : undefined;
  };
  const total = (worth: (face: T) => number): Dice<number> =>
    new Dice({
      kind: 'combined',
      parts: [hands],
      merge: (hand: readonly T[]) => hand.reduce((sum, face) => add(sum, worth(face)), 0),
      mostCombinations: 0,
      shortcut: { rollsWhole, distribution: () => distribution(worth) },
    });
  const narrowed = (keep: Keep): Pool<T> => {
    const fewer = hands.map((hand) => cut(hand, keep));
    return keptPool(size, one, fewer, [...keeps, keep]);
  };
  return {
    sum: () => total((face) => face as number),
    count(counts) {
      requireTest(counts);
      return total((face) => (counts(face) ? 1 : 0));
    },
    sorted: () => hands,
    keepHighest: (kept) => narrowed(highest(kept)),
    keepLowest: (kept) => narrowed(lowest(kept)),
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
