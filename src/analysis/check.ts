/** Does a user's code keep to the contract? */

import { Refusal } from '../compile/refusal.js';
import { GameFault, InputError } from '../engine/errors.js';
import { Match } from '../engine/match.js';
import { RuleSet } from '../engine/ruleset.js';
import { plural } from '../engine/words.js';
import type { Cell, Plan } from '../experiment/experiment.js';
import { matchFor } from '../experiment/players.js';
import { taskSettings } from '../experiment/resolved.js';
import type { Sources } from '../experiment/sources.js';
import { CompiledPlayer } from '../sim/compiled-player.js';
import { Compiler, obstacle } from '../sim/engines.js';
import { PlainPlayer } from '../sim/plain-player.js';
import { checkCell } from './checking/conformance.js';
import { type Controls, type Job, withPlan } from './job.js';
import { prepareStrategies } from './prepare.js';
import { answer } from './questions.js';

const MOST_CELLS = 24;
const GAMES_AGAINST_EXACT = 20_000;

/** Null if the cell compiles. */
function obstacleIn(plan: Plan, cell: Cell, sources: Sources): string | null {
  const match = matchFor(Match, plan, cell, sources);
  const plain = new PlainPlayer(match, taskSettings(plan.experiment).maxSteps);
  const compiled = sources.guard.run(() => new Compiler(sources.host.scopesOf).compile(match, plain, 1));
  if (compiled instanceof CompiledPlayer) return null;
  return compiled instanceof Refusal ? obstacle(compiled, sources) : 'compiled games go differently from plain ones';
}

/**
 * Inspects cells from all over the plan, and returns them, each with what keeps it from being compiled. A fault has the
 * number of its cell.
 */
export async function checkCells(whole: Job, controls: Controls): Promise<{ cell: Cell; obstacle: string | null }[]> {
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
  return plan.cells.map((cell, index) => ({ cell: cells[index], obstacle: obstacleIn(plan, cell, sources) }));
}

/** A structure that does not hold gives wrong exact answers, and only a simulation can tell. Says what became of it. */
export async function checkStructure(job: Job, controls: Controls): Promise<string | undefined> {
  const { plan, sources } = job;
  const [cell] = plan.cells;
  if (sources.guard.run(() => new RuleSet(sources.game(plan.game), cell.rules)).play.structure === undefined) return;
  const experiment = {
    ...plan.experiment,
    n: GAMES_AGAINST_EXACT,
    precision: null,
    roundRobin: false,
    untilBest: false,
  };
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
