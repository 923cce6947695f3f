/** What `--json` prints and the library returns. Players, seats, cells and games count from 1. */

import type { Objective } from '../engine/objective.js';
import type { RuleValues } from '../engine/rules.js';
import type { GameFacts, ResolvedExperiment } from '../experiment/experiment.js';
import type { Checkpoint, StopReason } from '../sim/cell-progress.js';
import type { MetricSums } from '../sim/tally/parts/metrics.js';
import type { Tally } from '../sim/tally/tally.js';
import type { Estimate, Mean, Spread } from '../stats/intervals.js';
import type { SkillResult } from './ladder/results.js';
import type { RaceResult } from './race/results.js';
import type { ActionFigures } from './sampled/action-figures.js';
import type { Course, MetricDistribution } from './sampled/details.js';
import type { ExactCell, SolvedCell } from './solving/cell-results.js';
import type { TuneResult } from './tuning/results.js';

export const FORMAT_VERSION = 1;

export interface CellIdentity {
  rules: RuleValues;
  variant: string | null;
  /** The value of each sweep in this cell, by rule or by `strategy.<parameter>`. */
  swept: RuleValues;
  /** By player; empty for a game with no decisions. */
  strategies: string[];
  /** Set where the other players are player 1's team, and no rivals. */
  team?: boolean;
}

/** What cells are ranked by. `value` is null where no game has the measure. Only a sampled one has bounds. */
export interface CellObjective extends Objective {
  value: number | null;
  low?: number | null;
  high?: number | null;
}

/** Estimates are null only in a cell that an interrupted run never reached. */
export interface CellResult extends CellIdentity, Tally {
  /** Finished games that player 1 did not win and that were not drawn. */
  losses: number;
  stoppedBy: StopReason;
  /** Missing only from a record of release 1. */
  objective?: CellObjective;
  /** Player 1's wins over all games. */
  winRate: Estimate | null;
  /** The same, with a k-way draw as 1/k. */
  share: Estimate | null;
  playerShares: Estimate[];
  seatShares: Estimate[];
  /** Of finished games; null if there are none. */
  length: Spread | null;
  /** The mean is per finished game, and null if there are none. */
  metrics: (MetricSums & Omit<Mean, 'mean'> & { mean: number | null })[];
  /** By player; empty for a game without scores. */
  scores: Spread[];
  distributions?: MetricDistribution[];
  course?: Course;
  checkpoints: Checkpoint[];
  exact?: ExactCheck;
  /** Player 1's, where the experiment asks for them. */
  actions?: ActionFigures[];
}

/** What `sim run --exact` adds to a cell. `errors` are how many standard errors the estimate is off. */
export interface ExactCheck {
  winRate: number;
  share: number;
  meanLength: number | null;
  sdLength: number | null;
  winRateErrors: number | null;
  lengthErrors: number | null;
  flagged: boolean;
  /** The exact value of an objective other than the share, where it can be worked out. */
  objective?: number;
}

/** "undecided": the unfinished games could reverse the difference. */
export type Verdict = 'better' | 'worse' | 'no clear difference' | 'undecided';

/** `difference` is the cell's objective less the baseline's. Where that is minimized, less is "better". */
export interface Comparison {
  cell: number;
  baseline: number;
  /** Whether the baseline is the first cell of the group, the cell is the group's leader, or both. */
  kind: 'baseline' | 'leader' | 'both';
  /** In a race: the games of each that were compared. `cell` was then ahead, and need not be the leader in the end. */
  games?: number;
  difference: Estimate;
  /** Only records of release 1 have "newcombe". */
  method: 'paired' | 'unpaired' | 'newcombe';
  p: number;
  pHolm: number;
  verdict: Verdict;
}

/** Cells that differ in one respect only. */
export interface Group {
  differsIn: 'strategy' | 'rules' | 'opponent' | 'line-up';
  /** The best objective first. */
  ranking: number[];
  /** The cells that the leader, `ranking[0]`, cannot be told from. It is the best only if there are none. */
  tiedWithLeader: number[];
}

export interface Matchup {
  cell: number;
  /** From the side of the cell's player 1. The tests are null for exact results. */
  verdict: Verdict;
  p: number | null;
  pHolm: number | null;
}

/** The round robin under one rule set. */
export interface RoundRobin {
  /** Best first. `share` is the mean over its rivals. */
  ranking: { strategy: string; share: Estimate; beats: number; losesTo: number }[];
  matchups: Matchup[];
  /** Each beats the next, and the last beats the first. */
  cycles: string[][];
}

export interface Common {
  format: number;
  stream: number;
  game: string;
  facts: GameFacts;
  experiment: ResolvedExperiment;
  /** False if the work was interrupted or failed. An exact result then holds only the cells that are finished. */
  complete: boolean;
  /** The answer to the experiment's question, in words. */
  finding: string;
  warnings: string[];
  /** Where the files went, if any were written. It is not part of the record. */
  folder?: string;
}

export interface RunResult extends Common {
  kind: 'run';
  seed: string;

  cells: CellResult[];
  comparisons: Comparison[];
  groups: Group[];
  roundRobins: RoundRobin[];
  /** Only with `untilBest`. */
  races?: RaceResult[];
}

export interface ExactResult extends Common {
  kind: 'exact';
  cells: ExactCell[];
  groups: Group[];
  roundRobins: RoundRobin[];
}

export interface SolveResult extends Common {
  kind: 'solve';
  cells: SolvedCell[];
}

/** One with a figure for each cell of its plan. Any other comes of a question that chooses its own games. */
export type CellsResult = RunResult | ExactResult | SolveResult;

export type Result = CellsResult | TuneResult | SkillResult;
export type Kind = Result['kind'];
export type ResultOf<K extends Kind> = Extract<Result, { kind: K }>;

export const cellsOf = (result: Result): CellsResult['cells'] => ('cells' in result ? result.cells : []);

/** Whether the seed and the other settings of sampling bear on a result of this kind. */
export const isSampled = (kind: Kind): boolean => kind !== 'exact' && kind !== 'solve';

/** By cell, or all at once for a result without cells; none for one that plays no games. */
export function gamesOf(result: Result): number[] {
  if (result.kind === 'run') return result.cells.map(({ games }) => games);
  return 'games' in result ? [Number(result.games)] : [];
}
