import { type Axis, layered, quantity, type Reading, type Spec, TOOLTIP } from './chart.js';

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

/** A line with its interval band for each series. Series differ in shape as well as in colour. */
export function lines(rows: readonly LinePoint[], axis: Axis, options: LineOptions): Spec {
  const places = [...new Set(rows.map((row) => row.x))];
  const x = {
    field: 'x',
    type: 'quantitative',
    scale: { ...(options.logarithmic ? { type: 'log' as const } : { zero: false }), nice: false, padding: 12 },
    axis: {
      title: options.xTitle,
      grid: false,
      ...(options.logarithmic
        ? {
            format: '~s',
            labelOverlap: 'greedy' as const,
            labelExpr: "test(/^[125]0*[kMGT]$/, datum.label) ? datum.label : ''",
            tickCount: 100,
          }
        : places.length <= 12
          ? { values: places.sort((a, b) => a - b), tickCount: 12, format: ',.12~r' }
          : places.every(Number.isInteger) && { tickMinStep: 1, format: ',d' }),
    },
  } as const;
  const y = (field: string) => quantity(field, axis);
  const domain = [...new Set(rows.map((row) => row.series))];
  const series = { field: 'series', type: 'nominal', scale: { domain }, title: options.seriesTitle } as const;
  const several = domain.length > 1;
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
