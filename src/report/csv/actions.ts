import type { CellResult } from '../../analysis/results.js';
import type { ActionFigures } from '../../analysis/sampled/action-figures.js';
import { objectiveFor } from '../../experiment/objective.js';
import type { ResultView } from '../view.js';
import { figureColumns, table } from './columns.js';
import type { CsvTable } from './text.js';

type Row = ActionFigures & { cell: number };

export function actionTables(view: ResultView, cells: readonly CellResult[]): CsvTable[] {
  if (!view.experiment.actions) return [];
  const rows = () => cells.flatMap(({ actions = [] }, index) => actions.map((row) => ({ ...row, cell: index + 1 })));
  return [
    table<Row>('actions', rows, {
      cell: (row) => row.cell,
      action: (row) => row.action,
      offered: (row) => row.offered,
      taken: (row) => row.taken,
      forced: (row) => row.forced,
      ...figureColumns('take_rate', (row: Row) => row.takeRate),
      measure: () => objectiveFor(view).measure,
      ...figureColumns('when_taken', (row: Row) => row.whenTaken),
      ...figureColumns('when_passed', (row: Row) => row.whenPassed),
      ...figureColumns('difference', (row: Row) => row.difference),
      difference_alone_low: (row) => row.differenceAlone?.low,
      difference_alone_high: (row) => row.differenceAlone?.high,
      verdict: (row) => row.verdict,
    }),
  ];
}
