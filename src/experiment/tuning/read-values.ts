import { InputError } from '../../engine/errors.js';
import { requireName } from '../../engine/names.js';
import { type Rule, type Rules, type RuleValue, readRule } from '../../engine/rules.js';
import { quoted } from '../../engine/words.js';
import { numberAt, rangeIn, readSweep, sizeOf } from '../sweep.js';
import { countOf, type Values } from './values.js';

/** Where a value lies among the others: a number itself, or the mean of dice. Other values have no order. */
export function magnitudeOf(rule: Rule, value: RuleValue): number | undefined {
  if (typeof value === 'number') return value;
  const chances = rule.revive?.(String(value)).chances();
  return chances?.reduce((mean, [total, chance]) => mean + total * chance, 0);
}

function valuesOf(declared: Rules, name: string, given: unknown, kind: string): Values {
  const range = typeof declared[name].default === 'number' ? rangeIn(given) : undefined;
  if (range !== undefined) {
    const last = sizeOf(range) - 1;
    for (const index of [0, Math.min(1, last), last]) readRule(declared, name, numberAt(range, index), kind);
    return { ...range, to: numberAt(range, last) };
  }
  const [, values] = readSweep(declared, name, given, kind);
  const magnitudes = new Map(values.map((value) => [value, magnitudeOf(declared[name], value) ?? 0]));
  return values.sort((a, b) => (magnitudes.get(a) ?? 0) - (magnitudes.get(b) ?? 0));
}

/** The checked name and the values of one varied rule or parameter, from low to high where they have an order. */
export function readValues(declared: Rules, typed: string, given: unknown, kind: string): [string, Values] {
  const name = requireName(kind, typed, Object.keys(declared));
  if (String(given).trim() === '') throw new InputError(`The ${kind} ${name} has no values to try. Give 5..9 or a,b.`);
  const values = valuesOf(declared, name, given, kind);
  if (countOf(values) > 1) return [name, values];
  const mend = Array.isArray(values)
    ? 'Give a range such as 5..9 or a list such as a,b, or set it without varying it.'
    : 'Give a wider range, or a smaller step, as in 0.1..0.9:0.1.';
  throw new InputError(`${quoted(given)} is only one value, so there is nothing to choose for ${name}. ${mend}`);
}
