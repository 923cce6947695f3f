/** Who meets whom in a round robin, and what they can be ranked by. */

import { choose } from '../engine/dice/keeping.js';
import { InputError } from '../engine/errors.js';
import type { Game } from '../engine/game.js';
import { type Aim, metricIn, objectiveIn, SHARE } from '../engine/objective.js';
import { readMeasure } from './objective.js';
import { requireCellCount } from './sweep.js';

/** A game that lacks scores is refused once the plan's objective is settled. */
const AT_A_TABLE = { alone: false, hasScores: () => true };

/** Refuses an objective that does not tell the players of one game apart. */
export function requireOwnMeasure(aim: Aim, game: Game, players: number): void {
  const measure = readMeasure((objectiveIn(aim) ?? objectiveIn(game.objective) ?? SHARE).measure, game, AT_A_TABLE);
  const metric = metricIn(measure);
  if (metric === undefined ? ['draw', 'length', 'seatEdge'].includes(measure) : !game.metrics?.[metric].perPlayer) {
    throw new InputError(
      `A round robin cannot rank by ${measure}, which is the same for everyone at a table. Use --maximize with share, ` +
        'win, score or a metric of each player, or compare whole line-ups with --seats.',
    );
  }
  if (measure === 'margin' && players > 2) {
    throw new InputError(
      'A round robin of three players or more cannot rank by margin, which is kept for player 1 alone. Rank by score.',
    );
  }
}

/**
 * The tables of a round robin: every line-up that has as many different entrants as it can. With more entrants than
 * seats that is every choice of them, and with fewer it is every way to share the seats among them all.
 */
export function roundRobinTables(entrants: number, players: number): number[][] {
  const repeats = entrants < players;
  requireCellCount(repeats ? choose(players - 1, entrants - 1) : choose(entrants, players));
  const from = (first: number, seats: number): number[][] => {
    const later = entrants - first - 1;
    if (repeats ? later < 0 || later >= seats : later < seats - 1) return [];
    if (seats === 1) return [[first]];
    const next = repeats ? [first, first + 1] : Array.from({ length: later }, (_, at) => first + 1 + at);
    return next.flatMap((second) => from(second, seats - 1)).map((rest) => [first, ...rest]);
  };
  return Array.from({ length: repeats ? 1 : entrants }, (_, first) => from(first, players)).flat();
}
