/** The plan of `sim skill`: one rule set, with a cell for each strategy that is to find its place on the ladder. */
import { about, InputError, throwAbout } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { objectiveIn } from '../engine/objective.js';
import { keyOf } from '../engine/plain-data.js';
import { RuleSet } from '../engine/ruleset.js';
import { grouped } from '../engine/words.js';
import { isForWinning, playable } from '../search/worth.js';
import { isSolved, ownUnsolved, strategiesOf } from '../strategies/catalogue.js';
import { SEARCH_BUDGET } from '../strategies/search.js';
import { readCount } from './amounts.js';
import { type Experiment, type Plan, type StrategySpec, searches } from './experiment.js';
import { objectiveFor } from './objective.js';
import { openExperiment, planOpened } from './plan.js';
import { expandRuleSets, variantsOf } from './rule-sets.js';
import { type Pace, paceOf, paceWarnings, roundCount, searchSpec } from './searching.js';
import type { Sources } from './sources.js';

const BUDGETS = [10, 50, SEARCH_BUDGET.usual, 1000, 5000];
/** The fewest games for which the ladder climbs to each of those. */
const WORTHWHILE = [0, 30, 100, 300, 300];
/** Counted seconds on one core, and the games that it settles for. */
const SIZE = { seconds: 100, fewest: 30, most: 5000 };
/** For each player: about how many bouts the top budget sits in, with those below and above it and with random play. */
const SEATS_AT_THE_TOP = { alone: 1.3, wins: 2, objective: 2.5 };

const MOST_ENTRANTS = 20;
/** The solver's work goes by its budget of states, and this keeps it to some tens of seconds. */
export const LADDER_STATES = 1_200_000;

/** The players have no rivals, so each rung plays by itself. */
export const isUnopposed = (game: Pick<Plan, 'facts'> & (Pick<Plan, 'cells'> | { players: number })): boolean =>
  ('cells' in game ? game.cells[0] : game).players === 1 || game.facts.cooperative === true;

/** Rivals who play to win are compared by the games that they take from each other, and all others by the objective. */
export const goesByWins = (plan: Pick<Plan, 'cells' | 'facts' | 'experiment'>): boolean =>
  !isUnopposed(plan) && isForWinning(playable(objectiveFor(plan)));

export const paceIn = (plan: Plan, sources: Sources): Pace =>
  paceOf(searchSpec({ plan, sources }), plan.cells[0], plan.game, sources);

/** The budgets of the search's rungs. */
export const budgetsIn = ({ experiment: { budget } }: Plan): number[] =>
  budget === null ? [] : [...BUDGETS.filter((each) => each < budget), budget];

/** The largest budget, and the games of a bout, where they are not given: as much as there is time for. */
function sizeOf(plan: Plan, asked: Experiment, { seconds }: Pace): { budget: number; n: number } {
  const { alone, wins, objective } = SEATS_AT_THE_TOP;
  const bouts = plan.cells[0].players * (isUnopposed(plan) ? alone : goesByWins(plan) ? wins : objective);
  const gamesFor = (budget: number) => SIZE.seconds / (bouts * budget * seconds);
  const affordable = BUDGETS.findLast((budget, at) => gamesFor(budget) >= WORTHWHILE[at]);
  const { most, least } = SEARCH_BUDGET;
  const budget = about(['budget'], () => readCount('The budget', asked.budget ?? affordable, most, least));
  const n = Math.max(SIZE.fewest, roundCount(Math.min(SIZE.most, gamesFor(budget))));
  return { budget, n: asked.n === undefined ? n : plan.experiment.n };
}

function requireOneSetting(experiment: Experiment): void {
  const { sweep = {}, opponents, seats, ban, roundRobin, precision, untilBest, actions } = experiment;
  const given = {
    ...{ sweep: Object.keys(sweep).length, variants: variantsOf(experiment).length, roundRobin, precision, untilBest },
    ...{ opponents: opponents?.length, seats: seats?.length, ban: ban?.length, actions },
  };
  const key = Object.entries(given).find(([, value]) => value)?.[0];
  if (key === undefined) return;
  const message = `\`sim skill\` takes one set of rules and seats the players itself, so it takes no ${key}. Leave it out.`;
  throwAbout([key], new InputError(message));
}

/** Another name for a strategy takes no second rung. */
function distinct(specs: readonly StrategySpec[]): StrategySpec[] {
  const keys = specs.map(({ label: _label, ...plays }) => keyOf(plays));
  return specs.filter((_, at) => keys.indexOf(keys[at]) === at);
}

export async function planSkill(typed: Experiment, sources: Sources, flags: Partial<Experiment> = {}): Promise<Plan> {
  const opened = await openExperiment(typed, sources, flags);
  const { game, experiment: asked } = opened;
  requireOneSetting(asked);
  const [{ rules }] = expandRuleSets(game, asked, opened.pinned).points;
  const { hasDecisions, play } = sources.guard.run(() => new RuleSet(game, rules));
  if (!hasDecisions) return planOpened(opened, sources);

  const entrants = asked.strategies?.length ? asked.strategies : ownUnsolved(game);
  const planned = (changes: Partial<Experiment>) => {
    const seating = play.players > 1 && { opponents: ['random'], swapSeats: true };
    const experiment = { ...asked, strategies: ['random', ...entrants], ...seating, ...changes };
    // A given number of games keeps the planner from choosing one for a search among the entrants.
    return planOpened({ ...opened, experiment: { ...experiment, n: asked.n ?? limits.gamesPerCell } }, sources);
  };
  let plan = await planned({});
  let pace = paceIn(plan, sources);
  // Where all games are won, or all lost, skill can only show in the score.
  if (pace.isForegone && objectiveIn(asked) === undefined && plan.facts.objective === undefined) {
    plan = await planned({ maximize: 'score', seed: plan.experiment.seed });
    pace = paceIn(plan, sources);
  }
  const catalogue = strategiesOf(game);
  const strategies = distinct(plan.strategies).filter(
    (spec) => searches(spec) || spec.source !== undefined || !isSolved(catalogue[spec.name ?? '']),
  );
  if (strategies.length > MOST_ENTRANTS + 1) {
    throw new InputError(
      `The ladder has room for ${MOST_ENTRANTS} strategies, and these are ${grouped(strategies.length - 1)}. Name fewer with --strategy.`,
    );
  }
  const [cell] = plan.cells;
  const warnings = paceWarnings(searchSpec({ plan, sources }), pace);
  return {
    ...plan,
    experiment: {
      ...plan.experiment,
      strategies: asked.strategies?.length ? strategies.slice(1).map(({ label }) => label) : [],
      opponents: [],
      ...sizeOf(plan, asked, pace),
    },
    strategies,
    cells: strategies.map((_, index) => ({
      ...cell,
      lineup: cell.lineup.map((_, player) => (player === 0 ? index : 0)),
    })),
    warnings: [...new Set([...plan.warnings, ...warnings])],
  };
}
