import type { Kind } from '../../analysis/results.js';
import { overridesFor } from '../../experiment/experiment.js';
import { ask } from '../../node/ask.js';
import { openJob } from '../../node/open-job.js';
import type { Invocation } from '../flags.js';
import { present } from '../present.js';
import { experimentFlags } from '../settings.js';
import { watched } from '../watch.js';

/** Puts the command's question about the experiment on the command line, and prints the result. */
export default async function answer(invocation: Invocation): Promise<number> {
  const { operands, flags } = invocation;
  const kind = invocation.command as Kind;
  const overrides = { ...experimentFlags(flags), ...overridesFor(kind, flags.exact) };
  const outcome = await watched(flags, async (options) =>
    ask(kind, await openJob(operands[0], overrides, options), options),
  );
  return present(invocation, outcome);
}
