/** What `sim tune --json` prints and the library's `tune` returns. */
import type { RuleValue, RuleValues } from '../../engine/rules.js';
import type { Estimate } from '../../stats/intervals.js';
import type { Common } from '../results.js';

/** "unsure": the interval reaches across an end of the range. */
export type TargetVerdict = 'met' | 'unsure' | 'missed';

/** A rule set, as games that the search never saw show it. An exact figure is its own interval. */
export interface Candidate {
  /** Every rule. */
  rules: RuleValues;
  /** Every parameter of player 1's strategy, and as `opponent.NAME` those of the others' that are varied. */
  params: RuleValues;
  /** The varied rules and parameters alone, by the names in `vary`. */
  varied: RuleValues;
  /** Those of them that differ from the present ones. */
  changes: string[];
  /** Whether every target's interval lies inside its range. */
  met: boolean;
  verdicts: Record<string, TargetVerdict>;
  measures: Record<string, Estimate>;
  /** By player. */
  strategies: string[];
  /** 0 for exact figures. */
  games: number;
  unfinished: number;
  /** The game's own, about these rules. */
  warnings: string[];
}

/** What one step of one rule, away from the best candidate, adds to each measure. */
export interface Effect {
  rule: string;
  from: RuleValue;
  to: RuleValue;
  measures: Record<string, Estimate>;
}

/** A rule whose best value is the last on one side of those given, where going further may help. */
export interface RangeEnd {
  rule: string;
  end: 'lowest' | 'highest';
  /** The last value, which the best one may only be near. */
  value: RuleValue;
  /** The game allows nothing beyond it. */
  isLimit: boolean;
  /** A step from it made no clear difference. */
  mayNotHelp?: true;
}

export type SkipReason = 'refused' | 'endless' | 'unmeasured' | 'unsolved';

export interface Skipped {
  why: SkipReason;
  count: number;
  /** The first of them, and what was wrong with it. */
  example: RuleValues;
  message: string;
}

/** A rule set as the search saw it. Luck flatters those that it chose, so these figures decide nothing. */
export interface Tried {
  varied: RuleValues;
  games: number;
  measures: Record<string, number>;
}

export interface TuneResult extends Common {
  kind: 'tune';
  seed: string;
  /** All that were played. */
  games: number;
  /** The targets' and the objective's. */
  measures: string[];
  /** Every rule as it is now. */
  rules: RuleValues;
  /** Best first. Empty only while the work is not complete. */
  candidates: Candidate[];
  /** How the present rules do; null if they cannot be played. */
  present: Candidate | null;
  effects: Effect[];
  rangeEnds: RangeEnd[];
  search: {
    /** Of rule sets: how many there are, and how many of them were measured. */
    size: number;
    tried: number;
    skipped: Skipped[];
    /** Whether there was more to look into when the budget ran out. */
    cutShort: boolean;
    /** Only while the work is not complete: the varied values of the rule set that is ahead. */
    leading?: RuleValues;
  };
  tried: Tried[];
  /** The words after `sim` that play the best candidate; null where flags cannot say it. */
  run: string[] | null;
}
