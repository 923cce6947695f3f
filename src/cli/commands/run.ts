import { openJob } from '../../api/job.js';
import { runJob } from '../../api/run.js';
import type { Invocation } from '../flags.js';
import { present } from '../present.js';
import { experimentFlags } from '../settings.js';
import { watched } from '../watch.js';

export default async function run(invocation: Invocation): Promise<number> {
  const { operands, flags } = invocation;
  const outcome = await watched(flags, async (options) =>
    runJob(await openJob(operands[0], experimentFlags(flags), options), options),
  );
  return present(invocation, outcome);
}
