/** An expression as the engine's dice. */
import { InputError } from '../../errors.js';
import { limits } from '../../limits.js';
import { cached } from '../../memo.js';
import { grouped } from '../../words.js';
import { spend, withBudget } from '../budget.js';
import { always, combine, type Dice, NEGLIGIBLE } from '../dice.js';
import { TooManyOutcomes } from '../distribution.js';
import { handCount } from '../keeping.js';
import { longSum, negated } from '../long-sum.js';
import { keptSum, kindsOf } from '../mixed-pool.js';
import { pool } from '../pool.js';
import { calculate, evaluate, plus } from './arithmetic.js';
import {
  type Expression,
  type Group,
  matches,
  NOTATION_LIMITS,
  NotationError,
  type Parsed,
  selects,
  type Term,
  within,
} from './syntax.js';
import { keptPlaces, TermDice, worthOf } from './term.js';

/** The chance that an expression's explosions go further than they are followed is below this. */
export const UNFOLLOWED = NEGLIGIBLE / 4;

const isTerm = (expression: Expression): expression is Term => expression.kind === 'dice';
const explodingTerms = (expression: Expression): Term[] =>
  within(expression)
    .filter(isTerm)
    .filter(({ explode, count }) => explode !== undefined && count > 0);

/** Whether some of its dice can explode without end. */
export const isEndless = (expression: Expression): boolean =>
  explodingTerms(expression).some(({ explode, sides }) => {
    const faces = typeof sides === 'number' ? Array.from({ length: sides }, (_, at) => at + 1) : [-1, 0, 1];
    return faces.some((face) => explode !== undefined && matches(explode.on, face));
  });

const byValue = (a: number, b: number): number => a - b;

/** Runs `work`, and points at this column if it passes one of the engine's limits. */
export function refusingAt<T>(source: string, column: number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof NotationError || !(error instanceof InputError)) throw error;
    const cause =
      error instanceof TooManyOutcomes
        ? `this has more than ${grouped(limits.outcomes)} totals, the limit`
        : 'this is past the limit of work for exact odds';
    throw new NotationError(source, column, `${cause}. Try fewer dice, or smaller ones.`);
  }
}

class Builder {
  constructor(
    private readonly source: string,
    private readonly rest: number,
  ) {}

  /** Makes each part's table at once, so that a refusal points at the part that is too large. */
  build(expression: Expression): Dice<number> {
    return refusingAt(this.source, expression.column, () => {
      const dice = this.diceOf(expression);
      dice.distribution();
      return dice;
    });
  }

  private term(term: Term): TermDice {
    return new TermDice(term, this.source, this.rest);
  }

  private diceOf(expression: Expression): Dice<number> {
    if (expression.kind === 'number') return always(expression.value);
    if (expression.kind === 'dice') return this.term(expression).total();
    if (expression.kind === 'group') return this.group(expression);
    const parts = expression.parts.map((part) => this.build(part));
    const dice = combine(parts, (left, right) => calculate(expression, this.source, left, right));
    if (expression.kind === 'operation' && '+-'.includes(expression.operator) && dice.recipe.kind === 'combined') {
      const [left, right] = parts.map((part) => part.distribution());
      dice.recipe.shortcut = {
        distribution: () => longSum(left, expression.operator === '+' ? right : negated(right)),
      };
    }
    return dice;
  }

  private group(group: Group): Dice<number> {
    const worth = worthOf(group);
    if (group.parts.length === 1 && selects(group)) return this.keptWithin(group).map(worth);
    // Parts that are written alike are one kind of die, which saves much work.
    const built = new Map<string, Dice<number>>();
    const parts = group.parts.map((part) => {
      const key = JSON.stringify(part, (name, value) => (name === 'column' ? undefined : value));
      return cached(built, key, () => this.build(part));
    });
    if (selects(group)) return keptSum(parts, keptPlaces(group, parts.length), worth, plus);
    return parts.map((part) => part.map(worth)).reduce((sum, part) => combine([sum, part], plus));
  }

