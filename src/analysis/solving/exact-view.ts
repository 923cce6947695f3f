import type { Objective } from '../../engine/objective.js';
import { type CellView, figureOf } from '../cell-view.js';
import { exactSeatEdge } from '../compare/seats.js';
import { identity } from '../sampled/cell-result.js';
import type { ExactCell } from './cell-results.js';

export function valuedBy<C extends ExactCell>(objective: Objective, cell: C): C {
  const value = figureOf(exactView(cell, 0), objective.measure)?.value ?? null;
  return { ...cell, objective: { ...objective, value } };
}

export function exactView(cell: ExactCell, index: number): CellView {
  const outcomes = { win: cell.winRate.value, draw: cell.drawChance, loss: cell.lossChance, open: cell.neverEnds };
  return {
    ...identity(cell),
    number: index + 1,
    players: cell.winChances.length,
    games: null,
    outcomes,
    rate: (outcome) => ({ value: outcomes[outcome] }),
    playerShares: cell.playerShares.map((value) => ({ value })),
    seatShares: cell.seatShares.map((value) => ({ value })),
    seatEdge: () => exactSeatEdge(cell),
    length: cell.length && { ...cell.length, value: cell.length.mean, weights: cell.lengthChances },
    scores: cell.scores.map((score) => ({ ...score, value: score.mean, weights: score.chances })),
    metrics: (cell.metrics ?? []).flatMap(({ name, player, mean }) =>
      mean === null ? [] : { name, player, value: mean },
    ),
    margin: typeof cell.margin === 'number' ? { value: cell.margin } : null,
    objective: cell.objective,
  };
}
