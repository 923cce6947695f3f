import type { Kind } from '../analysis/results.js';
import type { Experiment } from '../experiment/experiment.js';
import { ask } from '../node/ask.js';
import { openJob } from '../node/open-job.js';
import type { Invocation } from './flags.js';
import { present } from './present.js';
import { experimentFlags } from './settings.js';
import { watched } from './watch.js';

/** Puts a question about the experiment on the command line, with `fixed` laid over it, and prints the result. */
export async function answer(kind: Kind, invocation: Invocation, fixed: Partial<Experiment> = {}): Promise<number> {
  const { operands, flags } = invocation;
  const overrides = { ...experimentFlags(flags), ...fixed };
  const outcome = await watched(flags, async (options) =>
    ask(kind, await openJob(operands[0], overrides, options), options),
  );
  return present(invocation, outcome);
}
