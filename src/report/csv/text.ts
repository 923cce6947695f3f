import { stringify } from 'csv-stringify/browser/esm/sync';

export type Field = string | number | bigint | boolean | null | undefined;

export interface CsvTable {
  /** With its extension. */
  name: string;
  columns: string[];
  rows(): Iterable<Field[]>;
}

const ROWS_AT_ONCE = 2000;
const OPTIONS = { escape_formulas: true };

/** Twelve digits hide the last bits of a logarithm or a root, so equal runs give equal bytes on any machine. */
const numberText = (value: number): string => String(Number.isInteger(value) ? value : Number(value.toPrecision(12)));

/** Text that a spreadsheet would run as a formula gets an apostrophe in front. */
export function* csvText({ columns, rows }: CsvTable): Generator<string> {
  // Names recur in row after row, and quoting is the costly part of a large table.
  const quotedTexts = new Map<string, string>();
  const text = (field: Field): string => {
    if (typeof field === 'number') return numberText(field);
    if (typeof field !== 'string') return String(field ?? '');
    const known = quotedTexts.get(field) ?? stringify([[field]], { ...OPTIONS, eof: false });
    quotedTexts.set(field, known);
    return known;
  };
  let lines = [columns.map(text).join(',')];
  for (const row of rows()) {
    if (lines.length >= ROWS_AT_ONCE) {
      yield `${lines.join('\n')}\n`;
      lines = [];
    }
    lines.push(row.map(text).join(','));
  }
  yield `${lines.join('\n')}\n`;
}
