import { printRuleValue, type RuleValue } from '../../engine/rules.js';
import { type NumberRange, numberAt, sizeOf } from '../sweep.js';

/** What a varied rule may be. A range is never written out, so that its size costs nothing. */
export type Values = RuleValue[] | NumberRange;

export const countOf = (values: Values): number => (Array.isArray(values) ? values.length : sizeOf(values));

export const valueAt = (values: Values, index: number): RuleValue =>
  Array.isArray(values) ? values[index] : numberAt(values, index);

/** As they are written in a sweep. */
export function printValues(values: Values): string {
  if (Array.isArray(values)) return values.map(printRuleValue).join(',');
  return `${values.from}..${values.to}${values.step === 1 ? '' : `:${values.step}`}`;
}
