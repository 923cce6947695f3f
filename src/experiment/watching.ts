import { InputError } from '../engine/errors.js';
import { grouped } from '../engine/words.js';
import type { Plan } from './experiment.js';
import { objectiveFor } from './objective.js';

/** Each cell keeps figures for every action, which a record of more cells could not hold. */
const MOST_CELLS = 200;

/** Refuses an experiment that asks for figures on the actions, and cannot have them. */
export function checkWatching(plan: Plan): void {
  const { experiment, facts, cells } = plan;
  if (!experiment.actions) return;
  if (cells.every(({ lineup }) => lineup.length === 0))
    throw new InputError(`${facts.title} has no decisions, so --actions has nothing to count. Leave it out.`);
  if (objectiveFor(plan).measure === 'seatEdge') {
    throw new InputError(
      '--actions needs an objective that each game has a value of, and seatEdge compares the seats over many games. ' +
        'Give another, such as --maximize share.',
    );
  }
  if (cells.length > MOST_CELLS) {
    throw new InputError(
      `--actions takes up to ${MOST_CELLS} combinations of rules and strategies, and this experiment has ` +
        `${grouped(cells.length)}. Narrow it to those that you want to look into.`,
    );
  }
}
