/** Hints for people who play by hand: the solver's where it has any, and otherwise the search's estimates. */
import { InputError } from '../engine/errors.js';
import { nextStep } from '../engine/next-step.js';
import type { Objective } from '../engine/objective.js';
import { searches, specsOf } from '../experiment/experiment.js';
import { objectiveFor } from '../experiment/objective.js';
import { searchTaskFor } from '../experiment/players.js';
import { paceOf, roundCount, searchSpec } from '../experiment/searching.js';
import { Searcher } from '../search/searcher.js';
import { seedOf } from '../search/words.js';
import { playable } from '../search/worth.js';
import { SEARCH_BUDGET } from '../strategies/search.js';
import type { HandMatch } from './by-hand/hand-match.js';
import { type Hint, type Hints, openHints } from './hints.js';
import type { Controls, Job } from './job.js';

/** A hint may take longer than a move in a simulation. */
const HINT = { seconds: 0.3, mostGames: 5000 };

/** The moves, as they are printed, with the chosen one first. */
export interface Estimate {
  moves: { move: string; value?: number; weight?: number }[];
}

export interface Estimates {
  /** Why the solver gives none. */
  refusal: string;
  objective: Objective;
  budget: number;
  rollouts: string;
}

export interface Advice {
  basis: Hints | Estimates;
  /** For a person who is about to move or roll. There may be nothing to say. */
  at(match: HandMatch, seat: number): Promise<Hint | Estimate | undefined>;
}

function estimating({ plan, sources }: Job, refusal: string): Advice {
  const [cell] = plan.cells;
  const objective = playable(objectiveFor(plan));
  const usual = searchSpec({ plan, sources });
  const model = { ...usual, rollouts: specsOf(plan, cell).find(searches)?.rollouts ?? usual.rollouts };
  const { seconds, decisions } = paceOf(model, cell, plan.game, sources);
  const affordable = roundCount(Math.min(HINT.mostGames, seconds > 0 ? (HINT.seconds * decisions) / seconds : 0));
  const spec = { ...model, params: { ...model.params, budget: Math.max(SEARCH_BUDGET.usual, affordable) } };
  const searchers = new WeakMap<HandMatch, Searcher[]>();

  function estimate(match: HandMatch, seat: number): Estimate | undefined {
    const { ruleSet, state, steps, names } = match.narrator;
    if (nextStep(ruleSet, state, names).need?.kind !== 'decision' || ruleSet.actions(state, seat).length < 2) return;
    const own = searchers.get(match) ?? [];
    searchers.set(match, own);
    own[seat] ??= new Searcher(searchTaskFor(spec, ruleSet, sources), seat, { sightings: match.sightings.get(seat) });
    // The seed owes nothing to the game's streams, or to steps that the person did not see.
    const { moves } = own[seat].think(state, seedOf(seat, match.sightings.get(seat)?.list.length ?? steps));
    return { moves: moves.map(({ action, value, weight }) => ({ move: ruleSet.print(action), value, weight })) };
  }
  return {
    basis: { refusal, objective, budget: spec.params.budget, rollouts: spec.rollouts.label },
    at: async (match, seat) => sources.guard.run(() => estimate(match, seat)),
  };
}

/** For the seats in `people`, in the first cell of a job whose strategies are prepared. */
export async function openAdvice(job: Job, people: readonly number[], controls: Controls): Promise<Advice> {
  try {
    const hints = await openHints(job, people, controls);
    return { basis: hints, at: ({ narrator }) => hints.at(structuredClone(narrator.state), narrator.steps) };
  } catch (error) {
    if (!(error instanceof InputError) || job.plan.cells[0].lineup.length === 0) throw error;
    return estimating(job, error.message);
  }
}
