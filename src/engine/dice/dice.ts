import { ContractError, requireCount } from '../errors.js';
import { limits } from '../limits.js';
import { isObject } from '../plain-data.js';
import { rollFrom } from '../random/stream.js';
import { quoted } from '../words.js';
import { chanceOf, type Distribution, DistributionBuilder } from './distribution.js';
import { type Lookup, lookupOf, NO_GUIDE } from './lookup.js';
import { notDice } from './not-dice.js';
import { cutOf, distributionOf, type Recipe, rollsWhole } from './recipe.js';

const MOST_REPEATS = 100;

/** Explosions without end are followed until the chance of another is below this. */
export const NEGLIGIBLE = 1e-12;
export const MOST_EXPLOSIONS = 300;

/** How many more rolls it takes until the chance of yet another is below `rest`. Infinity past the limit. */
export function depthFor(chance: number, rest: number): number {
  let depth = 0;
  for (let further = chance; further >= rest; further *= chance) if (++depth > MOST_EXPLOSIONS) return Infinity;
  return depth;
}

type Test = (outcome: number) => boolean;

export const chanceThat = (dice: Dice<number>, test: Test): number =>
  dice.chances().reduce((sum, [outcome, chance]) => (test(outcome) ? sum + chance : sum), 0);

/** One or more dice and what is read from them: a finite distribution with exact weights. */
export class Dice<T> {
  /** @internal A roll reads these two directly. Until the table is built they send the roll to rollUnguided. */
  guide: (T | undefined)[] = NO_GUIDE;
  /** @internal */
  shift = 31;
  /** @internal */
  readonly recipe: Recipe<T>;
  private lookup: Lookup<T> | undefined = undefined;
  private table: Distribution<T> | undefined = undefined;
  private chanceList: number[] | undefined = undefined;
  private whole: boolean | undefined = undefined;
  private cutChance: number | undefined = undefined;

  /** @internal */
  constructor(recipe: Recipe<T>) {
    this.recipe = recipe;
  }

  /** The same dice, read another way. */
  map<U>(read: (outcome: T) => U): Dice<U> {
    return combine<[Dice<T>], U>([this], read);
  }

  /** Rolls these dice, then whichever dice their outcome calls for. */
  chain<U>(next: (outcome: T) => Dice<U>): Dice<U> {
    const made = new Map<T, Dice<U>>();
    const nextOnce = (outcome: T): Dice<U> => {
      const dice = made.get(outcome) ?? requireDice(next(outcome));
      // Objects from a part-by-part roll are new each time, and would fill the map for nothing.
      if (!isObject(outcome) || Object.isFrozen(outcome)) made.set(outcome, dice);
      return dice;
    };
    return new Dice({ kind: 'chained', first: this, next: nextOnce });
  }

  /** Rolls again, up to `times` times, while `unwanted` holds. The last roll stands. */
  reroll(unwanted: (outcome: T) => boolean, times = 1): Dice<T> {
    requireCount('The number of rerolls', times, 0, MOST_REPEATS);
    if (times === 0) return this;
    const again = this.reroll(unwanted, times - 1);
    return this.chain((outcome) => (unwanted(outcome) ? again : always(outcome)));
  }

  /**
   * Rolls again and adds when `explodes` holds: by default on the highest outcome. It does so at most `depth` more
   * times or, with no depth, until the chance of going on is below 1e-12.
   */
  explode(this: Dice<number>, explodes?: (outcome: number) => boolean): Dice<number>;
  explode(this: Dice<number>, depth: number | undefined, explodes?: (outcome: number) => boolean): Dice<number>;
  explode(this: Dice<number>, depth?: number | Test, explodes?: Test): Dice<number> {
    if (typeof depth === 'function') return this.explode(undefined, depth);
    if (depth !== undefined) requireCount('The depth of an exploding die', depth, 0, MOST_REPEATS);
    const test = explodes ?? ((outcome) => outcome === this.distribution().outcomes.at(-1));
    const levels = depth ?? depthFor(chanceThat(this, test), NEGLIGIBLE);
    if (levels === Infinity)
      throw new ContractError('These dice explode too often ever to stop. Give explode() a depth.');
    let dice = this;
    for (let level = 0; level < levels; level++) {
      const extra = dice;
      dice = this.chain((outcome) => (test(outcome) ? extra.map((more) => outcome + more) : always(outcome)));
    }
    if (depth !== undefined || dice.recipe.kind !== 'chained' || dice === this) return dice;
    const chance = chanceThat(this, test);
    dice.recipe.cut = chance ** (levels + 1) + this.cut() / (1 - chance);
    if (explodes === undefined) dice.recipe.written = { size: 1, one: this, suffix: '!' };
    return dice;
  }

  /** Labels these dice where a game is told, and with `describe` their outcome too. */
  named(name: string, describe?: (outcome: T) => string): Dice<T> {
    const label = { name, describe };
    const shortcut = { distribution: () => this.distribution() };
    return new Dice<T>({ kind: 'combined', parts: [this], merge: (outcome: T) => outcome, label, shortcut });
  }

