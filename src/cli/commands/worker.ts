import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/words.js';
import { type Bundle, isCodeFile } from '../../experiment/code-host.js';
import { whyNotGame } from '../../experiment/shapes.js';
import { Sources } from '../../experiment/sources.js';
import { Address } from '../../node/cluster/address.js';
import { requirePeers } from '../../node/cluster/peers.js';
import { nodeCode } from '../../node/code/node-code.js';
import { workerCount } from '../../node/host.js';
import { isGameName, openJob } from '../../node/open-job.js';
import type { CommandOptions } from '../../node/options.js';
import type { Invocation } from '../flags.js';
import { INTERRUPTED } from '../present.js';
import { watched } from '../watch.js';

const LINGER_MS = 100;

/** A file is evaluated here, so that a broken one stops the worker now and not a run later. */
async function load(files: readonly string[], options: CommandOptions): Promise<Bundle[]> {
  const sources = new Sources(nodeCode(options.stepTimeout));
  for (const file of files) {
    if (isCodeFile(file)) {
      const id = await sources.addFile(file);
      if (whyNotGame(sources.definition(id)) !== undefined) sources.strategy(id);
    } else if (isGameName(file)) {
      throw new InputError(`--load takes a game, strategy or experiment file; got ${quoted(file)}.`);
    } else for (const bundle of (await openJob(file, {}, options)).sources.bundles) sources.addBundle(bundle);
  }
  return sources.bundles;
}

export default async function worker({ flags }: Invocation): Promise<number> {
  await watched(flags, async (options) => {
    const { queue, workers, stepTimeout, onNotice = () => {}, signal = new AbortController().signal } = options;
    if (queue === undefined) throw new InputError('`sim worker` needs a queue. Pass --queue URL, or set SIM_QUEUE.');
    const address = new Address(queue);
    requirePeers();
    const bundles = await load(flags.load ?? [], options);
    const { serve } = await import('../../node/cluster/serve.js');
    await serve(address, { bundles, threads: workerCount(workers), stepTimeout, notify: onNotice, signal });
  });
  // With the server down, a timer inside BullMQ outlives its closed worker by seconds.
  setTimeout(() => process.exit(), LINGER_MS).unref();
  return INTERRUPTED;
}
