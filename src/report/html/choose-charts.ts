import { showsSeats, tablesDiffer } from '../../analysis/compare/seats.js';
import type { Chart } from '../charts/chart.js';
import type { ResultView } from '../view.js';
import { scaleOf } from '../words/scale.js';
import { banChart, differenceChart } from './difference-chart.js';
import { type Factor, factorsOf } from './factors.js';
import { seatEdgeChart, seatsChart, shareAndLengthChart, worstToBestChart } from './field-charts.js';
import { lengthMeasure, metricMeasures, objectiveMeasure, scoreMeasure, winMeasure } from './measures.js';
import { oneCellCharts } from './one-cell-charts.js';
import { layoutOf, overviewChart } from './overview-charts.js';
import { playersChart } from './players-chart.js';
import { fieldsOf, lengthsChart, measuresChart, rankingChart } from './ranking-charts.js';
import { roundRobinCharts } from './round-robin-charts.js';

/** The most cells for which each kind of detail is drawn. Past them it would only make the page heavy. */
const MOST_CELLS = { seats: 20, metrics: 130, rankings: 1000, lengths: 5000 };
const MOST_FIELDS = 40;

function comparisonCharts(view: ResultView, factors: readonly Factor[]): Chart[] {
  const { cells } = view;
  const layout = layoutOf(factors);
  const fields = fieldsOf(view);
  const [{ differsIn }] = fields;
  const objective = objectiveMeasure(view);
  const { measure, ofWins } = scaleOf(view);
  const scores = measure === 'score' ? [] : [scoreMeasure];
  const winsVary =
    cells.some(({ outcomes }) => outcomes.win > 0) && cells.some(({ outcomes }) => outcomes.loss + outcomes.draw > 0);
  const wins = !ofWins && winsVary ? [winMeasure] : [];
  const metrics = cells.length <= MOST_CELLS.metrics ? metricMeasures(view) : [];
  const alike = showsSeats(cells);
  const seats = [
    ...(alike && cells.length <= MOST_CELLS.rankings ? seatEdgeChart(view, factors) : []),
    ...(alike && cells.length <= MOST_CELLS.seats && cells.some((cell) => cell.players > 2)
      ? seatsChart(view, factors)
      : []),
  ];
  // Across tables of several sizes the seats are the answer, and the shares only background.
  const [first, later] = ofWins && tablesDiffer(cells) ? [seats, []] : [[], seats];
  if (layout === undefined) {
    return [
      ...first,
      ...rankingChart(view, fields),
      ...(view.ranked ? differenceChart(view, fields) : []),
      ...measuresChart(view, fields, 'Win rate', wins),
      ...lengthsChart(view, fields),
      ...(measure !== 'length' && cells.length > 30 && cells.length <= MOST_CELLS.lengths
        ? shareAndLengthChart(view)
        : []),
      ...later,
      ...measuresChart(view, fields, "Player 1's score", scores),
      ...measuresChart(view, fields, 'Metrics', metrics),
    ];
  }
  const ranked = differsIn === 'strategy' || !factors.some(({ kind, numeric }) => kind === 'sweep' && numeric);
  const listable = ranked && fields.length <= MOST_FIELDS && cells.length <= MOST_CELLS.rankings;
  return [
    ...first,
    ...overviewChart(view, layout, objective.title, [objective]),
    ...(listable ? [...rankingChart(view, fields), ...differenceChart(view, fields)] : []),
    ...(differsIn === 'strategy' && fields.length > 1 ? worstToBestChart(view) : []),
    ...later,
    ...(cells.length <= MOST_CELLS.lengths
      ? [
          ...overviewChart(view, layout, 'Win rate', wins),
          ...overviewChart(view, layout, 'Length', measure === 'length' ? [] : [lengthMeasure(view)]),
          ...overviewChart(view, layout, "Player 1's score", scores),
        ]
      : []),
    ...overviewChart(view, layout, 'Metrics', metrics),
  ];
}

/** The charts that suit the shape of the experiment, the most telling first. `more` adds to a lone cell's. */
export function chartsFor(view: ResultView, more = (): Chart[] => []): Chart[] {
  if (view.roundRobins.length > 0) return roundRobinCharts(view);
  if (view.cells.length === 1) return [...playersChart(view), ...oneCellCharts(view, more())];
  return [...banChart(view), ...comparisonCharts(view, factorsOf(view)), ...playersChart(view)];
}
