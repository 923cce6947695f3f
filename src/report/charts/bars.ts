import { type Axis, inRows, labelledRows, quantity, type Reading, type Spec } from './chart.js';

export interface Bar extends Reading {
  label: string;
  tip: string;
  /** Bars of one family share a colour. */
  family?: string;
}

/** A bar from zero on each row, with its interval. */
export function bars(rows: readonly Bar[], rowTitle: string, axis: Axis): Spec {
  const y = labelledRows(rows, rowTitle);
  const x = (field: string) => ({ ...quantity(field, axis, true), stack: null });
  const families = rows.some(({ family }) => family !== undefined);
  return inRows(rows, y, [
    {
      mark: { type: 'bar', height: { band: 0.66 }, cornerRadiusEnd: 2 },
      encoding: { y, x: x('value'), ...(families && { color: { field: 'family', sort: null, legend: null } }) },
    },
    rows.some(({ low }) => low !== null) && {
      mark: { type: 'rule', style: 'whisker' },
      encoding: { y, x: x('low'), x2: { field: 'high' } },
    },
    rows.some(({ exact }) => exact !== undefined) && {
      mark: { type: 'point', style: 'exact' },
      encoding: { y, x: x('exact') },
    },
  ]);
}
