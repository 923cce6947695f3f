/** A result keeps each cell's comparison with the first and with the leader. This adds the others. */
import { type Objective, signOf } from '../../engine/objective.js';
import { holm, pairsAmong } from '../../stats/holm.js';
import type { Comparison, RunResult } from '../results.js';
import { verdictOf } from './comparisons.js';
import { contestsAmong } from './contest.js';

export type PairTest = Omit<Comparison, 'kind'>;

export const pairKey = (a: number, b: number): string => `${Math.min(a, b)} ${Math.max(a, b)}`;

/**
 * The tests of all pairs within each list of cells, beside those of the result, which stay as they are. Holm's
 * correction there already allows for every pair of a group, so all the verdicts hold together.
 */
export function everyPair(result: RunResult, objective: Objective, lists: readonly number[][]): PairTest[] {
  const { cells, comparisons, groups, experiment } = result;
  const known = new Set(comparisons.map(({ cell, baseline }) => pairKey(cell, baseline)));
  const added = lists.flatMap((numbers) => {
    const own = numbers.map((number) => cells[number - 1]);
    const contest = contestsAmong(own, objective.measure, experiment);
    return numbers.flatMap((baseline, against) =>
      numbers.slice(0, against).flatMap((cell, at) => {
        const found = known.has(pairKey(cell, baseline)) ? undefined : contest(at, against);
        return found === undefined ? [] : { cell, baseline, ...found };
      }),
    );
  });
  const family = groups.reduce((pairs, { ranking }) => pairs + pairsAmong(ranking.length), 0);
  const pValues = [...added, ...comparisons].map(({ p }) => p);
  const adjusted = holm(pValues, family);
  const tests = added.map(({ leeway, span, ...contest }, index) => {
    const { value, low, high } = contest.difference;
    const [lead, surely, pHolm] = [signOf(objective) * value, value > 0 ? low : -high, adjusted[index]];
    return {
      ...contest,
      pHolm,
      verdict: verdictOf(lead / span, surely / span, leeway / span, pHolm, experiment.confidence),
    };
  });
  return [...comparisons, ...tests];
}
