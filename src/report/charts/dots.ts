import {
  type Axis,
  inRows,
  type Layer,
  labelledRows,
  quantityOf,
  type Reading,
  type Reference,
  type Spec,
  uprightLine,
} from './chart.js';

export interface Dot extends Reading {
  label: string;
  tip: string;
  /** Neither needs colour to be told from a full dot: a faded one is smaller. */
  look?: 'ring' | 'faded';
}

/** A dot and its interval on each row. */
export function dots(rows: readonly Dot[], rowTitle: string, axis: Axis, reference?: Reference): Spec {
  const y = labelledRows(rows, rowTitle);
  const x = quantityOf(rows, axis, reference?.value);
  const dot = (style: string, filter: string, field = 'value'): Layer => ({
    transform: [{ filter }],
    mark: { type: 'point', style },
    encoding: { y: { ...y, axis: { ...y.axis, grid: true } }, x: x(field) },
  });
  return inRows(rows, y, [
    reference !== undefined && uprightLine(reference),
    rows.some(({ low }) => low !== null) && {
      mark: { type: 'rule', style: 'interval' },
      encoding: { y, x: x('low'), x2: { field: 'high' } },
    },
    ...[...new Set(rows.map(({ look }) => look))].map((look) =>
      look ? dot(look, `datum.look === '${look}'`) : dot('dot', '!datum.look'),
    ),
    rows.some(({ exact }) => exact !== undefined) && dot('exact', 'isValid(datum.exact)', 'exact'),
  ]);
}
