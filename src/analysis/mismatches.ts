import { isObject } from '../engine/plain-data.js';

export interface Mismatch {
  cell: number;
  /** Such as "wins[1]", where lists count from 1. */
  count: string;
  recorded: unknown;
  found: unknown;
}

function* within(
  cell: number,
  count: string,
  recorded: unknown,
  found: unknown,
  tolerance: number,
): Generator<Mismatch> {
  if (isObject(recorded) && isObject(found)) {
    for (const key of new Set([...Object.keys(recorded), ...Object.keys(found)])) {
      const part = Array.isArray(recorded) ? `${count}[${Number(key) + 1}]` : `${count}.${key}`;
      yield* within(cell, part, recorded[key], found[key], tolerance);
    }
    return;
  }
  const numbers = typeof recorded === 'number' && typeof found === 'number';
  const close = numbers && Math.abs(recorded - found) <= tolerance * Math.max(1, found);
  if (recorded !== found && !close) yield { cell, count, recorded, found };
}

/** Where `found` departs from the fields that were recorded. Fields that the record lacks are passed over. */
export function* mismatches(cell: number, recorded: object, found: object, tolerance = 0): Generator<Mismatch> {
  for (const [key, value] of Object.entries(recorded)) {
    yield* within(cell, key, value, (found as Record<string, unknown>)[key], tolerance);
  }
}
