import type { RuleValues } from '../../engine/rules.js';
import type { Range } from '../../sim/task.js';
import type { Estimate } from '../../stats/intervals.js';
import type { SkipReason } from './results.js';

/** Some games under one rule set. An exact gauge needs none, and is asked for 0. */
export interface Request extends Range {
  /** What is laid over the present rules and parameters. */
  varied: RuleValues;
}

export interface Reading {
  /** In the order of the measures. */
  figures: Estimate[];
  games: number;
  unfinished: number;
}

export interface Skip {
  why: SkipReason;
  message: string;
  /** Played before that was known. */
  games: number;
}

export type Outcome = Reading | Skip;

export const isSkip = (outcome: object): outcome is Skip => 'why' in outcome;

/** A rule set that lacks one of the measures is skipped. */
export function readingOf(
  measures: readonly string[],
  figureOf: (measure: string) => Estimate | undefined,
  { games, unfinished }: Omit<Reading, 'figures'>,
): Outcome {
  const found = measures.map(figureOf);
  const figures = found.filter((figure) => figure !== undefined);
  if (figures.length === measures.length) return { figures, games, unfinished };
  return { why: 'unmeasured', message: `The games have no ${measures[found.indexOf(undefined)]}.`, games };
}

/** Hands each request's outcome to `found`, by the request's index. An abort rejects. */
export type Gauge = (requests: readonly Request[], found: (index: number, outcome: Outcome) => void) => Promise<void>;

/**
 * The first game of each part of the work. No budget reaches from one to the next, so no two parts share a game. The
 * answer's figures are those that `sim run` gives for the seed.
 */
export const FIRST_GAME = { answer: 1, effects: 5e10 + 1, search: 1e11 + 1, perLevel: 2e10, perGeneration: 1e4 };
