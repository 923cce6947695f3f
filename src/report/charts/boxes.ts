import { type Axis, inRows, labelledRows, quantity, rowStep, type Spec } from './chart.js';

/** The numbered fields are percentiles. */
export interface Box {
  label: string;
  p1: number;
  p25: number;
  p50: number;
  p75: number;
  p99: number;
  mean: number;
  text: string;
  tip: string;
}

/** Distributions side by side, one on each row. */
export function boxes(rows: readonly Box[], rowTitle: string, axis: Axis): Spec {
  const y = labelledRows(rows, rowTitle);
  const noSpread = rows.every(({ p1, p99 }) => p1 === p99);
  const x = (field: string) => quantity(field, axis, noSpread);
  const size = Math.round(rowStep(rows.length) * 0.6);
  return inRows(rows, y, [
    { mark: { type: 'rule', style: 'interval', strokeWidth: 1 }, encoding: { y, x: x('p1'), x2: { field: 'p99' } } },
    { mark: { type: 'bar', style: 'box', size }, encoding: { y, x: x('p25'), x2: { field: 'p75' } } },
    { mark: { type: 'tick', size }, encoding: { y, x: x('p50') } },
    { mark: { type: 'point', style: 'dot', size: 40 }, encoding: { y, x: x('mean') } },
  ]);
}
