import type { Match } from '../engine/match.js';
import { type Outcome, outcomeOf, playersOf, scoresByPlayer } from '../sim/tally/game-row.js';

/** How one game came out. */
export interface GameResult {
  outcome: Outcome;
  /** Those who won or shared the draw, from 1. */
  players: readonly number[];
  /** By player; empty for a game without scores. */
  scores: readonly number[];
  length: number;
}

export function gameResult(match: Match): GameResult {
  const ending = match.ending();
  const [players, scores] = [playersOf(ending, match), scoresByPlayer(ending, match)];
  return { outcome: outcomeOf(ending), players, scores, length: match.length };
}
