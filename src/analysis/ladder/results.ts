import type { RuleValues } from '../../engine/rules.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Common } from '../results.js';

/** How one strategy does against another. Unless that goes by wins, it is the chance that its game beats the other's. */
export interface Meeting {
  strategy: string;
  against: string;
  games: number;
  unfinished: number;
  share: number;
  low: number;
  high: number;
  /** The share of a player who is no better than the others. */
  even: number;
}

/** The lowest has nobody below it, and so has null for all that `Meeting` gives. */
export type Rung = { [Key in Exclude<keyof Meeting, 'strategy'>]: Meeting[Key] | null } & {
  strategy: string;
  /** Only for a search. */
  budget?: number;
  /** Unless it goes by wins: its own objective, against the rung below if it has rivals. */
  objective?: Estimate | null;
};

export interface SkillResult extends Common {
  kind: 'skill';
  seed: string;
  games: number;
  rules: RuleValues;
  players: number;
  /** The solver's budget, which may decide whether `optimal` has a rung. */
  maxStates: number;
  /** Weakest first. Empty where no player ever has a choice. */
  ladder: Rung[];
  /** Each budget of the search against the one before it, and the first against random play. */
  thought: (Meeting & { budget: number })[];
  /** The top rung against random play. */
  overRandom: Meeting | null;
  /** The part of such games that a coin might as well have decided. 1 where there is no choice. */
  luck: Estimate | null;
  /** Whether any dice or cards came up in a trial. */
  hasChance: boolean;
  /** Why `optimal` has no rung. */
  unsolved: string | null;
}
