import { type CellView, figureOf } from '../../analysis/cell-view.js';
import { groupBy } from '../../analysis/compare/groups.js';
import { measureOfMetric } from '../../engine/objective.js';
import { intervalTitle, type ResultView } from '../view.js';
import { meanWithRange } from '../words/figures.js';
import { cellLabel, lineupLabel, playerName, rulesLabel } from '../words/labels.js';
import { type Block, firstRows } from './blocks.js';

/** More columns of intervals than this do not fit a terminal. */
const MOST_COLUMNS = 4;

/** Player 1's, where a metric goes by player. */
function textOf(cell: CellView, name: string): string {
  const figure = figureOf(cell, measureOfMetric(name));
  return figure === null ? '' : meanWithRange(figure);
}

function ofOneCell(cell: CellView, heading: string): Block {
  const { metrics } = cell;
  const players = metrics.some(({ player }) => player !== null)
    ? cell.playerShares.map((_, player) => `>${playerName(cell, player)}`)
    : [];
  const rows = groupBy(metrics, (metric) => metric.name).map(([{ name, player }, ...others]) => {
    const means = [textOf(cell, name), ...others.map(meanWithRange)];
    return [name, ...(player === null ? [...players.map(() => ''), ...means] : [...means, ''])];
  });
  const whole = metrics.some(({ player }) => player === null) ? '>whole game' : '';
  return { headings: [heading, ...players, whole], rows };
}

/** The metrics of a lone cell, or of several where they fit side by side. */
export function metricsTable(view: ResultView): Block {
  const [{ cells }, interval] = [view, intervalTitle(view)];
  const names = [...new Set(cells.flatMap(({ metrics }) => metrics.map(({ name }) => name)))];
  if (names.length === 0) return false;
  const heading = `Mean per game${interval ? ` (${interval})` : ''}`;
  if (cells.length === 1) return ofOneCell(cells[0], heading);
  const shared = cells.some(({ players, metrics }) => players > 1 && metrics.some(({ player }) => player !== null));
  const above = `${heading}${shared ? ', for player 1' : ''}:`;
  const sameLineup = cells.every((cell) => lineupLabel(cell) === lineupLabel(cells[0]));
  const label = sameLineup ? rulesLabel : cellLabel;
  if (names.length <= MOST_COLUMNS) {
    const row = (cell: CellView) => [label(cell), ...names.map((name) => textOf(cell, name))];
    return { ...firstRows(['Setting', ...names.map((name) => `>${name}`)], cells, row, 'metrics.csv'), above };
  }
  const rows = names.map((name) => [name, ...cells.map((cell) => textOf(cell, name))]);
  const headings = ['Metric', ...cells.map((cell) => `>${label(cell)}`)];
  return cells.length <= MOST_COLUMNS && { above, headings, rows };
}
