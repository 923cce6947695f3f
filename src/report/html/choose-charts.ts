import { showsSeats, tablesDiffer } from '../../analysis/compare/seats.js';
import type { Result } from '../../analysis/results.js';
import type { Chart } from '../charts/chart.js';
import { differenceChart } from './difference-chart.js';
import { type Factor, factorsOf } from './factors.js';
import { seatEdgeChart, seatsChart, shareAndLengthChart, worstToBestChart } from './field-charts.js';
import { lengthMeasure, metricMeasures, playersIn, scoreMeasure, shareMeasure } from './measures.js';
import { oneCellCharts } from './one-cell-charts.js';
import { layoutOf, overviewChart } from './overview-charts.js';
import { fieldsOf, lengthsChart, measuresChart, rankingChart } from './ranking-charts.js';
import { roundRobinCharts } from './round-robin-charts.js';
import { solutionCharts } from './solution-charts.js';

/** The most cells for which each kind of detail is drawn. Past them it would only make the page heavy. */
const MOST_CELLS = { seats: 20, metrics: 130, rankings: 1000, lengths: 5000 };
const MOST_FIELDS = 40;

function comparisonCharts(result: Result, factors: readonly Factor[]): Chart[] {
  const { cells } = result;
  const layout = layoutOf(factors);
  const fields = fieldsOf(result);
  const [{ differsIn }] = fields;
  const share = shareMeasure(result);
  const metrics = cells.length <= MOST_CELLS.metrics ? metricMeasures(result) : [];
  const alike = showsSeats(cells);
  const seats = [
    ...(alike && cells.length <= MOST_CELLS.rankings ? seatEdgeChart(result, factors) : []),
    ...(alike && cells.length <= MOST_CELLS.seats && cells.some((cell) => playersIn(cell) > 2)
      ? seatsChart(result, factors)
      : []),
  ];
  // Across tables of several sizes the seats are the answer, and the shares only background.
  const [first, later] = tablesDiffer(cells) ? [seats, []] : [[], seats];
  if (layout === undefined) {
    return [
      ...first,
      ...rankingChart(result, fields),
      ...(result.kind === 'solve' ? [] : differenceChart(result, fields)),
      ...lengthsChart(result, fields),
      ...(cells.length > 30 && cells.length <= MOST_CELLS.lengths ? shareAndLengthChart(result) : []),
      ...later,
      ...measuresChart(result, fields, "Player 1's score", [scoreMeasure]),
      ...measuresChart(result, fields, 'Metrics', metrics),
    ];
  }
  const ranked = differsIn === 'strategy' || !factors.some(({ kind, numeric }) => kind === 'sweep' && numeric);
  const listable = ranked && fields.length <= MOST_FIELDS && cells.length <= MOST_CELLS.rankings;
  return [
    ...first,
    ...overviewChart(result, layout, share.title, [share]),
    ...(listable ? [...rankingChart(result, fields), ...differenceChart(result, fields)] : []),
    ...(differsIn === 'strategy' && fields.length > 1 ? worstToBestChart(result) : []),
    ...later,
    ...(cells.length <= MOST_CELLS.lengths
      ? [
          ...overviewChart(result, layout, 'Length', [lengthMeasure(result)]),
          ...overviewChart(result, layout, "Player 1's score", [scoreMeasure]),
        ]
      : []),
    ...overviewChart(result, layout, 'Metrics', metrics),
  ];
}

/** The charts that suit the shape of the experiment, the most telling first. */
export function chartsFor(result: Result): Chart[] {
  if (result.kind !== 'solve' && result.roundRobins.length > 0) return roundRobinCharts(result);
  const factors = factorsOf(result);
  return [
    ...(result.kind === 'solve' ? solutionCharts(result, factors) : []),
    ...(result.cells.length === 1 ? oneCellCharts(result, result.cells[0]) : comparisonCharts(result, factors)),
  ];
}
