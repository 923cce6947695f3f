import type { CellView } from '../cell-view.js';
import { exactSeatEdge } from '../compare/seats.js';
import { identity } from '../sampled/cell-result.js';
import type { ExactCell } from './cell-results.js';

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
    metrics: [],
  };
}
