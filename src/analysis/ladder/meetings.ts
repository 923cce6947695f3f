import { isRate, type Objective, signOf } from '../../engine/objective.js';
import { type Plan, type StrategySpec, searches } from '../../experiment/experiment.js';
import { objectiveFor } from '../../experiment/objective.js';
import { goesByWins, isUnopposed } from '../../experiment/plan-skill.js';
import type { Range } from '../../sim/task.js';
import { type Estimate, wilsonAt } from '../../stats/intervals.js';
import { normalP, zFor } from '../../stats/tails.js';
import type { Controls } from '../job.js';
import type { Bout, BoutFigures, Bouts } from './bouts.js';
import type { Meeting } from './results.js';

/** Where nobody searches, games cost next to nothing. */
const MORE_WITHOUT_SEARCH = 20;

export type Pair = [strategy: StrategySpec, against: StrategySpec];

export interface Met extends Meeting {
  /** Unless it goes by wins: the objective of each of the two. */
  objectives?: (Estimate | null)[];
}

function boutsOf(plan: Plan, [strategy, against]: Pair, first: number, games: number): Bout[] {
  const { players } = plan.cells[0];
  const bout = (one: StrategySpec, others: StrategySpec): Bout => {
    const wanted = searches(one) || searches(others) ? games : MORE_WITHOUT_SEARCH * games;
    // Every seat is taken equally often.
    return { strategy: one, others, first, count: players * Math.ceil(wanted / players) };
  };
  if (goesByWins(plan)) return [bout(strategy, against)];
  return [bout(strategy, isUnopposed(plan) ? strategy : against), bout(against, against)];
}

/**
 * How often one game would come out better than the other, with ties as half. That follows from the means for what
 * happens or does not, and other measures are taken to lie on bell curves.
 */
function outdoing(own: BoutFigures, other: BoutFigures, objective: Objective, z: number): Estimate {
  if (own.objective === null || other.objective === null) return { value: 0.5, low: 0, high: 1 };
  const [one, two] = [own.objective, other.objective].map(({ low, high }) => (high - low) / (2 * z));
  const spread = Math.sqrt(one * one * own.games + two * two * other.games);
  const isCurved = !isRate(objective.measure);
  const edge = (lead: number) => (isCurved ? 1 - normalP(lead / spread) : Math.min(1, lead));
  const chance = (lead: number) => (lead === 0 ? 0.5 : 0.5 + (Math.sign(lead) * edge(Math.abs(lead))) / 2);
  const lead = signOf(objective) * (own.objective.value - other.objective.value);
  // The spread is an estimate too, which matters where the lead is large. This is its error, as a part of it.
  const doubt =
    isCurved && spread > 0 ? Math.sqrt((one ** 4 * own.games + two ** 4 * other.games) / 2) / spread ** 2 : 0;
  const reach = z * Math.hypot(one, two, lead * doubt);
  return { value: chance(lead), low: chance(lead - reach), high: chance(lead + reach) };
}

export async function meet(
  bouts: Bouts,
  pairs: readonly Pair[],
  { first, count: games }: Range,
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
    const { value, low, high } = outdoing(own, other, objectiveFor(plan), z);
    return { ...common, share: value, low, high, even: 0.5, objectives: [own.objective, other.objective] };
  });
}
