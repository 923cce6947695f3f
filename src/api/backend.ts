import { availableParallelism } from 'node:os';
import { limits } from '../engine/limits.js';
import { readCount } from '../sim/experiment/amounts.js';
import type { Backend } from '../sim/running/task.js';
import type { Job } from './job.js';
import type { CommandOptions } from './options.js';

export function workerCount(given: number | string | undefined): number {
  return given === undefined ? availableParallelism() : readCount('workers', given, limits.workers);
}

/** Where this job's games will be played. */
export async function openBackend({ sources }: Job, options: CommandOptions): Promise<Backend> {
  const workers = workerCount(options.workers);
  if (sources.hasObjects) {
    const { ThisThread } = await import('../sim/running/this-thread.js');
    return new ThisThread(sources);
  }
  const { ThreadPool } = await import('../sim/running/thread-pool.js');
  return new ThreadPool(workers, sources);
}
