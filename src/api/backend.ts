import { availableParallelism } from 'node:os';
import { InputError } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { Address } from '../sim/cluster/address.js';
import { requirePeers } from '../sim/cluster/peers.js';
import { readCount } from '../sim/experiment/amounts.js';
import type { Backend } from '../sim/running/task.js';
import type { Job } from './job.js';
import type { CommandOptions } from './options.js';

export function workerCount(given: number | string | undefined): number {
  return given === undefined ? availableParallelism() : readCount('workers', given, limits.workers);
}

async function openCluster({ plan, sources }: Job, queue: string, options: CommandOptions): Promise<Backend> {
  const address = new Address(queue);
  if (sources.hasObjects) {
    throw new InputError(
      'A game or strategy given as an object cannot be played on a queue. Give the path of its file.',
    );
  }
  requirePeers();
  const { Coordinator } = await import('../sim/cluster/coordinator.js');
  return Coordinator.open(address, plan, sources.bundles, (message) => options.onNotice?.(message), options.signal);
}

/** Fails at once if the queue cannot be reached, which a long solve before the games would otherwise put off. */
export async function requireQueue({ queue, signal }: CommandOptions): Promise<void> {
  if (queue === undefined) return;
  const address = new Address(queue);
  requirePeers();
  const { Link } = await import('../sim/cluster/link.js');
  await (await Link.open(address, () => {}, signal)).close();
}

/** Where this job's games will be played. */
export async function openBackend(job: Job, options: CommandOptions): Promise<Backend> {
  if (options.queue !== undefined) return openCluster(job, options.queue, options);
  const { sources } = job;
  const workers = workerCount(options.workers);
  if (sources.hasObjects) {
    const { ThisThread } = await import('../sim/running/this-thread.js');
    return new ThisThread(sources);
  }
  const { ThreadPool } = await import('../sim/running/thread-pool.js');
  return new ThreadPool(workers, sources);
}
