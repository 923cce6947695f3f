import type { Advice, Estimate, Estimates } from '../../analysis/advice.js';
import type { Hint } from '../../analysis/hints.js';
import { isRate } from '../../engine/objective.js';
import { grouped, listed } from '../../engine/words.js';
import { hintsIntroduction, hintText } from './hints.js';
import { aimClause, valueName } from './solved-aim.js';

const MOST_MOVES = { rated: 3, mixed: 5 };

const roughPercent = (part: number): string => `${Math.round(100 * part)}%`;

function estimateText({ moves }: Estimate, name: string, { objective: { measure } }: Estimates): string {
  const mixed = moves.flatMap(({ move, weight = 0 }) => (weight >= 0.005 ? `${move} (${roughPercent(weight)})` : []));
  if (mixed.length > 1) return `Hint: search would draw lots among ${listed(mixed, 'and', MOST_MOVES.mixed)}.`;
  const figure = (value: number) => (isRate(measure) ? roughPercent(value) : String(Number(value.toPrecision(3))));
  const rated = moves
    .slice(0, MOST_MOVES.rated)
    .flatMap(({ move, value }) => (value === undefined ? [] : `${figure(value)} after ${move}`));
  const what = measure === 'share' ? 'share of wins' : valueName(measure);
  const tried = rated.length > 0 ? ` In its games, ${name}'s ${what} was ${listed(rated, 'and')}.` : '';
  return `Hint: search would choose ${moves[0].move}.${tried}`;
}

export function adviceIntroduction({ basis }: Advice): string {
  if (!('refusal' in basis)) return hintsIntroduction(basis);
  const { refusal, objective, budget, rollouts } = basis;
  const finished = rollouts === 'random' ? 'mostly at random' : `as ${rollouts} would`;
  return (
    `${refusal} So hints are estimates: before each, search plays ${grouped(budget)} games out${aimClause(objective)}. ` +
    `It finishes them ${finished}, so its figures compare moves and are no true chances, and it may choose a move ` +
    'with a slightly lower figure that wins sooner or keeps more choices.'
  );
}

export function adviceText({ basis }: Advice, hint: Hint | Estimate, seat: number, name: string): string {
  if (!('moves' in hint)) return hintText(hint, seat, name, basis.objective);
  return estimateText(hint, name, basis as Estimates);
}
