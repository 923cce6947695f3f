import { InputError } from '../engine/errors.js';
import { plural } from '../engine/words.js';
import { defaultFolder, RunFolder } from '../sim/record/folder.js';
import { readRecord } from '../sim/record/read.js';
import { RECORD_FILE, runId } from '../sim/record/record.js';
import type { Result } from '../sim/results.js';
import { CellProgress } from '../sim/running/cell-progress.js';
import { openBackend, requireQueue } from './backend.js';
import type { Job } from './job.js';
import type { CommandOptions } from './options.js';
import { exactFigures, type Outcome, playOut } from './play-out.js';
import { needsSolver, prepareStrategies } from './prepare.js';
import { Recorder } from './recorder.js';

/** The folder that a new result goes to, if it is to be saved. */
export async function claimFolder(
  kind: Result['kind'],
  { plan }: Job,
  options: CommandOptions,
): Promise<RunFolder | undefined> {
  if (options.out === undefined && !options.save) return undefined;
  if (options.out?.trim() === '') throw new InputError('The output folder has no name. Give one with --out.');
  const id = runId(kind, plan);
  const name = kind === 'run' ? plan.experiment.name : `${plan.experiment.name}-${kind}`;
  return RunFolder.claim(options.out ?? defaultFolder(name, id), id, options.force === true);
}

/** The same command, given again after an interruption, plays on rather than throwing the saved games away. */
async function resumeIfInterrupted(job: Job, folder: RunFolder, options: CommandOptions): Promise<Outcome | undefined> {
  // An object has no hash, so nothing shows that it is still the code that played the saved games.
  if (job.sources.hasObjects) return undefined;
  if (options.force || options.exact || folder.recordedId() !== runId('run', job.plan)) return undefined;
  const record = await readRecord(folder.path);
  if (record.kind !== 'run' || record.complete || (record.gameRowBytes !== null) !== (options.gamesCsv === true))
    return undefined;
  const games = record.cells.reduce((sum, cell) => sum + cell.games, 0);
  options.onNotice?.(`This run was interrupted before, so it goes on from its ${plural(games, 'saved game')}.`);
  const { playOn } = await import('./resume.js');
  const { strategies, prepared, lineups } = record.plan;
  const cells = job.plan.cells.map((cell, index) => ({ ...cell, lineup: lineups[index] }));
  return playOn({ ...job, plan: { ...job.plan, strategies, prepared, cells } }, record, folder, options);
}

export async function runJob(job: Job, options: CommandOptions): Promise<Outcome> {
  const folder = await claimFolder('run', job, options);
  try {
    if (options.gamesCsv && folder === undefined) throw new InputError('games.csv needs a folder to be saved in.');
    const resumed = folder && (await resumeIfInterrupted(job, folder, options));
    if (resumed !== undefined) return resumed;
    if (options.exact || needsSolver(job)) await requireQueue(options);
    const ready = await prepareStrategies(job, options);
    const exact = options.exact ? await (await import('./exact.js')).exactCells(ready, options) : undefined;
    const backend = await openBackend(ready, options);
    try {
      folder?.clear([RECORD_FILE]);
      const recorder = folder && new Recorder(folder, ready);
      if (options.gamesCsv) await recorder?.openLog(null);
      const cells = ready.plan.cells.map((cell) => new CellProgress(cell.players, ready.plan.experiment));
      return await playOut(ready, cells, backend, recorder, options, exact?.map(exactFigures));
    } finally {
      await backend.close();
    }
  } finally {
    folder?.release();
  }
}
