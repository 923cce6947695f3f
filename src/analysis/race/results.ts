/** What a run with `untilBest` adds to its result. Cells count from 1. */
import type { Estimate } from '../../stats/intervals.js';

/**
 * "best": one cell is left. "precision": the others lie within the precision of the leader. "undecided": games that are
 * unfinished, lack the objective or all end alike hide the answer. "n": the games ran out first.
 */
export type Ending = 'best' | 'precision' | 'undecided' | 'n' | 'interrupt';

export interface Standing {
  cell: number;
  /** After how many games it was shown not to be the best, and by which cell. Null if it never was. */
  droppedAt: number | null;
  droppedBy: number | null;
  /** Its objective less the leader's, over the first `games` games of both. Null for the leader, or if unknown. */
  gap: (Estimate & { games: number }) | null;
}

/** Cells that differ in one respect only, and how their race went. */
export interface RaceResult {
  ending: Ending;
  /** The cell that is the best, where one is. */
  best: number | null;
  /** The leader first, then those that were not dropped, then the others from the last one dropped to the first. */
  standings: Standing[];
}
