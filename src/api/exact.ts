import type { ExactCell } from '../sim/results.js';
import type { Job } from './job.js';
import type { Options } from './options.js';
export declare function withSolvedStrategies(job: Job, options: Options): Promise<Job>;
export declare function exactCells(job: Job, options: Options): Promise<{ cells: ExactCell[] }>;
export declare function workOutAgain(
  job: Job,
  record: unknown,
  options: Options,
): Promise<import('./reproduce.js').Mismatch[]>;
