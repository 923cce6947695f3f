import { InputError } from '../engine/errors.js';
import type { Game } from '../engine/game.js';
import { requireName } from '../engine/names.js';
import { type Aim, MEASURES, measureOfMetric, type Objective, objectiveIn, SHARE } from '../engine/objective.js';
import type { GameFacts } from './experiment.js';

/** A measure's proper name. */
export function readMeasure(given: string, game: Game): string {
  const metrics = Object.keys(game.metrics ?? {});
  const metric = metrics.find((name) => `metric.${name}` === given);
  if (metric !== undefined) return measureOfMetric(metric);
  return requireName('measure', given, [...MEASURES, ...metrics.map(measureOfMetric)]);
}

export function readAim(given: string | undefined, game: Game, { maximize, minimize }: Aim): string {
  if (maximize !== undefined && minimize !== undefined)
    throw new InputError('There is one objective: give maximize or minimize, and not both.');
  return readMeasure(String(given), game);
}

/** What the game is played for when the experiment does not say. */
export function declaredObjective(game: Game): Objective | undefined {
  const declared = objectiveIn(game.objective);
  return declared && { ...declared, measure: readMeasure(declared.measure, game) };
}

/** The objective of a plan or of a result. */
export const objectiveFor = ({ experiment, facts }: { experiment: Aim; facts: GameFacts }): Objective =>
  objectiveIn(experiment) ?? facts.objective ?? SHARE;
