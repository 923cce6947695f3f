/** The tables of metrics' distributions, and of the course of a game. */
import type { CellResult } from '../../analysis/results.js';
import type { MetricDistribution } from '../../analysis/sampled/details.js';
import { valuesIn } from '../words/details.js';
import { perCell } from './columns.js';
import type { CsvTable, Field } from './text.js';

const binRows = (metric: MetricDistribution): Field[][] =>
  metric.bins.map(([from, won, notWon]) => [
    ...[metric.name, metric.player, ...valuesIn(metric, from)],
    ...[won + notWon, won, notWon],
  ]);

const outcomeRows = ({ name, player, won, notWon }: MetricDistribution): Field[][] =>
  Object.entries({ won, not_won: notWon }).map(([outcome, some]) => [
    ...[name, player, outcome, some?.games ?? 0],
    ...[some?.mean, some?.low, some?.high, some?.sd],
  ]);

const trackRows = ({ course }: CellResult): Field[][] =>
  (course?.tracks ?? []).flatMap(({ name, player, points }) =>
    points.map(({ length, games, wins, mean, low, high, sd, min, max, meanInWins, meanOtherwise }) => [
      ...[name, player, length, games, mean, low, high, sd, min, max],
      ...[wins, meanInWins, meanOtherwise],
    ]),
  );

const lastedRows = ({ course }: CellResult): Field[][] =>
  (course?.lasted ?? []).map(({ length, games, wins, winRate: { value, low, high } }) => [
    ...[length, games, wins, value, low, high],
  ]);

export function detailTables(cells: readonly CellResult[]): CsvTable[] {
  const mean = ['mean', 'mean_low', 'mean_high', 'sd'];
  const ofMetrics = (name: string, columns: string[], rowsOf: typeof binRows) =>
    perCell(name, cells, ['metric', 'player', ...columns], (cell) => cell.distributions?.flatMap(rowsOf) ?? []);
  const distributions = [
    ofMetrics('metric-values', ['from', 'to', 'games', 'won', 'not_won'], binRows),
    ofMetrics('metric-outcomes', ['outcome', 'games', ...mean], outcomeRows),
  ];
  const lasted = ['length', 'games_still_going'];
  const split = ['wins', 'mean_won', 'mean_not_won'];
  const course = [
    perCell('course', cells, ['track', 'player', ...lasted, ...mean, 'min', 'max', ...split], trackRows),
    perCell('course-wins', cells, [...lasted, 'wins', 'win_rate', 'win_rate_low', 'win_rate_high'], lastedRows),
  ];
  return [
    ...(cells.some((cell) => cell.distributions) ? distributions : []),
    ...(cells.some((cell) => cell.course) ? course : []),
  ];
}
