/** The odds of dice, with their words. */
import { type Bounds, oddsOf, type RollFigures, type Versus } from '../../analysis/odds.js';
import { type Expression, within } from '../../engine/dice/notation/syntax.js';
import { InputError } from '../../engine/errors.js';
import { requireName } from '../../engine/names.js';
import { grouped, listed, quoted } from '../../engine/words.js';
import { chance } from '../words/figures.js';
import { readingOf } from './reading.js';

export interface Roll extends RollFigures {
  /** How the expression was read, in words. */
  reading: string;
}

export interface OddsResult {
  rolls: Roll[];
  versus?: Versus;
  finding: string;
  notes: string[];
}

/** The least chance that shows in a percentage. */
export const VISIBLE = 5e-7;

/** It says 0% and 100% only of the impossible and the certain. */
export function chanceText(value: number): string {
  if (value > 0 && value < VISIBLE) return '<0.0001%';
  return value < 1 && value > 1 - VISIBLE ? '>99.9999%' : chance(value);
}

export const amountText = (value: number, decimals = 6): string => grouped(Number(value.toFixed(decimals)));

export function boundsText({ atLeast, atMost }: Bounds): string {
  if (atLeast === undefined) return `at most ${atMost}`;
  if (atMost === undefined) return `at least ${atLeast}`;
  return atLeast === atMost ? `exactly ${atLeast}` : `from ${atLeast} to ${atMost}`;
}

function askedText({ expression, cut }: RollFigures, asked: NonNullable<RollFigures['asked']>): string {
  const { chance: value, fraction } = asked;
  const start = `The chance that ${expression} is ${boundsText(asked)} is`;
  if (cut === 0 && (value === 0 || value === 1))
    return `${start} ${value === 0 ? '0: it cannot happen' : '100%: it always is'}.`;
  const floor = Math.max(cut, 1e-300);
  if (value < floor) return `${start} below ${floor}.`;
  if (cut > 0 && value > 1 - cut) return `${start} within ${cut} of certain.`;
  const oneIn = `about 1 in ${grouped(Number((1 / value).toPrecision(2)))}`;
  if (value < VISIBLE) return `${start} ${fraction ?? oneIn}.`;
  const beside = fraction ?? (value < 0.001 ? oneIn : undefined);
  return `${start} ${chanceText(value)}${beside === undefined ? '' : ` (${beside})`}.`;
}

/** The totals that are left when at most one roll in twenty is taken off each end. */
function usualText({ expression, mean, totals }: RollFigures): string {
  if (totals[0].exactly === 1) return `${expression} is always ${amountText(totals[0].total)}.`;
  if (totals.length === 2 && totals[1].atMost === 1) {
    const [other, first] = totals.map(({ total }) => amountText(total));
    return `${expression} is ${first} in ${chanceText(totals[1].exactly)} of rolls, and otherwise ${other}.`;
  }
  const low = totals.findLast(({ atLeast }) => atLeast >= 0.95 - 1e-14) ?? totals[0];
  const high = totals.find(({ atMost }) => atMost >= 0.95 - 1e-14) ?? totals[0];
  const range = low === high ? amountText(low.total) : `from ${amountText(low.total)} to ${amountText(high.total)}`;
  const usual = low.atLeast + high.atMost - 1;
  const part =
    usual < 0.99 ? `${Math.round(usual * 100)}% of` : low.atLeast === 1 && high.atMost === 1 ? 'all' : 'nearly all';
  return `${expression} averages ${amountText(mean, 2)}, and ${part} rolls are ${range}.`;
}

/** Where the notation means something else at many tables than it does here. */
function cautionsFor({ expression, totals }: RollFigures, parsed: Expression): string[] {
  const parts = within(parsed);
  const isD66 = (part: Expression) => part.kind === 'dice' && part.sides === 66;
  const divides = (part: Expression) => part.kind === 'operation' && part.operator === '/';
  const cautions: string[] = [];
  if (parts.some(isD66)) cautions.push('A d66 has 66 sides here. For two d6 as tens and units, write d6*10+d6.');
  if (parts.some(divides) && totals.some(({ total }) => !Number.isInteger(total)))
    cautions.push(`Division keeps fractions. To round down, write floor(${expression}).`);
  return cautions;
}

function findingOf(rolls: readonly RollFigures[], versus: Versus | undefined): string {
  const sentences = rolls.flatMap((roll) => (roll.asked === undefined ? [] : [askedText(roll, roll.asked)]));
  if (versus !== undefined) {
    const [higher, equal, lower] = [versus.higher, versus.equal, versus.lower].map(chanceText);
    sentences.push(
      `${rolls[0].expression} is higher than ${rolls[1].expression} in ${higher} of rolls, equal in ${equal} and lower in ${lower}.`,
    );
  }
  if (sentences.length > 0) return sentences.join('\n');
  if (rolls.length === 1) return usualText(rolls[0]);
  return `On average, ${listed(rolls.map(({ expression, mean }) => `${expression} gives ${amountText(mean, 2)}`))}.`;
}

/** The exact odds of one dice expression, of several side by side, or of a contest such as `'3d6 vs d20'`. */
export function odds(
  expressions: string | readonly string[],
  bounds: { [Key in keyof Bounds]?: number | string } = {},
): OddsResult {
  const texts = [expressions].flat();
  if (!texts.every((text) => typeof text === 'string'))
    throw new InputError(`Pass dice as text, such as '4d6kh3'; got ${quoted(expressions)}.`);
  const named = Object.entries(bounds).map(([key, value]) => [
    requireName('option', key, ['atLeast', 'atMost']),
    value,
  ]);
  const { parsed, rolls, versus } = oddsOf(texts, Object.fromEntries(named));
  const endless = rolls.filter(({ cut }) => cut > 0);
  const names = listed(endless.map(({ expression }) => expression));
  const cut =
    endless.length === 0
      ? []
      : [`${names} can explode without end. That is followed until the chance left is below ${endless[0].cut}.`];
  return {
    rolls: rolls.map(({ expression, ...figures }, at) => ({
      expression,
      reading: readingOf(parsed[at].expression),
      ...figures,
    })),
    ...(versus && { versus }),
    finding: findingOf(rolls, versus),
    notes: [...new Set([...cut, ...rolls.flatMap((roll, at) => cautionsFor(roll, parsed[at].expression))])],
  };
}
