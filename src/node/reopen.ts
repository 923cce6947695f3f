/** What can be done with a run folder. */

import { withPlan, withRunner } from '../analysis/job.js';
import type { Mismatch } from '../analysis/mismatches.js';
import type { AnyRecord } from '../analysis/provenance.js';
import { questionOf } from '../analysis/questions.js';
import { cellsOf, gamesOf } from '../analysis/results.js';
import { InputError } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { grouped, listed } from '../engine/words.js';
import { readCount } from '../experiment/amounts.js';
import { worded } from '../report/words/worded.js';
import { pursueAndSave } from './ask.js';
import type { CommandOptions } from './options.js';
import type { Outcome } from './pursue.js';
import { RunFolder } from './record/folder.js';
import { planOf, readRecord, requireRunFolder, requireSoundCounts } from './record/read.js';
import { loadRecordedCode, openRecordedRun } from './record/recorded-code.js';

export interface Reproduction {
  reproduced: boolean;
  cells: number;
  games: number;
  mismatches: Mismatch[];
  changedFiles: string[];
}

async function withRecord<T>(path: string, work: (folder: RunFolder, record: AnyRecord) => Promise<T>): Promise<T> {
  const folder = await RunFolder.open(requireRunFolder(path));
  try {
    const record = await readRecord(folder.path);
    folder.requireFilesClosed();
    return await work(folder, record);
  } finally {
    folder.release();
  }
}

function requireRoomFor(wanted: number | undefined, record: AnyRecord): void {
  if (record.kind !== 'run' && (record.complete || wanted !== undefined)) {
    const mend = record.complete ? '' : ' To finish it, leave --n out.';
    throw new InputError(`This folder holds a result of \`sim ${record.kind}\`, which has no games to add to.${mend}`);
  }
  const played = gamesOf(record).reduce((most, games) => Math.max(most, games), 0);
  if (wanted === undefined || wanted >= played) return;
  throw new InputError(
    `This run already has ${grouped(played)} games for one setting. --n is the new total, so it must be at least that.`,
  );
}

function requireForce(changed: readonly string[], options: CommandOptions): void {
  const files = `${listed(changed)} ${changed.length === 1 ? 'has' : 'have'} changed since this run was recorded`;
  if (!options.force) {
    throw new InputError(
      `${files}. Restore it, or pass --force to check that the saved games still go the same way, and then go on.`,
    );
  }
  options.onNotice?.(`${files}, so the saved games are checked first.`);
}

/** Finishes interrupted work or, with `n`, extends a run. */
export async function resumeRun(
  path: string,
  n: string | number | undefined,
  options: CommandOptions,
): Promise<Outcome> {
  const wanted = n === undefined ? undefined : readCount('n', n, limits.gamesPerCell);
  return withRecord(path, async (folder, earlier) => {
    requireRoomFor(wanted, earlier);
    const { changed, job } = await loadRecordedCode(earlier, folder.path, options);
    if (changed.length > 0) requireForce(changed, options);
    if (earlier.complete && wanted === undefined)
      options.onNotice?.('This run is already finished. To extend it, pass --n.');
    const extended = withPlan(job, { experiment: { ...job.plan.experiment, n: wanted ?? job.plan.experiment.n } });
    return pursueAndSave(earlier.kind, extended, options, {
      folder,
      earlier,
      resumes: changed.length > 0 ? 'all' : 'sample',
    });
  });
}

export async function reproduceRun(path: string, options: CommandOptions): Promise<Reproduction> {
  const { record, job, changed } = await openRecordedRun(path, options);
  const question = await questionOf(record.kind);
  const mismatches = await withRunner(job, (runner) => question.differences(job, runner, options, record, true));
  const games = gamesOf(record).reduce((sum, count) => sum + count, 0);
  const cells = cellsOf(record).length;
  return { reproduced: mismatches.length === 0, cells, games, mismatches, changedFiles: changed };
}

/** Writes the CSV files and the report again. All follows from the saved figures, so a record from mid-run will do. */
export function rewriteOutputs(path: string): Promise<{ folder: string; files: string[] }> {
  return withRecord(path, async (folder, record) => {
    requireSoundCounts(record, folder.path);
    const result = worded((await questionOf(record.kind)).restate(planOf(record), record));
    const { writeOutputs } = await import('./record/outputs.js');
    const files = writeOutputs(folder.path, { ...record, ...result });
    if (record.kind !== 'solve' || !record.experiment.policy) return { folder: folder.path, files };
    const { restorePolicy } = await import('./policy-file.js');
    return { folder: folder.path, files: [...files, ...(await restorePolicy(folder.path, record))] };
  });
}
