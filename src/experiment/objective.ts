import { InputError } from '../engine/errors.js';
import type { Game } from '../engine/game.js';
import { findName, foldName, nearestName } from '../engine/names.js';
import {
  type Aim,
  isRate,
  MEASURES,
  measureOfMetric,
  type Objective,
  objectiveIn,
  SHARE,
} from '../engine/objective.js';
import { isObject } from '../engine/plain-data.js';
import { listed, quoted } from '../engine/words.js';
import { readFraction, readProportion } from './amounts.js';
import type { GameFacts } from './experiment.js';

/** What decides which measures a game has. Finding out about scores takes trial games, so it is asked only at need. */
export interface Traits {
  alone: boolean;
  hasScores(): boolean;
}

function whyLacking(measure: string, { alone, hasScores }: Traits): string | false {
  if (alone && (measure === 'margin' || measure === 'seatEdge')) return 'it is played alone';
  return (measure === 'score' || measure === 'margin') && !hasScores() && 'it ends without scores';
}

/** A measure's proper name. One that the game lacks gives way to a metric of that name. */
export function readMeasure(given: string, game: Game, traits: Traits): string {
  const metrics = Object.keys(game.metrics ?? {});
  const builtIn = findName(given, MEASURES);
  const metric = findName(given, metrics) ?? findName(given.replace(/^metric\./, ''), metrics);
  const lack = builtIn !== undefined && whyLacking(builtIn, traits);
  if (builtIn !== undefined && !lack && (metric !== given || builtIn === given)) return builtIn;
  if (metric !== undefined) return measureOfMetric(metric);

  const all = [...MEASURES.filter((name) => !whyLacking(name, traits)), ...metrics.map(measureOfMetric)];
  const nearest = nearestName(given, all);
  const cause = lack
    ? `This game has no ${builtIn}, as ${lack}.`
    : /^(use\.|leastuse$)/.test(foldName(given))
      ? `${quoted(given)} describes optimal play, which \`sim solve\` reports, so it cannot be an objective.`
      : `Unknown measure ${quoted(given)}.${nearest === undefined ? '' : ` Did you mean '${nearest}'?`}`;
  throw new InputError(`${cause} The game's measures are ${listed(all, 'and', 100)}.`);
}

/** The planner checks the name, once it knows the game's rules. */
export function readAim(given: string | undefined, _game: Game, { maximize, minimize }: Aim): string {
  if (maximize !== undefined && minimize !== undefined)
    throw new InputError('There is one objective: give maximize or minimize, and not both.');
  return String(given);
}

/** What the game says that it is played for. */
export function declaredObjective(game: Game, traits: Traits): Objective | undefined {
  const aim: unknown = game.objective;
  if (aim === undefined) return undefined;
  const declared = isObject(aim) && Object.keys(aim).length === 1 ? objectiveIn(aim) : undefined;
  if (declared === undefined) {
    throw new InputError(
      `The game's objective must be { maximize: 'MEASURE' } or { minimize: 'MEASURE' }; got ${quoted(aim)}.`,
    );
  }
  try {
    return { ...declared, measure: readMeasure(declared.measure, game, traits) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(`The objective that the game declares cannot be used. ${error.message}`);
  }
}

/** A precision is in the units of the objective. */
export function readPrecision(given: unknown, { measure }: Objective): number {
  if (isRate(measure)) return readFraction('precision', given, [0, 0.5], '0.001 or 0.1%');
  const amount = String(given).includes('%') ? undefined : readProportion(given);
  if (amount !== undefined && amount > 0 && amount < Infinity) return amount;
  throw new InputError(
    `precision must be an amount above 0 in the units of the objective, ${measure}, such as 0.5; got ${quoted(given)}.`,
  );
}

/** The objective of a plan or of a result. */
export const objectiveFor = ({ experiment, facts }: { experiment: Aim; facts: GameFacts }): Objective =>
  objectiveIn(experiment) ?? facts.objective ?? SHARE;
