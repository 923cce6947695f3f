import { InputError } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { findName, requireName } from '../engine/names.js';
import { keyOf } from '../engine/plain-data.js';
import { type Rules, type RuleValue, readRule } from '../engine/rules.js';
import { grouped, quoted } from '../engine/words.js';
import { rangeInDice } from './dice-range.js';

const NUMBER = String.raw`\s*(-?\d+(?:\.\d+)?)\s*`;
const RANGE = new RegExp(String.raw`^${NUMBER}\.\.${NUMBER}(?::${NUMBER})?$`);
const RANGE_MISSPELT = new RegExp(String.raw`^${NUMBER}(?:[-–—…:]|\.{3}|to)${NUMBER}(?::${NUMBER})?$`);

export function requireCellCount(count: number): void {
  if (count <= limits.cells) return;
  throw new InputError(
    `The experiment has ${grouped(count)} combinations of rules and strategies or more, past the limit of ${grouped(limits.cells)}. Narrow it.`,
  );
}

export interface NumberRange {
  from: number;
  to: number;
  step: number;
}

/** `5..9`, or with a step `0..100:10`. */
export function rangeIn(item: unknown): NumberRange | undefined {
  const match = typeof item === 'string' ? RANGE.exec(item) : null;
  if (match === null) return undefined;
  const [from, to, step] = [match[1], match[2], match[3] ?? '1'].map(Number);
  if (step <= 0 || to < from) throw new InputError(`The range ${quoted(item)} is empty. Write it from low to high.`);
  return { from, to, step };
}

export const sizeOf = ({ from, to, step }: NumberRange): number => Math.floor((to - from) / step + 1e-9) + 1;

export function numberAt({ from, step }: NumberRange, index: number): number {
  const value = from + index * step;
  // Rounding by way of text is slow, and a search asks millions of times.
  return Number.isSafeInteger(value) ? value : Number(value.toPrecision(15));
}

/** Anything but a range stands for itself. */
function expandRange(item: unknown): unknown[] {
  const range = rangeIn(item);
  if (range === undefined) return [item];
  requireCellCount(sizeOf(range));
  return Array.from({ length: sizeOf(range) }, (_, index) => numberAt(range, index));
}

function expandDiceRange(item: unknown): unknown[] {
  const found = typeof item === 'string' ? rangeInDice(item) : undefined;
  if (found === undefined) return [item];
  const [before, range, after] = found;
  return expandRange(range).map((number) => `${before}${number}${after}`);
}

/** Splits at the commas that are not within a list's brackets or a group's braces. */
export function splitList(text: string): string[] {
  const items = [''];
  let depth = 0;
  for (const piece of text.match(/\[[^\]]*\]|./gs) ?? []) {
    if (piece === '{') depth++;
    if (piece === '}' && depth > 0) depth--;
    if (piece === ',' && depth === 0) items.push('');
    else items[items.length - 1] += piece;
  }
  return items.filter(Boolean);
}

function readValue(declared: Rules, typed: string, item: unknown, kind: string): [string, RuleValue] {
  requireName(kind, typed, Object.keys(declared));
  try {
    return readRule(declared, typed, item, kind);
  } catch (error) {
    const [, from, to, step] = RANGE_MISSPELT.exec(String(item)) ?? [];
    if (error instanceof InputError && from !== undefined && !error.message.endsWith('?'))
      error.message += ` For a range, write ${from}..${to}${step === undefined ? '' : `:${step}`}.`;
    throw error;
  }
}

/** The checked name and the distinct values of one sweep. */
export function readSweep(declared: Rules, typed: string, given: unknown, kind: string): [string, RuleValue[]] {
  const items = typeof given === 'string' ? splitList(given) : [given].flat();
  const takesDice = declared[findName(typed, Object.keys(declared)) ?? '']?.revive !== undefined;
  const read = items
    .flatMap(takesDice ? expandDiceRange : expandRange)
    .map((item) => readValue(declared, typed, item, kind));
  if (read.length === 0) throw new InputError(`The sweep of ${quoted(typed)} has no values. Try 5..9 or a,b.`);
  return [read[0][0], [...new Map(read.map(([, value]) => [keyOf(value), value])).values()]];
}

/** Every way to take one value from each sweep, the first changing slowest. */
export function grid(sweeps: readonly [string, readonly RuleValue[]][]): Record<string, RuleValue>[] {
  requireCellCount(sweeps.reduce((count, [, values]) => count * values.length, 1));
  let points: Record<string, RuleValue>[] = [{}];
  for (const [name, values] of sweeps)
    points = points.flatMap((point) => values.map((value) => ({ ...point, [name]: value })));
  return points;
}
