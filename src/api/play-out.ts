import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { RunError } from '../engine/errors.js';
import type { Effort } from '../report/terminal/summary.js';
import { RECORD_FILE } from '../sim/record/record.js';
import type { CellResult, ExactCell, RunResult } from '../sim/results.js';
import type { CellProgress } from '../sim/running/cell-progress.js';
import { playCells, UnrepeatableRun } from '../sim/running/scheduler.js';
import type { Backend } from '../sim/running/task.js';
import { cellResult, identityOf } from '../sim/stats/cell-result.js';
import { checkAgainst, type ExactFigures } from '../sim/stats/exact-check.js';
import { runResult } from '../sim/stats/run-result.js';
import type { Job } from './job.js';
import type { CommandOptions } from './options.js';
import type { Recorder } from './recorder.js';
import { SavePace } from './save-pace.js';

const REPORT_EVERY_MS = 100;
/** Past this many cells, an interrupted run writes only its record, so that Ctrl-C stays prompt. */
const MOST_CELLS_REPORTED_ON_INTERRUPT = 1000;

export interface Outcome<R = RunResult> {
  result: R;
  effort: Effort;
}

export const gamesIn = (cells: readonly CellProgress[]): number =>
  cells.reduce((sum, cell) => sum + cell.tally.games, 0);

/** Plays the cells, telling `onProgress` how it goes and calling `tick` as often. A failure in either ends the play. */
export async function playWithProgress(
  { plan }: Job,
  cells: readonly CellProgress[],
  backend: Backend,
  options: CommandOptions & { onRows?(cell: number, rows: string): void; tick?(): void },
): Promise<void> {
  const stop = new AbortController();
  const abort = () => stop.abort();
  let failure: { error: unknown } | undefined;
  const report = () => {
    const total = cells.reduce((sum, cell) => sum + cell.expectedGames, 0);
    options.onProgress?.({ stage: 'playing', done: gamesIn(cells), total, workers: backend.workers });
  };
  const timer = setInterval(() => {
    try {
      report();
      options.tick?.();
    } catch (error) {
      failure = { error };
      abort();
    }
  }, REPORT_EVERY_MS);
  options.signal?.addEventListener('abort', abort);
  if (options.signal?.aborted) abort();
  try {
    await playCells(plan, cells, backend, {
      signal: stop.signal,
      onRows: options.onRows,
      taskGames: options.taskGames,
    });
    if (failure !== undefined) throw failure.error;
    report();
  } finally {
    clearInterval(timer);
    options.signal?.removeEventListener('abort', abort);
  }
}

/** The cells' results, worked out again only for those that have changed. */
function resultsOf(
  { plan }: Job,
  cells: readonly CellProgress[],
  exact?: readonly (ExactFigures | undefined)[],
): () => CellResult[] {
  const known: CellResult[] = [];
  return () =>
    cells.map((cell, index) => {
      if (known[index]?.games === cell.tally.games) return known[index];
      known[index] = cellResult(identityOf(plan, plan.cells[index]), cell, plan.experiment.confidence);
      const figures = exact?.[index];
      if (figures !== undefined) known[index].exact = checkAgainst(known[index], figures);
      return known[index];
    });
}

export const exactFigures = ({ winRate, share, length }: ExactCell): ExactFigures => ({
  winRate: winRate.value,
  share: share.value,
  meanLength: length?.mean ?? null,
  sdLength: length?.sd ?? null,
});

/** Plays the cells to their end, saving as it goes if there is a recorder. An abort gives the partial result. */
export async function playOut(
  job: Job,
  cells: readonly CellProgress[],
  backend: Backend,
  recorder: Recorder | undefined,
  options: CommandOptions,
  exact?: readonly (ExactFigures | undefined)[],
): Promise<Outcome> {
  const results = resultsOf(job, cells, exact);
  const before = { games: gamesIn(cells), seconds: recorder?.provenance.timing.seconds ?? 0 };
  const started = performance.now();
  const seconds = () => (performance.now() - started) / 1000;

  const noteTime = () =>
    Object.assign(recorder?.provenance.timing ?? {}, { seconds: before.seconds + seconds(), workers: backend.workers });
  if (recorder !== undefined) recorder.provenance.checksums = cells.map((cell) => cell.checksums);
  const save = () => {
    noteTime();
    recorder?.saveProgress(results());
  };
  const log = recorder?.log;
  try {
    const pace = new SavePace(save);
    pace.now();
    // The report's code loads while the workers start. If that fails, it fails again where it is needed.
    if (recorder !== undefined) import('../report/outputs.js').catch(() => {});
    await playWithProgress(job, cells, backend, {
      ...options,
      onRows: log && ((cell, rows) => log.append(cell, rows)),
      tick: () => pace.ifDue(),
    });
    const effort = { games: gamesIn(cells) - before.games, seconds: seconds(), workers: backend.workers };
    noteTime();
    const closing = backend.close();
    const brief = cells.length > MOST_CELLS_REPORTED_ON_INTERRUPT && cells.some((cell) => !cell.stopped);
    const result = runResult(job.plan, results(), !brief);
    const files = (await recorder?.saveResult(result, !brief).finally(() => closing)) ?? [];
    return { result: { ...result, folder: recorder?.folder.path }, effort: { ...effort, files } };
  } catch (error) {
    if (recorder === undefined) throw error;
    throw afterFailure(error, recorder, save, before.games > 0);
  }
}

function afterFailure(error: unknown, recorder: Recorder, save: () => void, resumed: boolean): unknown {
  if (error instanceof UnrepeatableRun) {
    if (!resumed) recorder.folder.clear();
    return error;
  }
  try {
    save();
  } catch {
    // The first failure is the one to report, and the last record that was saved still stands.
  }
  const { path } = recorder.folder;
  // Bad input would only stop a resume in the same place.
  return error instanceof RunError && existsSync(join(path, RECORD_FILE))
    ? Object.assign(error, { folder: path })
    : error;
}
