import type { PlayedChunk, Range } from './task.js';

/** What a row of games.csv needs to know beside its game. */
export interface RowLayout {
  cell: number;
  /** The most in any cell of the run. */
  players: number;
}

/** Turns a range of one cell's games into a tally. The plain player defines what is right; any other gives the same. */
export interface CellPlayer {
  /** The game under way, which is the one to blame for a fault. */
  readonly currentGame: number;
  /** Plays at least one game, and stops between games once the clock has passed `until`. */
  play(range: Range, until: number, rows?: RowLayout): PlayedChunk;
}
