import type { Plan } from '../experiment/experiment.js';
import type { Sources } from '../experiment/sources.js';
import type { Host } from '../sim/host.js';
import { type PlayOptions, Runner } from '../sim/runner.js';

import type { PolicyTable } from './solving/policy-table.js';

/** A checked experiment, its code, and where it runs. */
export interface Job {
  plan: Plan;
  sources: Sources;
  host: Host;
}

/** How work is done and watched. None of it changes a figure. */
export interface Controls extends Omit<PlayOptions, 'onRows'> {
  /** The solver's budget. */
  maxStates?: number;
  /** Put the exact value beside each estimate. */
  exact?: boolean;
  /** Is given each solved cell's decisions, by the cell's index, where the experiment asks for `policy`. */
  onPolicy?(cell: number, table: PolicyTable): void;
}

export const withPlan = <J extends Job>(job: J, changes: Partial<Plan>): J => ({
  ...job,
  plan: { ...job.plan, ...changes },
});

/** Lends `work` a runner for the job's code. Workers start only if it is used. */
export async function withRunner<T>({ host, plan, sources }: Job, work: (runner: Runner) => Promise<T>): Promise<T> {
  const runner = new Runner(() => host.openBackend(plan.game, sources));
  try {
    return await work(runner);
  } finally {
    await runner.close();
  }
}
