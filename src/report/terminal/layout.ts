import Table from 'cli-table3';
import { grouped, printable } from '../../engine/words.js';

const NO_LINES = Object.fromEntries(
  'top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid'
    .split(' ')
    .map((part) => [part, '']),
);
export const MOST_ROWS = 20;

/** Aligned columns without lines. A heading that starts with ">" is set to the right, as numbers are. */
export function columns(headings: readonly string[], rows: readonly (readonly (string | number)[])[]): string {
  const table = new Table({
    head: headings.some((heading) => heading.replace('>', ''))
      ? headings.map((heading) => printable(heading.replace(/^>/, '')))
      : [],
    colAligns: headings.map((heading) => (heading.startsWith('>') ? 'right' : 'left')),
    chars: { ...NO_LINES, middle: '  ' },
    style: { head: [], border: [], 'padding-left': 0, 'padding-right': 0 },
  });
  table.push(...rows.map((row) => row.map((field) => (typeof field === 'number' ? grouped(field) : printable(field)))));
  return table.toString().replace(/ +$/gm, '');
}

/** The first rows of a long table, and where the rest are. */
export function firstRows<T>(
  headings: readonly string[],
  items: readonly T[],
  row: (item: T, index: number) => (string | number)[],
  file: string,
): string {
  const shown = items.length > MOST_ROWS + 5 ? items.slice(0, MOST_ROWS) : items;
  const rest = items.length - shown.length;
  return columns(headings, shown.map(row)) + (rest > 0 ? `\n... and ${grouped(rest)} more in ${file}` : '');
}

export const pairs = (rows: readonly (readonly [string, string] | false)[]): string =>
  columns(
    ['', ''],
    rows.filter((row) => row !== false),
  );

export const sections = (parts: readonly (string | false | undefined)[]): string => parts.filter(Boolean).join('\n\n');
