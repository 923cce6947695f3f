import { InputError } from '../../../engine/errors.js';
import { limits } from '../../../engine/limits.js';
import { grouped } from '../../../engine/words.js';
import type { Counts } from '../../../stats/intervals.js';
import { NUMBER_KEY, notFor, type TallyPart } from './part.js';

export interface Scores {
  /** By player; empty for a game without scores. */
  scoreCounts: Counts[];
}

const MANY_SCORES = 1000;
/** The sizes of large totals, so that adding a few games to one does not take as long as listing it. */
const scoresKnown = new WeakMap<Counts, number>();

/** How many different scores there are in both, which must be within the limit. */
function distinctScores(known: Counts = {}, more: readonly number[]): number {
  let distinct = scoresKnown.get(known) ?? Object.keys(known).length;
  for (const score of more) if (known[score] === undefined) distinct++;
  if (distinct <= limits.distinctScores) return distinct;
  throw new InputError(`The game has more than ${grouped(limits.distinctScores)} different scores. Round them.`);
}

export const scores: TallyPart<Scores> = {
  empty: () => ({ scoreCounts: [] }),
  add({ scoreCounts }, more) {
    // Listing the keys is the costly part, and a number finds its count sooner than its text does.
    const listed = more.scoreCounts.map((counts) => Object.keys(counts).map(Number));
    const distinct = listed.map((scores, player) => distinctScores(scoreCounts[player], scores));
    more.scoreCounts.forEach((counts, player) => {
      scoreCounts[player] ??= {};
      const total = scoreCounts[player];
      for (const score of listed[player]) total[score] = (total[score] ?? 0) + counts[score];
      if (distinct[player] > MANY_SCORES) scoresKnown.set(scoreCounts[player], distinct[player]);
    });
  },
  schema: (z, count) => ({ scoreCounts: z.array(z.record(z.string().regex(NUMBER_KEY), count)) }),
  flaw: ({ scoreCounts }, players) => ![0, players].includes(scoreCounts.length) && notFor(players),
};
