import { groupBy } from '../../analysis/compare/groups.js';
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

const MOST_LABELLED = 12;

function ticksFor(places: number[], { logarithmic }: LineOptions) {
  if (logarithmic) {
    const most = Math.max(...places);
    const steps = most > 1e6 ? [1] : [1, 2, 5];
    const values = Array.from({ length: 10 }, (_, power) => steps.map((step) => step * 1000 * 10 ** power)).flat();
    return { values: values.filter((value) => value <= most), tickCount: 100, format: '~s' };
  }
  if (places.length <= MOST_LABELLED)
    return { values: places, tickCount: MOST_LABELLED, labelSeparation: 2, format: ',.12~r' };
  return places.every(Number.isInteger) ? { tickMinStep: 1, format: ',d' } : {};
}

/** A few values, some of them so close on a true scale that their labels would not fit. */
function areCrowded(places: readonly number[]): boolean {
  const span = places[places.length - 1] - places[0];
  return places.length <= MOST_LABELLED && places.some((place, at) => place - places[at - 1] < span / MOST_LABELLED);
}

function acrossOf(places: number[], options: LineOptions) {
  if (!options.logarithmic && areCrowded(places)) {
    const axis = {
      title: `${options.xTitle} (not to scale)`,
      format: ',.12~r',
      labelAngle: 0,
      labelOverlap: 'greedy',
    } as const;
    return { field: 'x', type: 'ordinal', scale: { type: 'point', padding: 0.3 }, axis } as const;
  }
  const scale = options.logarithmic ? ({ type: 'log' } as const) : { zero: false };
  return {
    field: 'x',
    type: 'quantitative',
    scale: { ...scale, nice: false, padding: 12 },
    axis: { title: options.xTitle, grid: false, ...ticksFor(places, options) },
  } as const;
}

/** A line with its interval band for each series. Series differ in shape as well as in colour. */
export function lines(rows: readonly LinePoint[], axis: Axis, options: LineOptions): Spec {
  const places = [...new Set(rows.map((row) => row.x))].sort((a, b) => a - b);
  const x = acrossOf(places, options);
  const y = quantityOf(rows, axis);
  const series = { field: 'series', type: 'nominal', sort: null, title: options.seriesTitle } as const;
  const several = rows.some((row) => row.series !== rows[0].series);
  const color = several && { color: series };
  const hasLonePoint = groupBy(rows, (row) => row.series).some((own) => own.length === 1 && own[0].low !== null);
  return layered(rows, 280, [
    rows.some(({ low }) => low !== null) && {
      mark: { type: 'area', opacity: 0.2 },
      encoding: { x, y: y('low'), y2: { field: 'high' }, ...color },
    },
    // A band through one point has no width.
    hasLonePoint && {
      transform: [
        { joinaggregate: [{ op: 'count', as: 'points' }], groupby: ['series'] },
        { filter: 'datum.points === 1' },
      ],
      mark: { type: 'rule', style: 'interval', strokeWidth: 12, opacity: 0.2 },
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
    rows.some(({ mark }) => mark !== undefined) && {
      transform: [{ filter: 'datum.mark' }],
      mark: { type: 'text', dx: 9, dy: -4, fontSize: 16 },
      encoding: { x, y: y('value'), text: { field: 'mark' } },
    },
    rows.some(({ exact }) => exact !== undefined) && {
      mark: { type: 'point', style: 'exact' },
      encoding: { x, y: y('exact') },
    },
    { mark: { type: 'circle', size: 500, fill: 'transparent' }, encoding: { x, y: y('value'), tooltip: TOOLTIP } },
  ]);
}
