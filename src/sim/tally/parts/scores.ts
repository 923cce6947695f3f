import { InputError } from '../../../engine/errors.js';
import { limits } from '../../../engine/limits.js';
import { grouped } from '../../../engine/words.js';
import type { Counts } from '../../../stats/intervals.js';
import { addCounts, NUMBER_KEY, notFor, type TallyPart } from './part.js';

export interface Scores {
  /** By player; empty for a game without scores. */
  scoreCounts: Counts[];
}

const MANY_SCORES = 1000;
/** The sizes of large totals, so that adding a few games to one does not take as long as listing it. */
const scoresKnown = new WeakMap<Counts, number>();

/** How many different scores there are in both, which must be within the limit. */
function distinctScores(known: Counts = {}, more: Counts): number {
  let distinct = scoresKnown.get(known) ?? Object.keys(known).length;
  for (const score in more) if (known[score] === undefined) distinct++;
  if (distinct <= limits.distinctScores) return distinct;
  throw new InputError(`The game has more than ${grouped(limits.distinctScores)} different scores. Round them.`);
}

export const scores: TallyPart<Scores> = {
  empty: () => ({ scoreCounts: [] }),
  add({ scoreCounts }, more) {
    const distinct = more.scoreCounts.map((counts, player) => distinctScores(scoreCounts[player], counts));
    more.scoreCounts.forEach((counts, player) => {
      scoreCounts[player] ??= {};
      addCounts(scoreCounts[player], counts);
      if (distinct[player] > MANY_SCORES) scoresKnown.set(scoreCounts[player], distinct[player]);
    });
  },
  schema: (z, count) => ({ scoreCounts: z.array(z.record(z.string().regex(NUMBER_KEY), count)) }),
  flaw: ({ scoreCounts }, players) => ![0, players].includes(scoreCounts.length) && notFor(players),
};
