import { STREAM_VERSION } from '../engine/random/stream.js';
import type { Plan } from '../experiment/experiment.js';
import type { Runner } from '../sim/runner.js';
import type { Controls, Job } from './job.js';
import type { Mismatch } from './mismatches.js';
import { FORMAT_VERSION, type Result } from './results.js';

/** A result as it was saved, with what only going on from it needs. */
export type Saved<R extends Result = Result> = R & {
  timing: { seconds: number };
  /** By cell, then by number of games. Release 1 kept none. */
  checksums?: Record<string, number>[];
  work?: unknown;
};

/** Takes a CSV row for each game. */
export interface RowSink {
  /** Cells whose earlier rows it lacks, and which have to start again. */
  lost: readonly number[];
  append(cell: number, rows: string): void;
}

/** Work on one question. It knows nothing of files: whoever wants it saved asks for `result` as it goes. */
export interface Inquiry<R extends Result = Result> {
  /** With what the solver has prepared for it. */
  readonly plan: Plan;
  /** Played since it began. */
  readonly games: number;
  readonly checksums?: Saved['checksums'];
  /** Plain data that going on needs and the result does not show. It is kept in the record alone. */
  readonly work?: unknown;
  /** Works until it is done or aborted. What it has finished stays, also after a failure. */
  pursue(controls: Controls, rows?: RowSink): Promise<void>;
  /** The figures so far, without words. `brief` leaves out the costly comparisons. */
  result(brief?: boolean): R;
}

/** What every command that saves a result can do. */
export interface Question<R extends Result = Result> {
  begin(job: Job, runner: Runner, controls: Controls, earlier?: Saved<R>): Promise<Inquiry<R>>;
  /** Works a saved result out again: `inFull`, or enough of it to notice that the game has changed. */
  differences(job: Job, runner: Runner, controls: Controls, saved: Saved<R>, inFull: boolean): Promise<Mismatch[]>;
  /** Draws this version's conclusions from the saved figures. */
  restate(plan: Plan, saved: Saved<R>): R;
}

/** The report puts a result into words: the finding, more warnings and the notes. */
export function commonFields({ experiment, facts, warnings }: Plan) {
  return { format: FORMAT_VERSION, stream: STREAM_VERSION, game: facts.name, facts, experiment, finding: '', warnings };
}
