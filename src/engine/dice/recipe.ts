import { InputError } from '../errors.js';
import { grouped } from '../words.js';
import { bitsOf, productSteps, spend } from './budget.js';
import type { Dice } from './dice.js';
import { type Distribution, DistributionBuilder, forEachCombination } from './distribution.js';

/** How a dice value was made. Its table, its part-by-part roll and its faces all follow from this. */
export type Recipe<T> =
  | { kind: 'faces'; faces: Distribution<T>; visible: boolean }
  | Combined<T>
  | { kind: 'chained'; first: Dice<unknown>; next(outcome: unknown): Dice<T>; written?: Written; cut?: number };

/** How dice are written: in full, or as so many of one die, or as a group, with what follows, such as `kh3`. */
export type Written =
  string | { size: number; one: Dice<unknown>; suffix: string } | { group: readonly Dice<unknown>[]; suffix: string };

export interface Combined<T> {
  kind: 'combined';
  parts: readonly Dice<unknown>[];
  merge(...values: unknown[]): T;
  /** With more combinations of the parts than this, the parts are rolled one by one. By default, SMALL_TABLE. */
  mostCombinations?: number;
  /** The answers that listing the parts would give, found a quicker way. With no distribution, they are listed. */
  shortcut?: { rollsWhole?(): boolean; distribution?(): Distribution<T> | undefined };
  label?: { name: string; describe?(outcome: T): string };
  written?: Written;
  /** Set on dice that explode without end, in place of what their parts would give: see `cutOf`. */
  cut?: number;
}

/** Games build many combined dice (often one for each action), so each table has to be small. Part of the stream. */
const SMALL_TABLE = 512;
export const MOST_WORK = 2e7;

/** What it costs to make dice and an empty table. */
const MAKING_STEPS = 40;

export const tooManyWays = (): InputError =>
  new InputError(`These dice fall in more than ${grouped(MOST_WORK)} ways, too many to list.`);

const combinations = (parts: readonly Dice<unknown>[]): number =>
  parts.reduce((product, part) => product * part.distribution().outcomes.length, 1);

export function rollsWhole(recipe: Recipe<unknown>): boolean {
  if (recipe.kind === 'faces') return true;
  if (recipe.kind === 'combined') {
    const { parts, mostCombinations = SMALL_TABLE, shortcut } = recipe;
    if (shortcut?.rollsWhole !== undefined) return shortcut.rollsWhole();
    return parts.every((part) => part.rollsWhole()) && (parts.length === 1 || combinations(parts) <= mostCombinations);
  }
  if (!recipe.first.rollsWhole()) return false;
  let size = 0;
  for (const outcome of recipe.first.distribution().outcomes) {
    const next = recipe.next(outcome);
    size += next.rollsWhole() ? next.distribution().outcomes.length : Infinity;
    if (size > SMALL_TABLE) return false;
  }
  return true;
}

/** A bound on the chance that real dice would explode further than these are followed. */
export function cutOf(recipe: Recipe<unknown>): number {
  if (recipe.kind === 'faces') return 0;
  if (recipe.cut !== undefined) return recipe.cut;
  if (recipe.kind === 'combined') return recipe.parts.reduce((sum, part) => sum + part.cut(), 0);
  const { first, next } = recipe;
  return first.chances().reduce((sum, [outcome, chance]) => sum + chance * next(outcome).cut(), first.cut());
}

export function greatestCommonDivisor(a: bigint, b: bigint): bigint {
  while (b !== 0n) [a, b] = [b, a % b];
  return a;
}

export function distributionOf<T>(recipe: Recipe<T>): Distribution<T> {
  if (recipe.kind === 'faces') return recipe.faces;
  const builder = new DistributionBuilder<T>();
  if (recipe.kind === 'combined') {
    const known = recipe.shortcut?.distribution?.();
    if (known !== undefined) return known;
    if (combinations(recipe.parts) > MOST_WORK) throw tooManyWays();
    const parts = recipe.parts.map((part) => part.distribution());
    const bits = parts.map(({ total }) => bitsOf(total));
    const earlierBits = bits.slice(0, -1).reduce((sum, each) => sum + each, 0);
    spend(
      MAKING_STEPS + combinations(recipe.parts) * (parts.length / 2 + productSteps(earlierBits, bits[bits.length - 1])),
    );
    forEachCombination(parts, (values, weight) => builder.add(recipe.merge(...values), weight));
    return builder.build();
  }
  const first = recipe.first.distribution();
  const nexts = first.outcomes.map((outcome) => recipe.next(outcome).distribution());
  const common = nexts.reduce((multiple, { total }) => (multiple / greatestCommonDivisor(multiple, total)) * total, 1n);
  const bits = bitsOf(common);
  nexts.forEach(({ outcomes, weights, total }, branch) => {
    spend(MAKING_STEPS + (outcomes.length + 4) * productSteps(bits / 2, bits / 2));
    const scale = first.weights[branch] * (common / total);
    for (const [index, outcome] of outcomes.entries()) builder.add(outcome, weights[index] * scale);
  });
  return builder.build();
}
