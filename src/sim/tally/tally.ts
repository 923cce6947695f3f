import type { z } from 'zod';
import { actions } from './parts/actions.js';
import { buckets } from './parts/buckets.js';
import { course } from './parts/course.js';
import { distributions } from './parts/distributions.js';
import { lengths } from './parts/lengths.js';
import { metrics } from './parts/metrics.js';
import { objective } from './parts/objective.js';
import { outcomes } from './parts/outcomes.js';
import type { TallyPart } from './parts/part.js';
import { scores } from './parts/scores.js';

/** Scores come first: they can refuse to be added, and must do so before anything else has been. */
const LISTED = [scores, outcomes, buckets, objective, lengths, metrics, distributions, course, actions] as const;

type FieldsOf<Parts> = Parts extends readonly [TallyPart<infer Fields>, ...infer Rest]
  ? Fields & FieldsOf<Rest>
  : unknown;

/** What a set of games came to, in integers only. Tallies add up to the same in any order. */
export type Tally = FieldsOf<typeof LISTED>;

const PARTS = LISTED as readonly unknown[] as readonly TallyPart<Tally>[];

/** The counts of games come first, for whoever reads a record. */
export const emptyTally = (players: number): Tally =>
  Object.assign(outcomes.empty(players), ...PARTS.map((part) => part.empty(players)));

export function addTally(total: Tally, more: Tally): void {
  for (const part of PARTS) part.add(total, more);
}

export const tallyShape = (zod: typeof z): ReturnType<TallyPart<Tally>['schema']> =>
  Object.assign({}, ...PARTS.map((part) => part.schema(zod, zod.int().nonnegative())));

/** What is wrong with a tally of the games from `first` on, if anything that can be told without playing them is. */
export const flawOf = (tally: Tally, players: number, first = 1): string | undefined =>
  PARTS.map((part) => part.flaw?.(tally, players, { first, count: tally.games })).find(Boolean) || undefined;

const EMPTY = emptyTally(0);

/** The tally among the other fields of a cell's result, with only the parts that were kept when that was made. */
export function tallyIn(cell: Tally): Tally {
  const kept = Object.fromEntries(Object.entries(cell).filter(([key]) => Object.hasOwn(EMPTY, key)));
  return Object.assign(kept, ...PARTS.map((part) => part.bare?.(cell)));
}
