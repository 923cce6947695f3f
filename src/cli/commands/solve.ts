import { workOut } from '../../api/exact.js';
import { openJob } from '../../api/job.js';
import { SOLVING } from '../../sim/experiment/experiment.js';
import type { Invocation } from '../flags.js';
import { present } from '../present.js';
import { experimentFlags } from '../settings.js';
import { watched } from '../watch.js';

export default async function solve(invocation: Invocation): Promise<number> {
  const { operands, flags } = invocation;
  const overrides = { ...experimentFlags(flags), ...SOLVING };
  const outcome = await watched(flags, async (options) =>
    workOut('solve', await openJob(operands[0], overrides, options), options),
  );
  return present(invocation, outcome);
}
