/** What are the odds of these dice? */

import { bitsOf, spend, withBudget } from '../engine/dice/budget.js';
import { NEGLIGIBLE } from '../engine/dice/dice.js';
import { chanceOf, type Distribution } from '../engine/dice/distribution.js';
import { buildDice, isEndless, refusingAt, UNFOLLOWED } from '../engine/dice/notation/build.js';
import { parseContest } from '../engine/dice/notation/parse.js';
import { NOTATION_LIMITS, type Parsed } from '../engine/dice/notation/syntax.js';
import { greatestCommonDivisor } from '../engine/dice/recipe.js';
import { InputError } from '../engine/errors.js';
import { readNumber } from '../engine/rules.js';
import { quoted } from '../engine/words.js';

/** As many as the charts have colours. */
const MOST_ROLLS = 8;
const LONGEST_DENOMINATOR = 9_999_999n;

export interface Bounds {
  /** Asks for the chance of this total or more. */
  atLeast?: number;
  /** Asks for the chance of this total or less. With `atLeast`, for one between the two. */
  atMost?: number;
}

export interface TotalOdds {
  total: number;
  exactly: number;
  atLeast: number;
  atMost: number;
}

export interface RollFigures {
  expression: string;
  mean: number;
  sd: number;
  median: number;
  /** 0, or for explosions without end a bound on the chance that is left out. */
  cut: number;
  /** By total. */
  chances: Record<string, number>;
  /** From the lowest to the highest. */
  totals: TotalOdds[];
  /** The chance of a total within the bounds, if any were given. `fraction` is null where it would be long. */
  asked?: Bounds & { chance: number; fraction: string | null };
}

/** The chances that the first roll is higher than the second, equal to it, and lower. */
export type Versus = Record<'higher' | 'equal' | 'lower', number>;

type Table = Distribution<number>;

/** Only the impossible is 0 and only the certain is 1, however near a chance comes. */
function share(weight: bigint, total: bigint): number {
  if (weight === 0n || weight === total) return weight === 0n ? 0 : 1;
  return Math.max(Number.MIN_VALUE, Math.min(1 - Number.EPSILON / 2, chanceOf(weight, total)));
}

function totalsOf({ outcomes, weights, total: all }: Table): TotalOdds[] {
  let below = 0n;
  return outcomes.map((total, at) => {
    const atLeast = share(all - below, all);
    below += weights[at];
    return { total, exactly: share(weights[at], all), atLeast, atMost: share(below, all) };
  });
}

function meanOf({ outcomes, weights, total }: Table, totals: readonly TotalOdds[]): number {
  if (!outcomes.every(Number.isInteger)) return totals.reduce((sum, each) => sum + each.total * each.exactly, 0);
  const sum = outcomes.reduce((before, outcome, at) => before + BigInt(outcome) * weights[at], 0n);
  return Number((sum << 200n) / total) / 2 ** 200;
}

function chanceWithin({ outcomes, weights, total }: Table, bounds: Bounds, cut: number): RollFigures['asked'] {
  const { atLeast = -Infinity, atMost = Infinity } = bounds;
  const weight = weights.reduce(
    (sum, each, at) => (outcomes[at] >= atLeast && outcomes[at] <= atMost ? sum + each : sum),
    0n,
  );
  const divisor = greatestCommonDivisor(weight, total);
  const isShort = total / divisor <= LONGEST_DENOMINATOR && (cut === 0 || total > divisor);
  return {
    ...bounds,
    chance: share(weight, total),
    fraction: isShort ? `${weight / divisor}/${total / divisor}` : null,
  };
}

function figuresOf({ text, expression }: Parsed, table: Table, bounds: Bounds | undefined): RollFigures {
  spend(table.outcomes.length * (12 + bitsOf(table.total) / 50));
  const all = totalsOf(table);
  const mean = meanOf(table, all);
  const cut = isEndless(expression) ? NEGLIGIBLE : 0;
  // The far ends of a table that was cut short are not those of the real dice.
  const totals = cut === 0 ? all : all.filter(({ atLeast, atMost }) => Math.min(atLeast, atMost) >= UNFOLLOWED);
  return {
    expression: text,
    mean,
    sd: Math.sqrt(all.reduce((sum, { total, exactly }) => sum + (total - mean) ** 2 * exactly, 0)),
    median: (all.find(({ atMost }) => atMost >= 0.5) ?? all[0]).total,
    cut,
    chances: Object.fromEntries(totals.map(({ total, exactly }) => [total, exactly])),
    totals,
    ...(bounds && { asked: chanceWithin(table, bounds, cut) }),
  };
}

function contest(first: Table, second: Table): Versus {
  let [higher, equal, below, next] = [0n, 0n, 0n, 0];
  for (const [at, total] of first.outcomes.entries()) {
    while (second.outcomes[next] < total) below += second.weights[next++];
    higher += first.weights[at] * below;
    if (second.outcomes[next] === total) equal += first.weights[at] * second.weights[next];
  }
  const all = first.total * second.total;
  return { higher: share(higher, all), equal: share(equal, all), lower: share(all - higher - equal, all) };
}

function readBounds(given: Partial<Record<keyof Bounds, unknown>>): Bounds | undefined {
  const bounds: Bounds = {};
  for (const [key, words] of [
    ['atLeast', 'at least'],
    ['atMost', 'at most'],
  ] as const) {
    if (given[key] === undefined) continue;
    bounds[key] = readNumber(typeof given[key] === 'string' ? given[key].replace('−', '-') : given[key]);
    if (bounds[key] === undefined)
      throw new InputError(`The total for "${words}" must be a number; got ${quoted(given[key])}.`);
  }
  const { atLeast = -Infinity, atMost = Infinity } = bounds;
  if (atLeast > atMost) throw new InputError(`No total is both at least ${atLeast} and at most ${atMost}.`);
  return Object.keys(bounds).length > 0 ? bounds : undefined;
}

/** The figures of each expression, beside what was read. The bounds may be text. */
export function oddsOf(expressions: readonly string[], given: Partial<Record<keyof Bounds, unknown>>) {
  if (expressions.length === 0 || expressions.length > MOST_ROLLS)
    throw new InputError(`Give from 1 to ${MOST_ROLLS} dice expressions, such as '4d6kh3'; got ${expressions.length}.`);
  const bounds = readBounds(given);
  const parsed = expressions.flatMap(parseContest);
  const isContest = parsed.length > expressions.length;
  if (isContest && expressions.length > 1)
    throw new InputError('Ask about one "vs" at a time, with no other dice beside it.');
  // One budget for all, so that a refusal never has to wait for several.
  return withBudget(NOTATION_LIMITS.steps, () => {
    const tables = parsed.map((each) => buildDice(each).distribution());
    const rolls = parsed.map((each, at) =>
      refusingAt(each.source, each.expression.column, () => figuresOf(each, tables[at], bounds)),
    );
    return { parsed, rolls, versus: isContest ? contest(tables[0], tables[1]) : undefined };
  });
}
