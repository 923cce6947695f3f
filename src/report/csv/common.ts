import type { CellView } from '../../analysis/cell-view.js';
import { figureOf, objectiveOf } from '../../analysis/cell-view.js';
import { SHARE } from '../../engine/objective.js';
import type { RuleValue } from '../../engine/rules.js';
import { printRuleValue } from '../../engine/rules.js';
import { objectiveFor } from '../../experiment/objective.js';
import { sortedCounts } from '../../stats/intervals.js';
import type { ResultView } from '../view.js';
import { opponentsLabel } from '../words/labels.js';
import type { Columns } from './columns.js';
import { figureColumns, perCell } from './columns.js';
import type { CsvTable, Field } from './text.js';

/** The tables that sampled and exact results both have. */

const ruleField = (value: RuleValue | undefined): Field => (typeof value === 'object' ? printRuleValue(value) : value);

/** Columns that name the objective, where one was chosen. */
export function aimColumns<Row>(view: ResultView): Columns<Row> {
  const objective = objectiveFor(view);
  return objective === SHARE ? {} : { objective: () => objective.measure, direction: () => objective.direction };
}

const objectiveColumns = (view: ResultView): Columns<CellView> =>
  objectiveFor(view) === SHARE
    ? {}
    : { ...aimColumns(view), ...figureColumns('objective_value', objectiveOf, view.sampled) };

/** `outcomes` come before the figures that every kind has, and `more` after them. */
export function summary(view: ResultView, outcomes: Columns<CellView>, more: Columns<CellView>) {
  const { game, facts, cells, sampled } = view;
  // These keep their own intervals, whatever the objective is.
  const measure = (column: string, name: string) =>
    figureColumns(column, (cell: CellView) => figureOf({ ...cell, objective: undefined }, name), sampled);
  const seats = cells.reduce((most, cell) => Math.max(most, cell.players), 0);
  const bySeat = Array.from({ length: seats }, (_, seat) => [
    `seat_${seat + 1}_share`,
    (cell: CellView) => cell.seatShares[seat]?.value,
  ]);
  const columns: Columns<CellView> = {
    game: () => game,
    variant: (cell) => cell.variant,
    strategy: (cell) => cell.strategies[0],
    opponent: opponentsLabel,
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
  for (const [name, read] of Object.entries(objectiveColumns(view)))
    columns[name in columns ? `${name}_` : name] = read;
  const readers = Object.values(columns);
  return perCell('summary', cells, Object.keys(columns), (cell) => [readers.map((read) => read(cell))]);
}

export const lengthsTable = ({ cells }: ResultView, weight: string): CsvTable =>
  perCell('lengths', cells, ['length', weight], (cell) => sortedCounts(cell.length?.weights ?? {}));

export const scoresTable = ({ cells }: ResultView, weight: string): CsvTable | false =>
  cells.some((cell) => cell.scores.length > 0) &&
  perCell('scores', cells, ['player', 'score', weight], (cell) =>
    cell.scores.flatMap(({ weights }, player) => sortedCounts(weights).map((row) => [player + 1, ...row])),
  );
