import { cached } from '../engine/memo.js';
import { keyOf } from '../engine/plain-data.js';
import type { StrategySpec } from '../experiment/experiment.js';
import { isSolved, strategiesOf } from '../strategies/catalogue.js';
import { type Controls, type Job, withPlan } from './job.js';
import type { Purpose } from './solving/cell-solvers.js';

/** Has the solver prepare the strategies that need it. The solver loads only if there are any. */
export async function prepareStrategies(job: Job, controls: Controls, purpose: Purpose = 'strategies'): Promise<Job> {
  const catalogue = strategiesOf(job.sources.game(job.plan.game));
  const waits = ({ name, prepared }: StrategySpec) => prepared === undefined && isSolved(catalogue[name ?? '']);
  if (!job.plan.strategies.some(waits)) return job;
  const { solveCells } = await import('./solving/solve-cells.js');
  const { found, prepared } = await solveCells(job, controls, purpose, (solvers, cell) => solvers.lineupOf(cell));
  const indices = new Map<string, number>();
  const strategies: StrategySpec[] = [];
  const indexOf = (spec: StrategySpec): number => cached(indices, keyOf(spec), () => strategies.push(spec) - 1);
  const cells = job.plan.cells.map((cell, at) => ({ ...cell, lineup: found[at].map(indexOf) }));
  return withPlan(job, { strategies, prepared, cells });
}
