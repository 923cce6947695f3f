/** What goes to a terminal, before it is laid out. */
import { grouped } from '../../engine/words.js';

export type Pair = [name: string, value: string];

export interface Grid {
  /** One that starts with ">" is set to the right, as numbers are. */
  headings: readonly string[];
  rows: (string | number)[][];
  above?: string;
  below?: string | false;
}

export type Block = Grid | string | false | undefined;

const MOST_ROWS = 20;

/** The first rows of a long table, and where the rest are. */
export function firstRows<T>(
  headings: readonly string[],
  items: readonly T[],
  row: (item: T, index: number) => (string | number)[],
  file: string,
): Grid {
  const shown = items.length > MOST_ROWS + 5 ? items.slice(0, MOST_ROWS) : items;
  const rest = items.length - shown.length;
  return { headings, rows: shown.map(row), below: rest > 0 && `... and ${grouped(rest)} more in ${file}` };
}

export const pairs = (rows: (Pair | false)[]): Grid => ({
  headings: ['', ''],
  rows: rows.filter((row) => row !== false),
});

export const MOST_GROUPS = 6;
