import { signOf } from '../../engine/objective.js';
import { type Plan, type StrategySpec, searches } from '../../experiment/experiment.js';
import { objectiveFor } from '../../experiment/objective.js';
import { isUnopposed } from '../../experiment/plan-skill.js';
import { type Estimate, wilsonAt } from '../../stats/intervals.js';
import { chanceAbove } from '../../stats/outranking.js';
import { zFor } from '../../stats/tails.js';
import type { Controls } from '../job.js';
import type { Bout, Bouts } from './bouts.js';
import type { Meeting } from './results.js';

/** Where nobody searches, games cost next to nothing. */
const MORE_WITHOUT_SEARCH = 20;

export type Pair = [strategy: StrategySpec, against: StrategySpec];

export interface Met extends Meeting {
  /** Without rivals: the objective of each of the two. */
  objectives?: (Estimate | null)[];
}

function boutsOf(plan: Plan, [strategy, against]: Pair, first: number, games: number): Bout[] {
  const { players } = plan.cells[0];
  const bout = (one: StrategySpec, others: StrategySpec): Bout => {
    const wanted = searches(one) || searches(others) ? games : MORE_WITHOUT_SEARCH * games;
    // Every seat is taken equally often.
    return { strategy: one, others, first, count: players * Math.ceil(wanted / players) };
  };
  return isUnopposed(plan) ? [bout(strategy, strategy), bout(against, against)] : [bout(strategy, against)];
}

/** Plays each pair over games from `first` on. */
export async function meet(
  bouts: Bouts,
  pairs: readonly Pair[],
  first: number,
  games: number,
  controls: Controls,
): Promise<Met[]> {
  const { plan } = bouts.job;
  const z = zFor(plan.experiment.confidence);
  const needed = pairs.map((pair) => boutsOf(plan, pair, first, games));
  const figuresOf = await bouts.play(needed.flat(), controls);
  return pairs.map(([strategy, against], at): Met => {
    const [own, other] = needed[at].map(figuresOf);
    const common = { strategy: strategy.label, against: against.label, games: own.games, unfinished: own.unfinished };
    if (other === undefined) {
      const { value, low, high } = wilsonAt(own.share.value, own.share.trials, z);
      return { ...common, share: value, low, high, even: own.allShares / plan.cells[0].players };
    }
    const above = chanceAbove(own.values, other.values);
    const share = signOf(objectiveFor(plan)) > 0 ? above.value : 1 - above.value;
    const { low, high } = wilsonAt(share, above.trials, z);
    return { ...common, share, low, high, even: 0.5, objectives: [own.objective, other.objective] };
  });
}
