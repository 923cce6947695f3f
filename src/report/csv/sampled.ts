import type { CellView } from '../../analysis/cell-view.js';
import type { CellResult, Comparison } from '../../analysis/results.js';
import { metricColumns } from '../../engine/metrics.js';
import type { GameFacts } from '../../experiment/experiment.js';
import { gameColumns } from '../../sim/counting/rows.js';
import type { ResultView } from '../view.js';
import { cellLabel } from '../words/labels.js';
import { actionTables } from './actions.js';
import type { Columns } from './columns.js';
import { figureColumns, perCell, table } from './columns.js';
import { aimColumns, lengthsTable, scoresTable, summary } from './common.js';
import { roundRobinTables } from './round-robin.js';
import { type CsvTable, csvText } from './text.js';

export function runTables(view: ResultView, cells: readonly CellResult[]): CsvTable[] {
  const { comparisons } = view;
  const labels = comparisons.length > 0 ? cells.map(cellLabel) : [];
  const counts: Columns<CellView> = {
    games: (cell) => cell.games,
    wins: (cell) => cell.outcomes.win,
    losses: (cell) => cell.outcomes.loss,
    draws: (cell) => cell.outcomes.draw,
    unfinished: (cell) => cell.outcomes.open,
    ...figureColumns('win_rate', (cell: CellView) => cells[cell.number - 1].winRate),
  };
  const checks: Columns<CellView> = {
    exact_win_rate: ({ number }) => cells[number - 1].exact?.winRate,
    exact_mean_length: ({ number }) => cells[number - 1].exact?.meanLength,
    exact_flagged: (cell) => cell.flagged,
  };
  const stops: Columns<CellView> = { stopped_by: ({ number }) => cells[number - 1].stoppedBy };
  return [
    summary(view, counts, { ...(cells.some((cell) => cell.exact) && checks), ...stops }),
    lengthsTable(view, 'games'),
    Object.keys(view.facts.metrics).length > 0 &&
      perCell('metrics', cells, ['metric', 'player', 'total', 'mean', 'mean_low', 'mean_high', 'sd'], ({ metrics }) =>
        metrics.map((row) => [row.name, row.player, BigInt(row.sum), row.mean, row.low, row.high, row.sd]),
      ),
    scoresTable(view, 'games'),
    comparisons.length > 0 &&
      table('comparisons', () => comparisons, {
        cell: (row) => row.cell,
        baseline: (row) => row.baseline,
        cell_label: (row) => labels[row.cell - 1],
        baseline_label: (row) => labels[row.baseline - 1],
        kind: (row) => row.kind,
        ...figureColumns('difference', (row: Comparison) => row.difference),
        method: (row) => row.method,
        p: (row) => row.p,
        p_holm: (row) => row.pHolm,
        verdict: (row) => row.verdict,
        ...aimColumns<Comparison>(view),
      }),
    ...roundRobinTables(view),
    ...actionTables(view, cells),
  ].filter((made) => made !== false);
}

export function gamesHeader(facts: GameFacts, players: number): string {
  const metrics = Object.entries(facts.metrics).map(([name, { perPlayer }]) => ({ name, perPlayer }));
  const taken = gameColumns([]);
  const names = metricColumns(metrics, players).map(({ name, player }) =>
    player !== null ? `${name}_${player}` : taken.includes(name) ? `metric_${name}` : name,
  );
  return [...csvText({ name: '', columns: gameColumns(names), rows: () => [] })].join('');
}
