import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { InputError } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { readCount } from '../experiment/amounts.js';
import type { Sources } from '../experiment/sources.js';
import type { Host } from '../sim/host.js';
import type { Backend } from '../sim/task.js';
import type { Highs } from '../solve/optimise/linear-programme.js';
import { Address } from './cluster/address.js';
import { requirePeers } from './cluster/peers.js';
import { nodeCode } from './code/node-code.js';
import type { CommandOptions } from './options.js';

let highs: Promise<Highs> | undefined;

export function workerCount(given: number | string | undefined): number {
  return given === undefined ? availableParallelism() : readCount('workers', given, limits.workers);
}

async function openCluster(queue: string, game: string, sources: Sources, options: CommandOptions): Promise<Backend> {
  const address = new Address(queue);
  if (sources.hasObjects) {
    throw new InputError(
      'A game or strategy given as an object cannot be played on a queue. Give the path of its file.',
    );
  }
  requirePeers();
  const { Coordinator } = await import('./cluster/coordinator.js');
  return Coordinator.open(address, game, sources.bundles, (message) => options.onNotice?.(message), options.signal);
}

export const nodeHost = (options: CommandOptions = {}): Host => ({
  ...nodeCode(options.stepTimeout),
  async openBackend(game, sources) {
    if (options.queue !== undefined) return openCluster(options.queue, game, sources, options);
    const workers = workerCount(options.workers);
    if (sources.hasObjects) return new (await import('../sim/this-thread.js')).ThisThread(sources);
    const { ThreadPool } = await import('./threads/thread-pool.js');
    const data = { bundles: sources.bundles, stepTimeout: options.stepTimeout };
    return new ThreadPool(workers, data, options.workers === undefined);
  },
  loadHighs() {
    highs ??= createRequire(import.meta.url)('highs')() as Promise<Highs>;
    return highs;
  },
});
