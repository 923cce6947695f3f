import type { Runner } from '../sim/runner.js';
import { type Controls, type Job, withRunner } from './job.js';
import type { Question } from './question.js';
import type { Kind, ResultOf } from './results.js';

const questions: { [K in Kind]: (runner?: Runner) => Promise<Question<ResultOf<K>>> } = {
  async run(runner) {
    // Workers warm up while the statistics load, and a queue that cannot be reached says so before any long solve.
    await runner?.start();
    return (await import('./run.js')).run;
  },
  exact: async () => (await import('./exact.js')).exact,
  solve: async () => (await import('./solve.js')).solve,
  skill: async () => (await import('./skill.js')).skill,
  tune: async () => (await import('./tune.js')).tune,
};

/** Loads a question, and starts the runner if the question will need it. */
export const questionOf = <K extends Kind>(kind: K, runner?: Runner): Promise<Question<ResultOf<K>>> =>
  questions[kind](runner);

/** Answers a question in figures, and saves nothing. An abort gives the partial result. */
export function answer<K extends Kind>(kind: K, job: Job, controls: Controls = {}): Promise<ResultOf<K>> {
  return withRunner(job, async (runner) => {
    const inquiry = await (await questionOf(kind, runner)).begin(job, runner, controls);
    await inquiry.pursue(controls);
    return inquiry.result();
  });
}
