/** Does a user's code keep to the contract? */
import { GameFault, InputError } from '../engine/errors.js';
import { RuleSet } from '../engine/ruleset.js';
import { plural } from '../engine/words.js';
import { checkCell } from './checking/conformance.js';
import { type Controls, type Job, withPlan } from './job.js';
import { prepareStrategies } from './prepare.js';
import { answer } from './questions.js';

const MOST_CELLS = 24;
const GAMES_AGAINST_EXACT = 20_000;

/** Inspects cells from all over the plan, and returns how many. A fault has the number of its cell. */
export async function checkCells(whole: Job, controls: Controls): Promise<number> {
  const stride = Math.ceil(whole.plan.cells.length / MOST_CELLS);
  const cells = whole.plan.cells.filter((_, index) => index % stride === 0);
  const { plan, sources } = await prepareStrategies(withPlan(whole, { cells }), controls);
  for (const [index, cell] of plan.cells.entries()) {
    try {
      checkCell(plan, cell, sources);
    } catch (error) {
      throw error instanceof GameFault ? Object.assign(error, { cell: index * stride + 1 }) : error;
    }
    controls.signal?.throwIfAborted();
  }
  return cells.length;
}

/** A structure that does not hold gives wrong exact answers, and only a simulation can tell. Says what became of it. */
export async function checkStructure(job: Job, controls: Controls): Promise<string | undefined> {
  const { plan, sources } = job;
  const [cell] = plan.cells;
  if (sources.guard.run(() => new RuleSet(sources.game(plan.game), cell.rules)).play.structure === undefined) return;
  const experiment = { ...plan.experiment, n: GAMES_AGAINST_EXACT, precision: null, roundRobin: false };
  try {
    const { cells } = await answer('run', withPlan(job, { experiment, cells: [cell] }), { ...controls, exact: true });
    controls.signal?.throwIfAborted();
    if (!cells[0].exact?.flagged)
      return `the declared structure agrees with ${plural(GAMES_AGAINST_EXACT, 'simulated game')}`;
  } catch (error) {
    if (error instanceof InputError) return `the declared structure was not tested (${error.message.split('. ')[0]})`;
    throw error;
  }
  throw sources.guard.fault(
    'The exact answer differs from simulated games, so the declared structure does not hold. Remove it.',
  );
}
