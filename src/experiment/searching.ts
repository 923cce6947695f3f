/** What a plan needs where a player searches: the search's objective, and a number of games that ends in time. */
import { UNDER_WAY } from '../engine/ending.js';
import { InputError } from '../engine/errors.js';
import { Match } from '../engine/match.js';
import { cached } from '../engine/memo.js';
import { SHARE } from '../engine/objective.js';
import { keyOf } from '../engine/plain-data.js';
import { Streams } from '../engine/random/streams.js';
import { withDefaults } from '../engine/rules.js';
import { RuleSet } from '../engine/ruleset.js';
import { grouped, quoted } from '../engine/words.js';
import { Effort } from '../search/effort.js';
import { HORIZON } from '../search/playout.js';
import { searchPlayer } from '../search/searcher.js';
import { isForWinning, playable } from '../search/worth.js';
import { SEARCH_BUDGET, search } from '../strategies/search.js';
import { type Cell, type Plan, type SearchSpec, searches, specsOf } from './experiment.js';
import { objectiveFor } from './objective.js';
import { searchTaskFor } from './players.js';
import type { Sources } from './sources.js';
import { spreadCells } from './spread-cells.js';
import { StrategyReader } from './strategy-specs.js';

/** Trial games, in which every seat searches with a small budget. */
const TRIAL = { cells: 3, games: 6, budget: 16, seconds: 0.1, stepsWithoutChoice: 50_000 };
/** A run that is not given its number of games takes about this long on one core, within these bounds for each cell. */
const USUAL = { seconds: 60, fewest: 30 };

export interface Pace {
  /** Foreseen seconds that a game takes for each seat that searches, and for each playout of its budget. */
  seconds: number;
  /** Decisions with a choice, for each seat in a game. */
  decisions: number;
  /** The part of the playouts that were cut off. */
  unfinished: number;

  hasChance: boolean;
  /** Whole games were played, and nobody ever had more than one action. */
  hasNoChoice: boolean;
  /** The game is played alone, has scores, and was won every time or lost every time. */
  isForegone: boolean;
}

/** Counted, not timed, and on fixed luck, so it is the same for any seed and on any machine. */
function tryPace(spec: SearchSpec, rules: Cell['rules'], game: string, sources: Sources): Pace {
  const effort = new Effort();
  const results = new Set<number | undefined>();
  let [seats, steps, hasFailed] = [0, 0, false];
  try {
    sources.guard.run(() => {
      const ruleSet = new RuleSet(sources.game(game), rules);
      const player = searchPlayer({ ...searchTaskFor(spec, ruleSet, sources), budget: TRIAL.budget }, effort);
      const match = new Match(ruleSet, new Array(ruleSet.play.players).fill(player), new Streams('pace'));
      // A choice may be rare, and games without one cost next to nothing.
      const goesOn = (number: number) =>
        effort.decisions === 0
          ? steps < TRIAL.stepsWithoutChoice
          : number <= TRIAL.games && effort.seconds < TRIAL.seconds;
      for (let number = 1; goesOn(number); number++) {
        seats += ruleSet.play.players;
        match.begin(number, 0);
        while (match.result === UNDER_WAY && match.steps < HORIZON.most && effort.seconds < 20 * TRIAL.seconds)
          match.takeStep();
        steps += match.steps;
        results.add(match.scored && match.players === 1 ? match.result : undefined);
      }
    });
  } catch (error) {
    // The run meets any other fault too, and tells which game to replay.
    if (error instanceof InputError) throw error;
    hasFailed = true;
  }
  const { seconds, playouts, decisions, unfinished } = effort;
  const each = decisions / (seats || 1);
  return {
    seconds: (seconds / (playouts || 1)) * each,
    decisions: each,
    unfinished: unfinished / (playouts || 1),

    hasChance: effort.draws > 0,
    hasNoChoice: decisions === 0 && !hasFailed,
    isForegone: results.size === 1 && !results.has(undefined) && effort.telling === 0,
  };
}

const knownPaces = new WeakMap<Sources, Map<string, Pace>>();

/** The trial is played once, whoever asks and for whatever budget. */
export function paceOf(spec: SearchSpec, { rules }: Pick<Cell, 'rules'>, game: string, sources: Sources): Pace {
  const known = cached(knownPaces, sources, () => new Map());
  return cached(known, keyOf([game, rules, spec.params.version, spec.rollouts, spec.aim, spec.ban]), () =>
    tryPace(spec, rules, game, sources),
  );
}

/** The largest of 1, 2, 3 and 5 times a power of ten that is no more than this. */
export function roundCount(most: number): number {
  const power = 10 ** (String(Math.floor(Math.max(1, most))).length - 1);
  return power * ([5, 3, 2].find((digit) => digit * power <= most) ?? 1);
}

export function paceWarnings({ rollouts, aim = SHARE }: SearchSpec, { unfinished, isForegone }: Pace): string[] {
  const endless =
    `Most games that search plays out with ${quoted(rollouts.label)} have not ended after ${grouped(HORIZON.most)} ` +
    'steps, which leaves it little to go by. Name a strategy that ends them, as in search:rollouts=NAME.';
  const foregone =
    'search plays to win, and in a trial no move of its made a difference to that, so it may play at random. ' +
    'To have it play for the score, add --maximize score.';
  return [...(unfinished > 0.5 ? [endless] : []), ...(isForegone && isForWinning(aim) ? [foregone] : [])];
}

/** The search that every game has, whatever the game's own strategies are called. */
export function searchSpec({ plan, sources }: { plan: Plan; sources: Sources }, budget?: number): SearchSpec {
  const rollouts = new StrategyReader(sources.game(plan.game), sources, new Map()).readRollouts('random');
  const params = { ...withDefaults(search.params, {}), budget: budget ?? SEARCH_BUDGET.usual };
  const label = budget === undefined ? 'search' : `search:budget=${budget}`;
  return { label, name: 'search', params, rollouts, aim: playable(objectiveFor(plan)) };
}

/** `isSized` says that the number of games was given, or is only a ceiling. */
export function withSearchSettled(unaimed: Plan, isSized: boolean, sources: Sources): Plan {
  if (!unaimed.strategies.some(searches)) return unaimed;
  const aim = playable(objectiveFor(unaimed));
  const plan = { ...unaimed, strategies: unaimed.strategies.map((spec) => (searches(spec) ? { ...spec, aim } : spec)) };
  const searchersIn = (cell: Cell) => specsOf(plan, cell).filter(searches);
  const cells = plan.cells.filter((cell) => searchersIn(cell).length > 0);
  const paces = spreadCells(cells, TRIAL.cells).map((cell) => {
    const [spec] = searchersIn(cell);
    return { spec, ...paceOf(spec, cell, plan.game, sources) };
  });
  const budgets = cells.flatMap(searchersIn).reduce((sum, { params }) => sum + params.budget, 0);
  const secondsPerGame = (budgets * paces.reduce((sum, { seconds }) => sum + seconds, 0)) / paces.length;
  const n = Math.min(
    plan.experiment.n,
    Math.max(USUAL.fewest, roundCount(Math.min(1e12, USUAL.seconds / secondsPerGame))),
  );
  const warnings = paces.flatMap(({ spec, ...pace }) => paceWarnings(spec, pace));
  return {
    ...plan,
    experiment: isSized ? plan.experiment : { ...plan.experiment, n },
    warnings: [...new Set([...plan.warnings, ...warnings])],
    forecast: { secondsPerGame, choseGames: !isSized && n < plan.experiment.n },
  };
}
