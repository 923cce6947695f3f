/** What a result holds of a cell that was worked out exactly. */
import type { MetricMean } from '../../solve/metric-means.js';
import type { CellIdentity, CellObjective } from '../results.js';

import type { Guide } from './guide.js';

export interface ExactSpread {
  mean: number;
  sd: number;
  /** Null where the distribution is too long to list. */
  median: number | null;
  p99: number | null;
}

export interface ExactCell extends CellIdentity {
  winRate: { value: number };
  share: { value: number };
  /** By player. */
  winChances: number[];
  playerShares: number[];
  seatShares: number[];
  drawChance: number;
  /** The game ends, is not drawn, and player 1 does not win. */
  lossChance: number;
  neverEnds: number;
  /** Given that the game ends; null if it never does. */
  length: ExactSpread | null;
  /** The chance of ending at each length. */
  lengthChances: Record<string, number>;
  /** A bound on the chance that was cut off: from `lengthChances`, and from all other figures. */
  tail: number;
  /** By player; empty for a game without scores. */
  scores: (ExactSpread & { chances: Record<string, number> })[];
  states: number;
  /** Older records lack this field, `margin` and `metrics`. */
  objective?: CellObjective;
  /** Player 1's mean score less the best of the others'; null alone, or without scores. */
  margin?: number | null;
  /** By metric, then by player. Where the mean cannot be worked out it is null, and `whyUnknown` says why. */
  metrics?: MetricMean[];
}

interface BestReply {
  against: string;
  reply: string;
  dependsOnPosition?: boolean;
  share: number;
  /** Of the objective, where that is not the share. */
  value?: number;
}

export interface SolvedCell extends ExactCell {
  /** Player 1's share under this play, with an endless game as a draw. */
  value: number;
  /** The most that a solved player could gain by any other play, as a best response found it. */
  exploitability: number;
  /** By seat: the weights of its first move. Empty for a seat that never moves. */
  mix: Record<string, number>[];
  /**
   * By seat: whether its first move depends on what happens before it. If so, `mix` says how often each move comes up,
   * and is not a mix to play. Older records lack this field, `onlyMix` and `useRange`.
   */
  dependsOnPosition?: boolean[];
  /** By seat: whether no other first move, or mix of them, is as good. */
  onlyMix?: boolean[];
  /** By seat: the mean of each of the game's measures over the opening mix. */
  use: Record<string, number>[];
  /** By seat: the least and the most that each mean in `use` can be, over all optimal play. */
  useRange?: Record<string, { least: number; most: number }>[];
  /** How many actions seat 1 has for the opening move. */
  actions: number;
  /** Seat 1's opening actions that another action is never worse than and sometimes better. */
  dominated: { action: string; by: string }[];
  /** Player 1's best reply to each of the game's named strategies. `reply` is its commonest opening move. */
  bestReplies: BestReply[];
  /** How to play. Only the first cells of a result have it, and only where there is a choice. */
  guide?: Guide;
  /** What a designer should notice. */
  notes: string[];
}
