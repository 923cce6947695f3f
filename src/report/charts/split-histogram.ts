import { layered, quantity, type Spec, TOOLTIP, uprightLine } from './chart.js';

/** The games with a whole number from `first` to `last`, as parts of all. */
export interface SplitBar {
  first: number;
  last: number;
  won: number;
  notWon: number;
  tip: string;
}

export const OUTCOMES = ['Won', 'Not won'];

/** Each bar is all the games with its values, with the wins at its foot. */
export function splitHistogram(
  bars: readonly SplitBar[],
  title: string,
  mean: { value: number; label: string },
  hasLegend: boolean,
): Spec {
  const rows = bars.flatMap(({ first, last, won, notWon, tip }) => {
    const gap = (last - first + 1) * 0.06;
    const bar = { from: first - 0.5 + gap, to: last + 0.5 - gap, tip };
    return [
      { ...bar, outcome: OUTCOMES[0], foot: 0, top: won },
      { ...bar, outcome: OUTCOMES[1], foot: won, top: won + notWon },
    ].filter(({ foot, top }) => top > foot);
  });
  const [from, to] = [bars[0].first - 1, bars[bars.length - 1].last + 1];
  const domain = [from, to];
  const x = {
    field: 'from',
    type: 'quantitative',
    scale: { domain, nice: false, zero: false },
    axis: { title, grid: false, tickMinStep: 1, format: ',d' },
  } as const;
  const color = {
    field: 'outcome',
    type: 'nominal',
    scale: { domain: OUTCOMES },
    title: null,
    // Clear of the mean's label.
    legend: hasLegend ? { offset: 24 } : null,
  } as const;
  const y = quantity('top', { title: 'Games', format: '%' }, true);
  return layered(rows, 220, [
    { mark: 'rect', encoding: { x, x2: { field: 'to' }, y, y2: { field: 'foot' }, color } },
    mean.value > from && mean.value < to && uprightLine(mean, mean.value < (from + to) / 2 ? 'left' : 'right'),
    { mark: { type: 'rect', fill: 'transparent' }, encoding: { x, x2: { field: 'to' }, tooltip: TOOLTIP } },
  ]);
}
