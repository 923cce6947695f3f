import type { ResultView } from '../view.js';
import { figureColumns, table } from './columns.js';
import type { CsvTable } from './text.js';

/** The summary is about player 1. Where each seat was given a strategy, the others matter as much. */
export function playersTable({ cells, experiment, sampled }: ResultView): CsvTable[] {
  if (experiment.seats.length === 0 && !(experiment.roundRobin && cells.some(({ players }) => players > 2))) return [];
  const rows = () =>
    cells.flatMap(({ number, strategies, playerShares, scores }) =>
      strategies.map((strategy, at) => ({
        number,
        player: at + 1,
        strategy,
        share: playerShares[at],
        score: scores[at],
      })),
    );
  type Row = ReturnType<typeof rows>[number];
  return [
    table('players', rows, {
      cell: (row) => row.number,
      player: (row) => row.player,
      strategy: (row) => row.strategy,
      ...figureColumns('share', (row: Row) => row.share, sampled),
      ...(cells.some(({ scores }) => scores.length > 0) &&
        figureColumns('mean_score', (row: Row) => row.score, sampled)),
    }),
  ];
}
