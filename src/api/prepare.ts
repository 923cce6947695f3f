import { isSolved } from '../sim/experiment/players.js';
import { strategiesOf } from '../strategies/catalogue.js';
import type { Job } from './job.js';
import type { Options } from './options.js';

/** Has the solver prepare the strategies that need it. The solver loads only if there are any. */
export async function prepareStrategies(job: Job, options: Options): Promise<Job> {
  const catalogue = strategiesOf(job.sources.game(job.plan.game));
  const waiting = job.plan.strategies.some(
    ({ name, prepared }) => prepared === undefined && isSolved(catalogue[name ?? '']),
  );
  if (!waiting) return job;
  const { withSolvedStrategies } = await import('./exact.js');
  return withSolvedStrategies(job, options);
}
