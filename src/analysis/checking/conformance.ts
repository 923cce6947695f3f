/** The suite that every game passes, built-in or not. */

import { GameFault } from '../../engine/errors.js';
import { Match } from '../../engine/match.js';
import { Narrator } from '../../engine/narrator.js';
import { handedOver } from '../../engine/rules.js';
import { grouped, plural } from '../../engine/words.js';
import { type Cell, DEFAULT_MAX_STEPS, type Plan, specsOf } from '../../experiment/experiment.js';
import { matchFor } from '../../experiment/players.js';
import type { Sources } from '../../experiment/sources.js';
import { fingerprint } from '../../sim/spot-check.js';
import { Inspector } from './inspector.js';
import { checkOutOfOrder } from './out-of-order.js';

/** An endless game costs the whole cap of steps, and a few are proof enough. */
const MOST_UNFINISHED = 3;
const MOST_TOLD = 10;

export const CHECKS = [
  'no Math.random, throw, process.exit or endless step',
  'the state is plain data, and new for every game',
  'every action is legal, and reads back as it prints',
  'a decision comes first in its step, and strategies change nothing',
  'games end',
  'nothing is kept from one game to the next, or outside the state',
  'notes and narration do not change a game',
];

/** Plays a cell's first games under inspection, and throws a fault for the first breach of the contract. */
export function checkCell(plan: Plan, cell: Cell, sources: Sources): void {
  const { seed, n } = plan.experiment;
  const maxSteps = plan.experiment.maxSteps ?? DEFAULT_MAX_STEPS;
  const { guard } = sources;
  let game: number | undefined;

  const play = (match: Match, number: number) => {
    game = number;
    return fingerprint(match, number, maxSteps, guard);
  };

  try {
    const inspector = matchFor(Inspector, plan, cell, sources);
    const played = [];
    const unfinished: number[] = [];
    for (let number = 1; number <= n && unfinished.length < MOST_UNFINISHED; number++) {
      played.push(play(inspector, number));
      if (inspector.ending() === undefined) unfinished.push(number);
    }
    const kept =
      'This game went differently when it was played again. Something is kept from one game to the next, such as a variable ' +
      'outside the state or a part that start() shares, or the code reads a clock. A strategy that remembers needs eachGame().';
    for (const match of [inspector, matchFor(Match, plan, cell, sources)]) {
      for (let number = played.length; number >= 1; number--) {
        const { course, metrics } = play(match, number);
        if (course !== played[number - 1].course || metrics !== played[number - 1].metrics) throw guard.fault(kept);
      }
    }
    if (unfinished.length > 0) {
      [game] = unfinished;
      throw guard.fault(
        `Games do not end: ${grouped(unfinished.length)} of the first ${grouped(played.length)} reached ${plural(maxSteps, 'step')}. If that is meant, raise --max-steps.`,
      );
    }
    inspector.forgetsNotes = true;
    const narrator = matchFor(Narrator, plan, cell, sources);
    played.forEach(({ course }, index) => {
      if (play(inspector, index + 1).course !== course)
        throw guard.fault(
          'The course of the game depends on its notes, which the solver never sees. Keep that in the state.',
        );
      if (index >= MOST_TOLD) return;
      if (play(narrator, index + 1).course !== course)
        throw guard.fault(
          'The game goes differently when it is told. The text of table.say?.() must not roll or change anything.',
        );
      guard.run(() => narrator.status(0));
    });
    game = undefined;
    guard.run(() => checkOutOfOrder(plan, cell, specsOf(plan, cell), sources));
    const definition = sources.game(plan.game);
    guard.run(() => definition.howToPlay?.(handedOver(definition.rules, cell.rules)));
  } catch (error) {
    throw error instanceof GameFault ? Object.assign(error, { game, seed }) : error;
  }
}
