/** Which CSV files a result has, and their columns. They hold no times and no facts of the host. */

import type {
  CellIdentity,
  CellResult,
  ExactCell,
  ExactResult,
  Result,
  RunResult,
  SolveResult,
} from '../analysis/results.js';
import { printRuleValue, type RuleValue } from '../engine/rules.js';
import type { GameFacts } from '../experiment/experiment.js';
import { gameColumns } from '../sim/tally/game-row.js';
import { metricColumns } from '../sim/tally/metric-totals.js';
import { sortedCounts } from '../stats/intervals.js';
import { type CsvTable, csvText, type Field } from './csv.js';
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
function perCell<Cell>(
  name: string,
  cells: readonly Cell[],
  columns: string[],
  rowsOf: (cell: Cell) => Field[][],
): CsvTable {
  return {
    name: `${name}.csv`,
    columns: ['cell', ...columns],
    *rows() {
      for (const [index, cell] of cells.entries()) for (const row of rowsOf(cell)) yield [index + 1, ...row];
    },
  };
}

const ruleField = (value: RuleValue | undefined): Field => (typeof value === 'object' ? printRuleValue(value) : value);

function summary<Cell extends CellIdentity>(
  { game, facts }: Result,
  cells: readonly Cell[],
  figures: Columns<Cell>,
): CsvTable {
  const columns: Columns<Cell> = {
    game: () => game,
    variant: (cell) => cell.variant,
    strategy: (cell) => cell.strategies[0],
    opponent: (cell) => cell.strategies[1],
    ...figures,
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

function bySeat<Cell>(
  seats: number,
  name: (seat: number) => string,
  read: (cell: Cell, seat: number) => Field,
): Columns<Cell> {
  const columns = Array.from({ length: seats }, (_, seat) => [name(seat + 1), (cell: Cell) => read(cell, seat)]);
  return seats > 1 ? Object.fromEntries(columns) : {};
}

function roundRobinTables({ cells, roundRobins }: RunResult | ExactResult): CsvTable[] {
  if (roundRobins.length === 0) return [];
  const shares = (number: number) =>
    cells[number - 1].playerShares.map((share) => (typeof share === 'number' ? share : share.value));
  const ranks = () =>
    roundRobins.flatMap(({ ranking, matchups }) =>
      ranking.map((row, index) => ({ ...row, rank: index + 1, rules: rulesLabel(cells[matchups[0].cell - 1]) })),
    );
  return [
    table('matchups', () => roundRobins.flatMap(({ matchups }) => matchups), {
      cell: (row) => row.cell,
      strategy: (row) => cells[row.cell - 1].strategies[0],
      opponent: (row) => cells[row.cell - 1].strategies[1],
      share: (row) => shares(row.cell)[0],
      opponent_share: (row) => shares(row.cell)[1],
      p: (row) => row.p,
      p_holm: (row) => row.pHolm,
      verdict: (row) => row.verdict,
    }),
    table('ranking', ranks, {
      rules: (row) => row.rules,
      rank: (row) => row.rank,
      strategy: (row) => row.strategy,
      share: (row) => row.share.value,
      share_low: (row) => row.share.low,
      share_high: (row) => row.share.high,
      beats: (row) => row.beats,
      loses_to: (row) => row.losesTo,
    }),
  ];
}

function runSummary(result: RunResult): CsvTable {
  const { cells } = result;
  const seats = cells.reduce((most, cell) => Math.max(most, cell.wins.length), 0);
  return summary<CellResult>(result, cells, {
    games: (cell) => cell.games,
    wins: (cell) => cell.wins[0],
    losses: (cell) => cell.losses,
    draws: (cell) => cell.draws,
    unfinished: (cell) => cell.unfinished,
    win_rate: (cell) => cell.winRate?.value,
    win_rate_low: (cell) => cell.winRate?.low,
    win_rate_high: (cell) => cell.winRate?.high,
    share: (cell) => cell.share?.value,
    share_low: (cell) => cell.share?.low,
    share_high: (cell) => cell.share?.high,
    mean_length: (cell) => cell.length?.mean,
    mean_length_low: (cell) => cell.length?.low,
    mean_length_high: (cell) => cell.length?.high,
    sd_length: (cell) => cell.length?.sd,
    median_length: (cell) => cell.length?.median,
    p99_length: (cell) => cell.length?.p99,
    max_length: (cell) => cell.length?.max,
    ...bySeat<CellResult>(
      seats,
      (seat) => `seat_${seat}_share`,
      (cell, seat) => cell.seatShares[seat]?.value,
    ),
    ...(cells.some((cell) => cell.scores.length > 0) && {
      mean_score: (cell) => cell.scores[0]?.mean,
      mean_score_low: (cell) => cell.scores[0]?.low,
      mean_score_high: (cell) => cell.scores[0]?.high,
    }),
    ...(cells.some((cell) => cell.exact) && {
      exact_win_rate: (cell) => cell.exact?.winRate,
      exact_mean_length: (cell) => cell.exact?.meanLength,
      exact_flagged: (cell) => cell.exact?.flagged,
    }),
    stopped_by: (cell) => cell.stoppedBy,
  });
}

function runTables(result: RunResult): (CsvTable | false)[] {
  const { cells, comparisons } = result;
  const labels = comparisons.length > 0 ? cells.map(cellLabel) : [];
  return [
    runSummary(result),
    perCell('lengths', cells, ['length', 'games'], (cell) => sortedCounts(cell.lengthCounts)),
    Object.keys(result.facts.metrics).length > 0 &&
      perCell('metrics', cells, ['metric', 'player', 'total', 'mean', 'mean_low', 'mean_high', 'sd'], (cell) =>
        cell.metrics.map(({ name, player, sum, mean, low, high, sd }) => [
          name,
          player,
          BigInt(sum),
          mean,
          low,
          high,
          sd,
        ]),
      ),
    cells.some((cell) => cell.scores.length > 0) &&
      perCell('scores', cells, ['player', 'score', 'games'], (cell) =>
        cell.scoreCounts.flatMap((counts, player) => sortedCounts(counts).map((row) => [player + 1, ...row])),
      ),
    comparisons.length > 0 &&
      table('comparisons', () => comparisons, {
        cell: (row) => row.cell,
        baseline: (row) => row.baseline,
        cell_label: (row) => labels[row.cell - 1],
        baseline_label: (row) => labels[row.baseline - 1],
        kind: (row) => row.kind,
        difference: (row) => row.difference.value,
        difference_low: (row) => row.difference.low,
        difference_high: (row) => row.difference.high,
        method: (row) => row.method,
        p: (row) => row.p,
        p_holm: (row) => row.pHolm,
        verdict: (row) => row.verdict,
      }),
    ...roundRobinTables(result),
  ];
}

function exactTables(result: ExactResult | SolveResult): (CsvTable | false)[] {
  const cells: readonly ExactCell[] = result.cells;
  const seats = cells.reduce((most, cell) => Math.max(most, cell.winChances.length), 0);
  return [
    summary<ExactCell>(result, cells, {
      win_rate: (cell) => cell.winRate.value,
      draw_chance: (cell) => cell.drawChance,
      loss_chance: (cell) => cell.lossChance,
      never_ends: (cell) => cell.neverEnds,
      share: (cell) => cell.share.value,
      mean_length: (cell) => cell.length?.mean,
      sd_length: (cell) => cell.length?.sd,
      median_length: (cell) => cell.length?.median,
      p99_length: (cell) => cell.length?.p99,
      ...bySeat<ExactCell>(
        seats,
        (seat) => `seat_${seat}_share`,
        (cell, seat) => cell.seatShares[seat],
      ),
      ...(cells.some((cell) => cell.scores.length > 0) && { mean_score: (cell) => cell.scores[0]?.mean }),
      tail: (cell) => cell.tail,
    }),
    perCell('lengths', cells, ['length', 'chance'], (cell) => sortedCounts(cell.lengthChances)),
    cells.some((cell) => cell.scores.length > 0) &&
      perCell('scores', cells, ['player', 'score', 'chance'], (cell) =>
        cell.scores.flatMap(({ chances }, player) => sortedCounts(chances).map((row) => [player + 1, ...row])),
      ),
    ...(result.kind === 'exact'
      ? roundRobinTables(result)
      : [
          perCell('mix', result.cells, ['seat', 'action', 'weight', 'depends_on_position'], (cell) =>
            cell.mix.flatMap((mix, seat) =>
              Object.entries(mix).map((row) => [seat + 1, ...row, !hasOneMix(cell, seat)]),
            ),
          ),
        ]),
  ];
}

export function csvTables(result: Result): CsvTable[] {
  return (result.kind === 'run' ? runTables(result) : exactTables(result)).filter((made) => made !== false);
}

export function gamesHeader(facts: GameFacts, players: number): string {
  const metrics = Object.entries(facts.metrics).map(([name, { perPlayer }]) => ({ name, perPlayer }));
  const taken = gameColumns([]);
  const names = metricColumns(metrics, players).map(({ name, player }) =>
    player !== null ? `${name}_${player}` : taken.includes(name) ? `metric_${name}` : name,
  );
  return [...csvText({ name: '', columns: gameColumns(names), rows: () => [] })].join('');
}
