import { isObject } from '../engine/plain-data.js';
import { grouped, quoted } from '../engine/words.js';

export interface Mismatch {
  cell: number;
  /** Such as "wins[1]", where lists count from 1. */
  count: string;
  recorded: unknown;
  found: unknown;
}

export function mismatchText({ cell, count, recorded, found }: Mismatch): string {
  const shown = (value: unknown) => (typeof value === 'number' ? grouped(value) : quoted(value ?? 'none'));
  return `cell ${cell}: ${count} was recorded as ${shown(recorded)}, and is now ${shown(found)}`;
}

export function* mismatches(
  cell: number,
  recorded: unknown,
  found: unknown,
  tolerance = 0,
  count = '',
): Generator<Mismatch> {
  if (!isObject(recorded) || !isObject(found)) {
    const close =
      typeof recorded === 'number' &&
      typeof found === 'number' &&
      Math.abs(recorded - found) <= tolerance * Math.max(1, found);
    if (recorded !== found && !close) yield { cell, count, recorded, found };
    return;
  }
  for (const key of new Set([...Object.keys(recorded), ...Object.keys(found)])) {
    const part = Array.isArray(recorded) ? `${count}[${Number(key) + 1}]` : count === '' ? key : `${count}.${key}`;
    yield* mismatches(cell, recorded[key], found[key], tolerance, part);
  }
}
