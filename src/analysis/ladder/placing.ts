import { type Plan, type StrategySpec, searches } from '../../experiment/experiment.js';
import { isUnopposed } from '../../experiment/plan-skill.js';
import type { Range } from '../../sim/task.js';
import type { Met, Pair } from './meetings.js';

type Meet = (pairs: readonly Pair[]) => Promise<Met[]>;

const PLACING = { apart: 1e7, part: 1 / 4, fewest: 30 };

/**
 * Rivals find their places in games of their own, so that no figure is flattered by the luck that placed it. Each rung
 * has other games, or one run of luck would carry a strategy past them all, and a quick rung has more.
 */
export function placingGames(plan: Plan, pairs: readonly Pair[]): Range {
  const { n, budget: top } = plan.experiment;
  if (isUnopposed(plan)) return { first: 1, count: n };
  const budget = pairs.map(([, rung]) => rung).find(searches)?.params.budget;
  const more = budget === undefined ? 1 : Math.sqrt((top ?? budget) / budget);
  const count = Math.max(Math.min(n, PLACING.fewest), Math.ceil(n * PLACING.part * more));
  return { first: PLACING.apart * (budget ?? 1) + 1, count };
}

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