  /** A group with one part keeps or drops among all the dice in that part. */
  private keptWithin(group: Group): Dice<number> {
    const [inner] = group.parts;
    const all = within(inner);
    const nested = all.find(({ kind }) => kind === 'group');
    const reason = 'a group that keeps or drops single dice cannot hold another group.';
    if (nested !== undefined) throw new NotationError(this.source, nested.column, reason);
    const terms = all.filter(isTerm);
    if (terms.length === 0) return this.build(inner);
    if (!onlyAdds(inner)) return this.keptByListing(group, terms);
    const constant = evaluate(inner, this.source, () => 0);
    const gather = (dice: Dice<number>[], [term, ...others]: TermDice[]): Dice<number> =>
      term === undefined
        ? keptSum(dice, keptPlaces(group, dice.length), (face) => face)
        : term.laidOut((more) => gather([...dice, ...more], others));
    const termDice = terms.map((term) => this.term(term));
    return gather([], termDice).map((total) => plus(total, constant));
  }

  /** Where it matters which term a kept die is from, every hand is listed. Of equal dice, the earlier ranks lower. */
  private keptByListing(group: Group, terms: readonly Term[]): Dice<number> {
    const { kh, kl, dh, dl } = group.select;
    // A die that is among the highest of all is among the highest of its kind, so the others need not be listed.
    const onlyOneEnd = (dh ?? dl) === undefined && (kh === undefined || kl === undefined) && !terms.some(selects);
    const sorted = (dice: Dice<number>[]): Dice<readonly number[]> => {
      const kinds = [...kindsOf(dice)].map(([one, size]) => {
        spend(200 * Math.log2(2 * size));
        const held = Math.min(size, (onlyOneEnd ? (kh ?? kl) : undefined) ?? size);
        const halves = handCount(Math.min(held, Math.ceil(size / 2)), one.distribution().outcomes.length);
        spend(10 * held * halves ** Math.min(size, 2));
        return (kh === undefined ? pool(size, one).keepLowest(held) : pool(size, one).keepHighest(held)).sorted();
      });
      return combine([always([]), ...kinds], (...hands) => {
        spend(10 + 4 * dice.length);
        return (hands as number[][]).flat().sort(byValue);
      });
    };
    const size = within(group).length;
    return combine(
      terms.map((term) => this.term(term).laidOut(sorted)),
      (...hands) => {
        const dice = hands.flatMap((hand, at) => {
          const { from, to } = keptPlaces(terms[at], hand.length);
          return hand.map((value, place) => ({ value, term: terms[at], counts: place >= from && place < to }));
        });
        spend(3 * (dice.length + size));
        const { from, to } = keptPlaces(group, dice.length);
        const kept = dice.sort((a, b) => a.value - b.value).slice(from, to);
        return evaluate(group.parts[0], this.source, (term) =>
          kept.reduce((sum, each) => (each.term === term && each.counts ? sum + worthOf(term)(each.value) : sum), 0),
        );
      },
    );
  }
}

/** Whether it is a sum of plain dice, give or take a number. */
function onlyAdds(expression: Expression): boolean {
  if (!within(expression).some(isTerm)) return true;
  if (isTerm(expression)) return !selects(expression) && expression.success === undefined;
  if (expression.kind !== 'operation') return false;
  const [left, right] = expression.parts;
  return (
    onlyAdds(left) &&
    (expression.operator === '+' ? onlyAdds(right) : expression.operator === '-' && !within(right).some(isTerm))
  );
}

/** The dice with their table made, within the limit of work. */
export function buildDice({ source, expression }: Parsed): Dice<number> {
  const rest = UNFOLLOWED / Math.max(1, explodingTerms(expression).length);
  return withBudget(NOTATION_LIMITS.steps, () => new Builder(source, rest).build(expression));
}
