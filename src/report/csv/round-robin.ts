import { meetingOf, rankedFigure, type Standings } from '../../analysis/compare/round-robin.js';
import { objectiveFor } from '../../experiment/objective.js';
import type { ResultView } from '../view.js';
import { rulesLabel } from '../words/labels.js';
import { figureColumns, table } from './columns.js';
import { playersTable } from './players.js';
import type { CsvTable } from './text.js';

/** How each player and each strategy did, where player 1 is not the only one of interest. */
export function roundRobinTables(view: ResultView): CsvTable[] {
  const { cells } = view;
  const all: Standings[] = view.roundRobins;
  if (all.length === 0) return playersTable(view);
  const isShare = objectiveFor(view).measure === 'share';
  const meetings = () =>
    all.flatMap(({ matchups }) => matchups.map((each) => ({ ...each, ...meetingOf(each, cells) })));
  const ranks = () =>
    all.flatMap(({ ranking, matchups }) =>
      ranking.map((row, index) => ({ ...row, rank: index + 1, rules: rulesLabel(cells[matchups[0].cell - 1]) })),
    );
  type Rank = ReturnType<typeof ranks>[number];
  return [
    table('matchups', meetings, {
      cell: (row) => row.cell,
      strategy: (row) => row.strategies[0],
      opponent: (row) => row.strategies[1],
      share: (row) => row.shares[0].value,
      opponent_share: (row) => row.shares[1].value,
      p: (row) => row.p,
      p_holm: (row) => row.pHolm,
      verdict: (row) => row.verdict,
      ...(!isShare && {
        objective: (row) => row.objectives[0]?.value,
        opponent_objective: (row) => row.objectives[1]?.value,
      }),
      ...(cells.some(({ players }) => players > 2) && { cells: (row) => row.cells.join(' ') }),
    }),
    table('ranking', ranks, {
      rules: (row) => row.rules,
      rank: (row) => row.rank,
      strategy: (row) => row.strategy,
      ...figureColumns('share', (row: Rank) => row.share),
      beats: (row) => row.beats,
      loses_to: (row) => row.losesTo,
      ...(!isShare && figureColumns<Rank>('objective', rankedFigure)),
    }),
    ...playersTable(view),
  ];
}
