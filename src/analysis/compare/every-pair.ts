/** A result keeps each cell's comparison with the first and with the leader. This adds the others. */
import type { Objective } from '../../engine/objective.js';
import { holm, pairsAmong } from '../../stats/holm.js';
import type { Comparison, RunResult } from '../results.js';
import { verdictOn } from './comparisons.js';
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
        return found === undefined ? [] : { cell, baseline, found };
      }),
    );
  });
  const family = groups.reduce((pairs, { ranking }) => pairs + pairsAmong(ranking.length), 0);
  const pValues = [...added.map(({ found }) => found), ...comparisons].map(({ p }) => p);
  const adjusted = holm(pValues, family);
  const tests = added.map(({ cell, baseline, found }, index) => {
    const [{ difference, method, p }, pHolm] = [found, adjusted[index]];
    return {
      cell,
      baseline,
      difference,
      method,
      p,
      pHolm,
      verdict: verdictOn(found, objective, pHolm, experiment.confidence),
    };
  });
  return [...comparisons, ...tests];
}
