import type { Figure } from '../../analysis/cell-view.js';
import type { ResultView } from '../view.js';
import { rulesLabel } from '../words/labels.js';
import { figureColumns, table } from './columns.js';
import type { CsvTable } from './text.js';

export function roundRobinTables({ cells, roundRobins }: ResultView): CsvTable[] {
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
