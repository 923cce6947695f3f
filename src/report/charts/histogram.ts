import { grouped } from '../../engine/words.js';
import { quantile } from '../../stats/intervals.js';
import { binsFor } from './bins.js';
import { layered, quantity, type Spec, TOOLTIP, tip, uprightLine } from './chart.js';

const MOST_BARS = 70;

export interface Distribution {
  /** In ascending order of value. Weights are counts or chances. */
  weights: readonly [value: number, weight: number][];
  total: number;
  median: number | null;
  p99: number | null;
  describe(weight: number): string;
}

function binsOf(weights: Distribution['weights']) {
  const { indexOf, edgeOf } = binsFor(weights, MOST_BARS);
  const bins = new Map<number, { first: number; last: number; weight: number }>();
  for (const [value, weight] of weights) {
    const index = indexOf(value);
    const known = bins.get(index);
    bins.set(index, { first: known?.first ?? value, last: value, weight: weight + (known?.weight ?? 0) });
  }
  return [...bins].map(([index, bin]) => ({ ...bin, from: edgeOf(index + 0.06), to: edgeOf(index + 0.94) }));
}

/** The last thousandth is left out, since one freak game would squeeze all the others into a corner. */
export function histogram({ weights, total, median, p99, describe }: Distribution, title: string): Spec {
  if (weights.length === 0) return layered([], 0, []);
  const end = quantile(weights, total, 99.9) ?? Infinity;
  const rows = binsOf(weights.filter(([value]) => value <= end)).map(({ first, last, weight, from, to }) => ({
    from,
    to,
    part: weight / total,
    tip: tip(`${title}: ${grouped(first)}${last > first ? ` to ${grouped(last)}` : ''}`, describe(weight)),
  }));
  const [from, to] = [rows[0].from, rows[rows.length - 1].to];
  const margin = Math.max((to - from) * 0.02, rows.length < 3 ? rows[0].to - from : 0);
  const domain = [from - margin, to + margin];
  const x = {
    field: 'from',
    type: 'quantitative',
    scale: { domain, nice: false, zero: false },
    axis: {
      title,
      grid: false,
      ...(to - from < 12 && { tickCount: 12 }),
      ...((to - from > 12 || weights.every(([value]) => Number.isInteger(value))) && { tickMinStep: 1, format: ',d' }),
    },
  } as const;
  const y = quantity('part', { title: 'Games', format: '%' }, true);
  const place = (value: number) => (value - domain[0]) / (domain[1] - domain[0]);
  const line = (value: number, name: string, raised = false) =>
    uprightLine(
      { value, label: `${name} ${grouped(value)}` },
      place(value) < 0.2 ? 'left' : place(value) > 0.8 ? 'right' : 'center',
      raised,
    );
  return layered(rows, 220, [
    { mark: 'rect', encoding: { x, x2: { field: 'to' }, y, y2: { datum: 0 } } },
    median !== null && line(median, 'median'),
    p99 !== null && line(p99, '99% within', place(p99) - place(median ?? -Infinity) < 0.4),
    { mark: { type: 'rect', fill: 'transparent' }, encoding: { x, x2: { field: 'to' }, tooltip: TOOLTIP } },
  ]);
}
