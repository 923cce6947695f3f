import type { Figure } from '../../analysis/cell-view.js';
import type { CsvTable, Field } from './text.js';
/** Tables are made of named columns. They hold no times and no facts of the host. */

export type Columns<Row> = Record<string, (row: Row) => Field>;

export function table<Row>(name: string, rows: () => Iterable<Row>, columns: Columns<Row>): CsvTable {
  const readers = Object.values(columns);
  return {
    name: `${name}.csv`,
    columns: Object.keys(columns),
    *rows() {
      for (const row of rows()) yield readers.map((read) => read(row));
    },
  };
}

/** A table with some rows for each cell, which start with the cell's number. */
export function perCell<C>(
  name: string,
  cells: readonly C[],
  columns: string[],
  rowsOf: (cell: C) => Field[][],
): CsvTable {
  return {
    name: `${name}.csv`,
    columns: ['cell', ...columns],
    *rows() {
      for (const [index, cell] of cells.entries()) for (const row of rowsOf(cell)) yield [index + 1, ...row];
    },
  };
}

/** A figure, followed by its bounds if it is `sampled`. */
export const figureColumns = <Row>(name: string, read: (row: Row) => Figure | null, sampled = true): Columns<Row> => ({
  [name]: (row) => read(row)?.value,
  ...(sampled && { [`${name}_low`]: (row) => read(row)?.low, [`${name}_high`]: (row) => read(row)?.high }),
});
