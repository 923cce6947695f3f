/** Which CSV files a result has, and their columns. They hold no times and no facts of the host. */

import { type CellView, type Figure, figureOf } from '../analysis/cell-view.js';
import type { CellResult, Comparison, ExactCell, SolvedCell } from '../analysis/results.js';
import { metricColumns } from '../engine/metrics.js';
import { printRuleValue, type RuleValue } from '../engine/rules.js';
import type { GameFacts } from '../experiment/experiment.js';
import { gameColumns } from '../sim/counting/rows.js';
import { sortedCounts } from '../stats/intervals.js';
import { type CsvTable, csvText, type Field } from './csv.js';
import type { ResultView } from './view.js';
import { cellLabel, rulesLabel } from './words/labels.js';
import { hasOneMix } from './words/openings.js';

type Columns<Row> = Record<string, (row: Row) => Field>;

function table<Row>(name: string, rows: () => Iterable<Row>, columns: Columns<Row>): CsvTable {
  const readers = Object.values(columns);
  return {
    name: `${name}.csv`,
    columns: Object.keys(columns),
    *rows() {
      for (const row of rows()) yield readers.map((read) => read(row));
    },
  };
}

/** A table with some rows for each cell, which start with the cell's number. */
function perCell<C>(name: string, cells: readonly C[], columns: string[], rowsOf: (cell: C) => Field[][]): CsvTable {
  return {
    name: `${name}.csv`,
    columns: ['cell', ...columns],
    *rows() {
      for (const [index, cell] of cells.entries()) for (const row of rowsOf(cell)) yield [index + 1, ...row];
    },
  };
}

const ruleField = (value: RuleValue | undefined): Field => (typeof value === 'object' ? printRuleValue(value) : value);

/** A figure, followed by its bounds if it is `sampled`. */
const figureColumns = <Row>(name: string, read: (row: Row) => Figure | null, sampled = true): Columns<Row> => ({
  [name]: (row) => read(row)?.value,
  ...(sampled && { [`${name}_low`]: (row) => read(row)?.low, [`${name}_high`]: (row) => read(row)?.high }),
});

/** `outcomes` come before the figures that every kind has, and `more` after them. */
function summary({ game, facts, cells, sampled }: ResultView, outcomes: Columns<CellView>, more: Columns<CellView>) {
  const measure = (column: string, name: string) =>
    figureColumns(column, (cell: CellView) => figureOf(cell, name), sampled);
  const seats = cells.reduce((most, cell) => Math.max(most, cell.players), 0);
  const bySeat = Array.from({ length: seats }, (_, seat) => [
    `seat_${seat + 1}_share`,
    (cell: CellView) => cell.seatShares[seat]?.value,
  ]);
  const columns: Columns<CellView> = {
    game: () => game,
    variant: (cell) => cell.variant,
    strategy: (cell) => cell.strategies[0],
    opponent: (cell) => cell.strategies[1],
    ...outcomes,
    ...measure('share', 'share'),
    ...measure('mean_length', 'length'),
    sd_length: (cell) => cell.length?.sd,
    median_length: (cell) => cell.length?.median,
    p99_length: (cell) => cell.length?.p99,
    ...(sampled && { max_length: (cell: CellView) => cell.length?.max }),
    ...(seats > 1 && Object.fromEntries(bySeat)),
    ...(cells.some((cell) => cell.scores.length > 0) && measure('mean_score', 'score')),
    ...more,
  };
  for (const name of new Set(cells.flatMap((cell) => Object.keys(cell.swept).filter((key) => key.includes('.'))))) {
    columns[name] = (cell) => ruleField(cell.swept[name]);
  }
  for (const name of Object.keys(facts.rules)) {
    columns[name in columns || name === 'cell' ? `rule_${name}` : name] = (cell) => ruleField(cell.rules[name]);
  }
  const readers = Object.values(columns);
  return perCell('summary', cells, Object.keys(columns), (cell) => [readers.map((read) => read(cell))]);
}

const lengthsTable = ({ cells }: ResultView, weight: string): CsvTable =>
  perCell('lengths', cells, ['length', weight], (cell) => sortedCounts(cell.length?.weights ?? {}));

const scoresTable = ({ cells }: ResultView, weight: string): CsvTable | false =>
  cells.some((cell) => cell.scores.length > 0) &&
  perCell('scores', cells, ['player', 'score', weight], (cell) =>
    cell.scores.flatMap(({ weights }, player) => sortedCounts(weights).map((row) => [player + 1, ...row])),
  );

function roundRobinTables({ cells, roundRobins }: ResultView): CsvTable[] {
  if (roundRobins.length === 0) return [];
  const ranks = () =>
    roundRobins.flatMap(({ ranking, matchups }) =>
      ranking.map((row, index) => ({ ...row, rank: index + 1, rules: rulesLabel(cells[matchups[0].cell - 1]) })),
    );
  return [
    table('matchups', () => roundRobins.flatMap(({ matchups }) => matchups), {
      cell: (row) => row.cell,
      strategy: (row) => cells[row.cell - 1].strategies[0],
      opponent: (row) => cells[row.cell - 1].strategies[1],
      share: (row) => cells[row.cell - 1].playerShares[0].value,
      opponent_share: (row) => cells[row.cell - 1].playerShares[1].value,
      p: (row) => row.p,
      p_holm: (row) => row.pHolm,
      verdict: (row) => row.verdict,
    }),
    table('ranking', ranks, {
      rules: (row) => row.rules,
      rank: (row) => row.rank,
      strategy: (row) => row.strategy,
      ...figureColumns('share', (row: { share: Figure }) => row.share),
      beats: (row) => row.beats,
      loses_to: (row) => row.losesTo,
    }),
  ];
}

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
      }),
    ...roundRobinTables(view),
  ].filter((made) => made !== false);
}

export function exactTables(view: ResultView, cells: readonly ExactCell[]): CsvTable[] {
  const chances: Columns<CellView> = {
    win_rate: (cell) => cell.outcomes.win,
    draw_chance: (cell) => cell.outcomes.draw,
    loss_chance: (cell) => cell.outcomes.loss,
    never_ends: (cell) => cell.outcomes.open,
  };
  return [
    summary(view, chances, { tail: ({ number }) => cells[number - 1].tail }),
    lengthsTable(view, 'chance'),
    scoresTable(view, 'chance'),
    ...roundRobinTables(view),
  ].filter((made) => made !== false);
}

export const mixTable = (cells: readonly SolvedCell[]): CsvTable =>
  perCell('mix', cells, ['seat', 'action', 'weight', 'depends_on_position'], (cell) =>
    cell.mix.flatMap((mix, seat) => Object.entries(mix).map((row) => [seat + 1, ...row, !hasOneMix(cell, seat)])),
  );

export function gamesHeader(facts: GameFacts, players: number): string {
  const metrics = Object.entries(facts.metrics).map(([name, { perPlayer }]) => ({ name, perPlayer }));
  const taken = gameColumns([]);
  const names = metricColumns(metrics, players).map(({ name, player }) =>
    player !== null ? `${name}_${player}` : taken.includes(name) ? `metric_${name}` : name,
  );
  return [...csvText({ name: '', columns: gameColumns(names), rows: () => [] })].join('');
}
