import type { Ending } from '../engine/ending.js';
import type { Seatings } from '../engine/seatings.js';

/** How one game came out. */
export interface GameResult {
  outcome: 'win' | 'draw' | 'loss' | 'unfinished';
  /** Those who won or shared the draw, from 1. */
  players: readonly number[];
  /** By player; empty for a game without scores. */
  scores: readonly number[];
  length: number;
}

export function gameResult(
  ending: Ending | undefined,
  { rotation, seatings, length }: { rotation: number; seatings: Seatings; length: number },
): GameResult {
  if (ending === undefined) return { outcome: 'unfinished', players: [], scores: [], length };
  const { drawn, seats, scores = [] } = ending;
  return {
    outcome: drawn ? 'draw' : seats.length > 0 ? 'win' : 'loss',
    players: seats.map((seat) => seatings.playerIn(seat, rotation) + 1).sort((a, b) => a - b),
    scores: scores.map((_, player) => scores[seatings.seatOf(player, rotation)]),
    length,
  };
}
