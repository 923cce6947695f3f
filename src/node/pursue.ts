/** Has a question answered and saved: the one way for a new result and for a resumed one, of any kind. */
import { type Job, withRunner } from '../analysis/job.js';
import type { AnyRecord } from '../analysis/provenance.js';
import { questionOf } from '../analysis/questions.js';
import { cellsOf, type Kind, type Result, type ResultOf } from '../analysis/results.js';
import { InputError, RunError } from '../engine/errors.js';
import { nextTurn } from '../engine/portable.js';
import type { Effort } from '../report/terminal/summary.js';
import { mismatchText } from '../report/words/mismatch.js';
import type { Progress, Runner } from '../sim/runner.js';
import { UnrepeatableRun } from '../sim/scheduler.js';
import type { CommandOptions } from './options.js';
import type { RunFolder } from './record/folder.js';
import { requireSoundCounts } from './record/read.js';
import { Recorder } from './record/recorder.js';

/** Past this many cells, interrupted work writes only its record, so that Ctrl-C stays prompt. */
const MOST_CELLS_REPORTED_ON_INTERRUPT = 1000;

export interface Outcome<R = Result> {
  result: R;
  effort: Effort;
}

export interface Keeping {
  /** Locked already. */
  folder?: RunFolder;
  /** What the folder holds of the same experiment. */
  earlier?: AnyRecord;
  /** To go on from `earlier`, once a sample of it or all of it has come out the same again. */
  resumes?: 'sample' | 'all';
}

async function requireSameWork(job: Job, runner: Runner, options: CommandOptions, keeping: Required<Keeping>) {
  const { folder, earlier, resumes } = keeping;
  requireSoundCounts(earlier, folder.path);
  const question = await questionOf(earlier.kind, runner);
  const [mismatch] = await question.differences(job, runner, options, earlier, resumes === 'all');
  if (mismatch === undefined) return;
  throw new RunError(
    `The saved games now go differently (${mismatchText(mismatch)}), so the game, a strategy or a file that they read has changed. ` +
      'Restore it, or start a new run with --force or another --out.',
  );
}

function afterFailure(error: unknown, recorder: Recorder, resumed: boolean, unplayed: boolean): unknown {
  if (error instanceof UnrepeatableRun) {
    if (recorder.saved && !resumed) recorder.folder.clear();
    return error;
  }
  try {
    recorder.saveProgress(true);
  } catch {
    // The first failure is the one to report, and the last record that was saved still stands.
  }
  // A run that was refused before its first game has nothing to go on from, and would be refused again.
  const resumable = error instanceof RunError || (error instanceof InputError && !unplayed);
  return resumable && recorder.saved ? Object.assign(error, { folder: recorder.folder.path }) : error;
}

/** Uses the time in which the workers play their first tasks. */
async function loadReports(withFiles: boolean): Promise<void> {
  await nextTurn();
  await import('../report/terminal/summary.js');
  if (withFiles) (await import('./record/outputs.js')).readAssets();
}

/** An abort gives the partial result. */
export function pursue<K extends Kind>(kind: K, job: Job, options: CommandOptions, keeping: Keeping) {
  const { folder, earlier, resumes } = keeping;
  return withRunner(job, async (runner): Promise<Outcome<ResultOf<K>>> => {
    const from = resumes && earlier;
    if (folder && from) await requireSameWork(job, runner, options, { folder, earlier: from, resumes });
    const inquiry = await (await questionOf<Kind>(kind, runner)).begin(job, runner, options, from);
    const started = performance.now();
    let ended: number | undefined;
    const seconds = () => ((ended ?? performance.now()) - started) / 1000;
    const timing = () => ({ seconds: (from?.timing.seconds ?? 0) + seconds(), workers: runner.workers });
    const holdsWhole = earlier?.complete === true && !resumes && !options.force;
    const recorder = folder && new Recorder(folder, inquiry, kind, job.sources.bundles, timing, holdsWhole);
    // A run that had games.csv keeps it, also when it is given again without the flag.
    const rows =
      (kind === 'run' && options.gamesCsv) || earlier?.gameRowBytes ? await recorder?.openLog(from) : undefined;
    if (rows?.lost.length)
      options.onNotice?.('Rows of games.csv are missing or may have been edited, so their games are played again.');
    const onProgress = (progress: Progress) => {
      recorder?.saveProgress();
      options.onProgress?.(progress);
    };
    try {
      // A failure here comes up again where the code is needed.
      loadReports(recorder !== undefined).catch(() => {});
      await inquiry.pursue({ ...options, onProgress }, rows);
      ended = performance.now();
      // The workers end while the files are written. A failure to end them comes up when the runner is handed back.
      runner.close().catch(() => {});
      const { worded } = await import('../report/words/worded.js');
      const sketch = inquiry.result(true);
      const brief = !sketch.complete && cellsOf(sketch).length > MOST_CELLS_REPORTED_ON_INTERRUPT;
      const result = worded(brief ? sketch : inquiry.result(), brief);
      const files = (await recorder?.saveResult(result, !brief)) ?? [];
      const effort = { games: inquiry.games, seconds: seconds(), workers: runner.workers, files };
      return { result: { ...result, folder: recorder?.saved ? folder?.path : undefined } as ResultOf<K>, effort };
    } catch (error) {
      if (recorder === undefined) throw error;
      throw afterFailure(error, recorder, from !== undefined, kind === 'run' && !from && inquiry.games === 0);
    } finally {
      recorder?.close();
    }
  });
}
