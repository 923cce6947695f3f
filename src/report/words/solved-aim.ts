/** What a solution is played for, in words. */
import { isRate, metricIn, type Objective, SHARE } from '../../engine/objective.js';
import { printable } from '../../engine/words.js';
import { chance, meanText } from './figures.js';
import type { Solved } from './openings.js';

const RATES: Record<string, string> = { share: 'share', win: 'chance of winning', draw: 'chance of a draw' };

const nameOf = (measure: string): string => printable(metricIn(measure) ?? measure);

/** An older record was solved for the share. */
export const objectiveIn = (cell: Solved): Objective => cell.objective ?? SHARE;
export const valueIn = (cell: Solved): number => cell.objective?.value ?? cell.value;

const isUsual = ({ measure, direction }: Objective): boolean => measure === 'share' && direction === 'maximize';
export const isForShare = (cell: Solved): boolean => objectiveIn(cell).measure === 'share';

export const amountText = (measure: string, value: number): string =>
  isRate(measure) ? chance(value) : meanText({ value });

export const meanName = (measure: string): string => (isRate(measure) ? RATES[measure] : `mean ${nameOf(measure)}`);

/** The value of a position. What has been counted on the way to it is no part of it. */
export function valueName(measure: string): string {
  if (isRate(measure)) return RATES[measure];
  return measure === 'score' || measure === 'margin'
    ? `mean final ${measure}`
    : `mean ${nameOf(measure)} still to come`;
}

/** Follows "optimal play". The usual objective goes without saying. */
export function aimClause(objective: Objective): string {
  const { measure, direction } = objective;
  if (isUsual(objective)) return '';
  return ` for the ${direction === 'maximize' ? 'highest' : 'lowest'} ${isRate(measure) ? RATES[measure] : nameOf(measure)}`;
}

export function reached(cell: Solved): string {
  const { measure } = objectiveIn(cell);
  return `reaches ${isRate(measure) ? '' : 'a mean of '}${amountText(measure, valueIn(cell))}`;
}