  /** @internal Arithmetic on dice that were never rolled would otherwise give NaN, and a game that quietly never wins. */
  valueOf(): never {
    throw new ContractError(
      'Dice are not a number until they are rolled. Use table.roll(dice), or combine() to add dice.',
    );
  }

  /** Every outcome with its chance. */
  chances(): [outcome: T, chance: number][] {
    return this.distribution().outcomes.map((outcome, index) => [outcome, this.odds()[index]]);
  }

  /** @internal The chance of each outcome of the distribution. */
  odds(): readonly number[] {
    this.chanceList ??= this.distribution().weights.map((weight) => chanceOf(weight, this.distribution().total));
    return this.chanceList;
  }

  /** @internal */
  distribution(): Distribution<T> {
    this.table ??= distributionOf(this.recipe);
    return this.table;
  }

  /** @internal */
  cut(): number {
    this.cutChance ??= cutOf(this.recipe);
    return this.cutChance;
  }

  /** @internal Whether a roll is one word through one table. It depends on the recipe alone. */
  rollsWhole(): boolean {
    this.whole ??= rollsWhole(this.recipe);
    return this.whole;
  }

  /** @internal Finishes a roll that the guide could not settle. Part by part, `word` serves the first part. */
  rollUnguided(word: number, stream: number): T {
    if (this.lookup !== undefined) return this.lookup.find(word);
    const { recipe } = this;
    if (recipe.kind === 'faces' || this.rollsWhole()) {
      this.lookup = lookupOf(this.distribution());
      this.guide = this.lookup.guide;
      this.shift = this.lookup.shift;
      return this.lookup.find(word);
    }
    if (recipe.kind === 'chained') return rollFrom(stream, recipe.next(recipe.first.rollUnguided(word, stream)));
    const { parts } = recipe;
    const values = new Array<unknown>(parts.length);
    values[0] = parts[0].rollUnguided(word, stream);
    for (let index = 1; index < parts.length; index++) values[index] = rollFrom(stream, parts[index]);
    return recipe.merge(...values);
  }
}

export function requireDice<T>(dice: Dice<T>): Dice<T> {
  return dice instanceof Dice ? dice : notDice(dice);
}

/** @internal */
export function fromFaces<T>(entries: Iterable<readonly [T, bigint]>, visible: boolean): Dice<T> {
  const builder = new DistributionBuilder<T>();
  for (const [face, weight] of entries) if (weight > 0n) builder.add(face, weight);
  const faces = builder.build();
  if (faces.total === 0n) throw new ContractError('A die needs at least one face with a weight above 0.');
  return new Dice({ kind: 'faces', faces, visible });
}

/** A fair die: `die(6)`, or one with the given faces, such as `die(['hit', 'hit', 'miss'])`. */
export function die(sides: number): Dice<number>;
export function die<const T>(faces: readonly T[]): Dice<T extends number ? number : T>;
export function die(faces: number | readonly unknown[]): Dice<unknown> {
  const sides = Array.isArray(faces) ? faces.length : (faces as number);
  requireCount('The number of sides', sides, 1, limits.sides);
  const entries = Array.from({ length: sides }, (_, at) => [Array.isArray(faces) ? faces[at] : at + 1, 1n] as const);
  return fromFaces(entries, true);
}

/** A loaded die. Each entry is an outcome and its weight; decimal weights count as written, so 0.1 is a tenth. */
export function weighted<T>(entries: Iterable<readonly [outcome: T, weight: number | bigint]>): Dice<T> {
  const decimals = Array.from(entries, ([outcome, weight]) => {
    const match = /^(\d+)(?:\.(\d+))?(?:e([-+]\d+))?$/.exec(String(weight));
    if (match === null) throw new ContractError(`A weight must be a number of 0 or more; got ${quoted(weight)}.`);
    const [, whole, fraction = '', exponent = '0'] = match;
    return { outcome, digits: BigInt(whole + fraction), power: Number(exponent) - fraction.length };
  });
  const least = decimals.reduce((smallest, { power }) => Math.min(smallest, power), 0);
  return fromFaces(
    decimals.map(({ outcome, digits, power }) => [outcome, digits * 10n ** BigInt(power - least)] as const),
    true,
  );
}

/** No dice at all: the outcome is certain. As a strategy, it always takes this action. */
export function always<T>(outcome: T): Dice<T> {
  return fromFaces([[outcome, 1n]], false);
}

type Outcomes<Parts> = { [Index in keyof Parts]: Parts[Index] extends Dice<infer T> ? T : never };

/** Rolls several dice together and reads one outcome from them. */
export function combine<Parts extends Dice<unknown>[], T>(
  parts: readonly [...Parts],
  merge: (...outcomes: Outcomes<Parts>) => T,
): Dice<T> {
  requireCount('The number of dice to combine', parts.length, 1, limits.diceInPool);
  return new Dice({ kind: 'combined', parts: parts.map(requireDice), merge: merge as (...values: unknown[]) => T });
}
