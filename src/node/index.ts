/** The public library. Everything here is promised to keep working, so it stays small. */

export type { SkillResult } from '../analysis/ladder/results.js';
export type { CellResult, Comparison, ExactResult, RunResult, SolveResult } from '../analysis/results.js';
export type { ExactCell, SolvedCell } from '../analysis/solving/cell-results.js';
export type { Candidate, TuneResult } from '../analysis/tuning/results.js';
export { InputError, RunError } from '../engine/errors.js';
export * from '../experiment/authoring.js';
export type { Experiment } from '../experiment/experiment.js';
export { type OddsResult, odds } from '../report/odds/answer.js';
export type { Progress } from '../sim/runner.js';
export type { Estimate } from '../stats/intervals.js';
export { exact, simulate, skill, solve, tune } from './library.js';
export type { Options, SimulateOptions, TuneOptions } from './options.js';
