import { about } from '../engine/errors.js';
import { objectiveIn } from '../engine/objective.js';
import { finishesOnScores, hasScores, isCooperative } from './endings.js';
import type { Experiment, Plan } from './experiment.js';
import { declaredObjective, objectiveFor, readMeasure, readPrecision, type Traits } from './objective.js';
import type { Sources } from './sources.js';

/** Settles what a plan is played for, and the precision that is asked of that. */
export function withObjectiveSettled(plan: Plan, { precision }: Experiment, sources: Sources): Plan {
  const game = sources.game(plan.game);
  const [experiment, facts] = [{ ...plan.experiment }, { ...plan.facts }];
  let scored: boolean | undefined;
  const traits: Traits = {
    alone: plan.cells.every((cell) => cell.players === 1),
    hasScores() {
      scored ??= hasScores(plan, sources);
      return scored;
    },
  };
  if (traits.alone && sources.hasUserCode && finishesOnScores(plan, sources)) facts.playedForScore = true;
  if (!traits.alone && sources.hasUserCode && isCooperative(plan, sources)) facts.cooperative = true;
  const declared = about(['game'], () => declaredObjective(game, traits));
  if (declared !== undefined) facts.objective = declared;
  else if (facts.playedForScore) facts.objective = { measure: 'score', direction: 'maximize' };

  const asked = objectiveIn(experiment);
  if (asked !== undefined)
    experiment[asked.direction] = about([asked.direction], () => readMeasure(asked.measure, game, traits));
  if (precision !== undefined)
    experiment.precision = about(['precision'], () => readPrecision(precision, objectiveFor({ experiment, facts })));
  return { ...plan, experiment, facts };
}
