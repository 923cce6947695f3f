import type { CellView } from '../../analysis/cell-view.js';
import type { ExactCell, SolvedCell } from '../../analysis/solving/cell-results.js';
import type { ResultView } from '../view.js';
import { hasOneMix } from '../words/openings.js';
import type { Columns } from './columns.js';
import { perCell } from './columns.js';
import { lengthsTable, scoresTable, summary } from './common.js';
import { roundRobinTables } from './round-robin.js';
import type { CsvTable } from './text.js';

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
    cells.some((cell) => cell.metrics?.length) &&
      perCell('metrics', cells, ['metric', 'player', 'mean', 'why_unknown'], ({ metrics = [] }) =>
        metrics.map(({ name, player, mean, whyUnknown }) => [name, player, mean, whyUnknown]),
      ),
    scoresTable(view, 'chance'),
    ...roundRobinTables(view),
  ].filter((made) => made !== false);
}

export const mixTable = (cells: readonly SolvedCell[]): CsvTable =>
  perCell('mix', cells, ['seat', 'action', 'weight', 'depends_on_position'], (cell) =>
    cell.mix.flatMap((mix, seat) => Object.entries(mix).map((row) => [seat + 1, ...row, !hasOneMix(cell, seat)])),
  );
