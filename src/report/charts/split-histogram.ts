import { layered, quantity, type Spec, TOOLTIP, uprightLine } from './chart.js';

/** The games with a value between two edges, as parts of all. */
export interface SplitBar {
  from: number;
  to: number;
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
  const rows = bars.flatMap(({ from, to, won, notWon, tip }) => {
    const gap = (to - from) * 0.06;
    const bar = { from: from + gap, to: to - gap, tip };
    return [
      { ...bar, outcome: OUTCOMES[0], foot: 0, top: won },
      { ...bar, outcome: OUTCOMES[1], foot: won, top: won + notWon },
    ].filter(({ foot, top }) => top > foot);
  });
  const [from, to] = [bars[0].from - 0.5, bars[bars.length - 1].to + 0.5];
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
