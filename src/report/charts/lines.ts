import { type Axis, layered, quantityOf, type Reading, type Spec, TOOLTIP } from './chart.js';

export interface LinePoint extends Reading {
  x: number;
  series: string;
  tip: string;
  /** The height of a dashed line at this point. */
  reference?: number;
}

export interface LineOptions {
  xTitle: string;
  seriesTitle?: string;
  logarithmic?: boolean;
}

function ticksFor(places: number[], { logarithmic }: LineOptions) {
  if (logarithmic) {
    const most = Math.max(...places);
    const steps = most > 1e6 ? [1] : [1, 2, 5];
    const values = Array.from({ length: 10 }, (_, power) => steps.map((step) => step * 1000 * 10 ** power)).flat();
    return { values: values.filter((value) => value <= most), tickCount: 100, format: '~s' };
  }
  if (places.length <= 12) return { values: places.toSorted((a, b) => a - b), tickCount: 12, format: ',.12~r' };
  return places.every(Number.isInteger) ? { tickMinStep: 1, format: ',d' } : {};
}

/** A line with its interval band for each series. Series differ in shape as well as in colour. */
export function lines(rows: readonly LinePoint[], axis: Axis, options: LineOptions): Spec {
  const places = [...new Set(rows.map((row) => row.x))];
  const scale = options.logarithmic ? ({ type: 'log' } as const) : { zero: false };
  const x = {
    field: 'x',
    type: 'quantitative',
    scale: { ...scale, nice: false, padding: 12 },
    axis: { title: options.xTitle, grid: false, ...ticksFor(places, options) },
  } as const;
  const y = quantityOf(rows, axis);
  // Vega cannot parse a legend whose domain is listed and holds a name such as "constructor".
  const series = { field: 'series', type: 'nominal', sort: null, title: options.seriesTitle } as const;
  const several = rows.some((row) => row.series !== rows[0].series);
  const color = several && { color: series };
  return layered(rows, 280, [
    rows.some(({ low }) => low !== null) && {
      mark: { type: 'area', opacity: 0.2 },
      encoding: { x, y: y('low'), y2: { field: 'high' }, ...color },
    },
    rows.some(({ reference }) => reference !== undefined) && {
      transform: [{ aggregate: [{ op: 'mean', field: 'reference', as: 'reference' }], groupby: ['x'] }],
      mark: { type: 'line', style: 'reference' },
      encoding: { x, y: y('reference') },
    },
    { mark: 'line', encoding: { x, y: y('value'), ...color } },
    {
      mark: { type: 'point', filled: true, opacity: 1, size: places.length > 40 ? 14 : 50 },
      encoding: { x, y: y('value'), ...color, ...(several && { shape: series }) },
    },
    rows.some(({ exact }) => exact !== undefined) && {
      mark: { type: 'point', style: 'exact' },
      encoding: { x, y: y('exact') },
    },
    { mark: { type: 'circle', size: 500, fill: 'transparent' }, encoding: { x, y: y('value'), tooltip: TOOLTIP } },
  ]);
}
