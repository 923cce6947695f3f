import { isSolved } from '../sim/experiment/players.js';
import { strategiesOf } from '../strategies/catalogue.js';
import type { Job } from './job.js';
import type { Options } from './options.js';

export function needsSolver({ plan, sources }: Job): boolean {
  const catalogue = strategiesOf(sources.game(plan.game));
  return plan.strategies.some(({ name, prepared }) => prepared === undefined && isSolved(catalogue[name ?? '']));
}

/** Has the solver prepare the strategies that need it. The solver loads only if there are any. */
export async function prepareStrategies(job: Job, options: Options): Promise<Job> {
  return needsSolver(job) ? (await import('./exact.js')).withSolvedStrategies(job, options) : job;
}
