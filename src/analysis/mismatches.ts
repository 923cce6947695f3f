import { isObject } from '../engine/plain-data.js';

export interface Mismatch {
  cell: number;
  /** What `cell` counts, in a result without cells. */
  noun?: string;
  /** Such as "wins[1]", where lists count from 1. */
  count: string;
  recorded: unknown;
  found: unknown;
}

/** Where `again` departs from the fields that were recorded. Fields that the record lacks are passed over. */
export function* mismatches(cell: number, fields: object, again: object, tolerance = 0): Generator<Mismatch> {
  function* within(count: string, recorded: unknown, found: unknown): Generator<Mismatch> {
    if (isObject(recorded) && isObject(found)) {
      for (const key of new Set([...Object.keys(recorded), ...Object.keys(found)])) {
        const part = Array.isArray(recorded) ? `${count}[${Number(key) + 1}]` : `${count}.${key}`;
        yield* within(part, recorded[key], found[key]);
      }
      return;
    }
    const numbers = typeof recorded === 'number' && typeof found === 'number';
    const close = numbers && Math.abs(recorded - found) <= tolerance * Math.max(1, found);
    if (recorded !== found && !close) yield { cell, count, recorded, found };
  }
  for (const [key, value] of Object.entries(fields)) yield* within(key, value, (again as Record<string, unknown>)[key]);
}

/** Compares two lists of figures item by item, up to rounding. `noun` says what the items are. */
export function compared(noun: string, recorded: readonly object[], found: readonly object[]): Mismatch[] {
  const longer = recorded.length < found.length ? found : recorded;
  return longer
    .flatMap((_, at) => [...mismatches(at + 1, recorded[at] ?? { count: at }, found[at] ?? {}, 1e-9)])
    .map((mismatch) => ({ ...mismatch, noun }));
}
