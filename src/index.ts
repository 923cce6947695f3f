/** The public library. Everything here is promised to keep working, so it stays small. */
export { exact, simulate, solve } from './api/library.js';
export type { Options, Progress, SimulateOptions } from './api/options.js';
export * from './authoring.js';
export { InputError, RunError } from './engine/errors.js';
export type { Experiment } from './sim/experiment/experiment.js';
export type {
  CellResult,
  Comparison,
  Estimate,
  ExactCell,
  ExactResult,
  RunResult,
  SolvedCell,
  SolveResult,
} from './sim/results.js';
