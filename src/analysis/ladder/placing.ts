import type { StrategySpec } from '../../experiment/experiment.js';
import type { Met, Pair } from './meetings.js';

type Meet = (pairs: readonly Pair[]) => Promise<Met[]>;

/** By how much each takes more than an even share from all the others, least first. */
async function ranked(specs: readonly StrategySpec[], meet: Meet): Promise<StrategySpec[]> {
  const pairs = specs.flatMap((one) => specs.flatMap((other): Pair[] => (one === other ? [] : [[one, other]])));
  const met = await meet(pairs);
  const edge = (spec: StrategySpec) =>
    met.reduce((sum, { share, even }, at) => sum + (pairs[at][0] === spec ? share - even : 0), 0);
  return specs.toSorted((a, b) => edge(a) - edge(b));
}

/** The `spine` keeps its order. Each entrant climbs it until it meets a rung that it does not beat. */
export async function placed(
  spine: readonly StrategySpec[],
  entrants: readonly StrategySpec[],
  meet: Meet,
): Promise<StrategySpec[]> {
  const ladder: StrategySpec[] = [];
  let climbing = entrants;
  for (const rung of spine) {
    const met = await meet(climbing.map((entrant) => [entrant, rung]));
    const stopped = climbing.filter((_, at) => met[at].share <= met[at].even);
    climbing = climbing.filter((entrant) => !stopped.includes(entrant));
    ladder.push(...(await ranked(stopped, meet)), rung);
  }
  return [...ladder, ...(await ranked(climbing, meet))];
}
