import { requireCount } from '../errors.js';
import { limits } from '../limits.js';
import { keyOf } from '../plain-data.js';
import { spend } from './budget.js';
import { always, Dice, requireDice } from './dice.js';
import { add, keptSuffix, type Pool, poolFrom } from './keeping.js';
import { addsExactly, exactKeptTotal, type Places, type Worth } from './kept.js';

/** With more ways to fall than this, mixed dice are rolled one by one. Part of the stream. */
const MOST_WAYS = 10_000;

/** Each different die, and how many there are of it. */
export function kindsOf<T>(dice: readonly Dice<T>[]): Map<Dice<T>, number> {
  const kinds = new Map<Dice<T>, number>();
  for (const one of dice) kinds.set(one, (kinds.get(one) ?? 0) + 1);
  return kinds;
}

/** Numbers rank by value. Beside words, every face ranks by its first place on the dice. */
export function ranking<T>(dice: readonly Dice<T>[]): (face: T) => number {
  let places: Map<string, number> | undefined;
  let mixed: boolean | undefined;
  const facesOf = (one: Dice<T>) => one.distribution().outcomes;
  return (face) => {
    mixed ??= dice.some((one) => one.rollsWhole() && facesOf(one).some((each) => typeof each !== 'number'));
    if (typeof face === 'number' && !mixed) return face;
    places ??= new Map([...new Set([...new Set(dice)].flatMap(facesOf).map(keyOf))].map((key, at) => [key, at]));
    return places.get(keyOf(face)) ?? 0;
  };
}

/** Sorts in place. For a handful of dice this is several times as quick as Array.sort. */
function inOrder<T>(faces: T[], rank: (face: T) => number): T[] {
  if (faces.length > 24) return faces.sort((a, b) => rank(a) - rank(b));
  for (let next = 1; next < faces.length; next++) {
    const face = faces[next];
    let at = next;
    for (; at > 0 && rank(faces[at - 1]) > rank(face); at--) faces[at] = faces[at - 1];
    faces[at] = face;
  }
  return faces;
}

/** What the dice in these places are worth together, when all are laid out from lowest to highest. */
export function keptSum<T>(
  dice: readonly Dice<T>[],
  kept: Places,
  worth: (face: T) => number,
  plus = add,
): Dice<number> {
  if (dice.length === 0) return always(0);
  const rank = ranking(dice);
  const merge = (...faces: T[]): number => {
    inOrder(faces, rank);
    let total = 0;
    for (let at = kept.from; at < kept.to; at++) total = plus(total, worth(faces[at]));
    return total;
  };
  const distribution = () => {
    const kinds = kindsOf(dice);
    const faces = [...kinds.keys()].flatMap((one, kind) => {
      const { outcomes, weights } = one.distribution();
      spend(dice.length + 10 * outcomes.length);
      return outcomes.map((face, at): [number, Worth] => [rank(face), [add(0, worth(face)), weights[at], kind]]);
    });
    const worths = faces.sort(([a], [b]) => a - b).map(([, face]) => face);
    return worths.every(([value]) => addsExactly(value))
      ? exactKeptTotal([...kinds.values()], worths, kept)
      : undefined;
  };
  return new Dice({ kind: 'combined', parts: dice, merge, mostCombinations: MOST_WAYS, shortcut: { distribution } });
}

function keeping<T>(dice: readonly Dice<T>[], kept: Places): Pool<T> {
  return poolFrom<T>({
    sum() {
      const sum = keptSum(dice, kept, (face) => face as number);
      if (sum.recipe.kind === 'combined') sum.recipe.written = { group: dice, suffix: keptSuffix(kept, dice.length) };
      return sum;
    },
    total: (worth) => keptSum(dice, kept, worth),
    sorted() {
      if (dice.length === 0) return always([]);
      const rank = ranking(dice);
      const merge = (...faces: T[]): readonly T[] => inOrder(faces, rank).slice(kept.from, kept.to);
      return new Dice({ kind: 'combined', parts: dice, merge, mostCombinations: MOST_WAYS });
    },
    narrowed: (keep) => keeping(dice, keep(kept)),
  });
}

export function mixedPool<T>(dice: readonly Dice<T>[]): Pool<T> {
  requireCount('The number of dice in a pool', dice.length, 0, limits.diceInPool);
  return keeping(dice.map(requireDice), { from: 0, to: dice.length });
}
