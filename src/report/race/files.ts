import type { Comparison } from '../../analysis/results.js';
import { figureColumns, table } from '../csv/columns.js';
import { aimColumns } from '../csv/common.js';
import type { CsvTable } from '../csv/text.js';
import { cellLabel } from '../words/labels.js';
import type { RacesView } from './view.js';

/** A race compares each pair over its own number of games. */
function withGames({ name, columns, rows }: CsvTable, comparisons: readonly Comparison[]): CsvTable {
  return {
    name,
    columns: [...columns, 'games'],
    rows: () => Array.from(rows(), (row, at) => [...row, comparisons[at].games]),
  };
}

/** A run's tables, and race.csv. */
export function raceTables({ view, races }: RacesView, usual: readonly CsvTable[]): CsvTable[] {
  const rows = () =>
    races.flatMap(({ placed, ending }, at) =>
      placed.map((each) => ({ ...each, race: at + 1, ending, leader: placed[0] })),
    );
  type Row = ReturnType<typeof rows>[number];
  const standings = table('race', rows, {
    race: (row) => row.race,
    ending: (row) => row.ending,
    cell: (row) => row.cell.number,
    cell_label: (row) => cellLabel(row.cell),
    games: (row) => row.games,
    dropped_at: (row) => row.droppedAt,
    dropped_by: (row) => row.droppedBy,
    leader: (row) => row.leader.cell.number,
    ...figureColumns('gap', (row: Row) => row.gap),
    gap_games: (row) => row.gap?.games,
    ...aimColumns<Row>(view),
  });
  return [
    ...usual.map((each) => (each.name === 'comparisons.csv' ? withGames(each, view.comparisons) : each)),
    standings,
  ];
}
