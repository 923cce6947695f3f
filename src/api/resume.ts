import { InputError } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { grouped, listed } from '../engine/words.js';
import { readCount } from '../sim/experiment/amounts.js';
import { RunFolder } from '../sim/record/folder.js';
import { readRecord, requireRunFolder, requireSoundCounts, tallyOf } from '../sim/record/read.js';
import type { RunRecord } from '../sim/record/record.js';
import { loadRecordedCode } from '../sim/record/recorded-code.js';
import type { Result } from '../sim/results.js';
import { CellProgress } from '../sim/running/cell-progress.js';
import type { ExactFigures } from '../sim/stats/exact-check.js';
import { openBackend } from './backend.js';
import type { Job } from './job.js';
import type { CommandOptions } from './options.js';
import { type Outcome, playOut } from './play-out.js';
import { Recorder } from './recorder.js';
import { requireSameGames } from './saved-games.js';

/** Plays on from a record, in a folder that is already locked. */
export async function playOn(
  job: Job,
  record: RunRecord,
  folder: RunFolder,
  options: CommandOptions,
  { exact, changed = false }: { exact?: ExactFigures[]; changed?: boolean },
): Promise<Outcome> {
  requireSoundCounts(record, folder.path);
  const backend = await openBackend(job, options);
  try {
    await requireSameGames(job, record, backend, options, changed);
    const recorder = new Recorder(folder, job, record);
    const lost = new Set(record.gameRowBytes === null ? [] : await recorder.openLog(record));
    if (record.gameRowBytes === null && options.gamesCsv) {
      await recorder.openLog();
      for (const index of record.cells.keys()) lost.add(index);
    }
    if (lost.size > 0)
      options.onNotice?.('Rows of games.csv are missing or may have been edited, so their games are played again.');
    recorder.clearOutputs();
    const cells = record.cells.map((cell, index) => {
      const earlier = { tally: tallyOf(cell), checkpoints: cell.checkpoints, checksums: record.checksums?.[index] };
      return new CellProgress(cell.wins.length, job.plan.experiment, lost.has(index) ? undefined : earlier);
    });
    return await playOut(job, cells, backend, recorder, options, exact ?? record.cells.map((cell) => cell.exact));
  } finally {
    await backend.close();
  }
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

/** Finishes an interrupted run or, with `n`, extends it. */
export async function resumeRun(
  path: string,
  n: string | number | undefined,
  options: CommandOptions,
): Promise<Outcome<Result>> {
  const wanted = n === undefined ? undefined : readCount('n', n, limits.gamesPerCell);
  const folder = await RunFolder.open(requireRunFolder(path));
  try {
    const record = await readRecord(folder.path);
    if (record.kind !== 'run' && (record.complete || wanted !== undefined)) {
      const mend = record.complete ? '' : ' To finish it, leave --n out.';
      throw new InputError(
        `This folder holds a result of \`sim ${record.kind}\`, which has no games to add to.${mend}`,
      );
    }
    const played = record.cells.reduce((most, cell) => Math.max(most, 'games' in cell ? cell.games : 0), 0);
    if (wanted !== undefined && wanted < played) {
      throw new InputError(
        `This run already has ${grouped(played)} games in a cell. --n is the new total, so it must be at least that.`,
      );
    }
    const { changed, plan, sources } = await loadRecordedCode(record, folder.path, options.stepTimeout);
    if (changed.length > 0) requireForce(changed, options);
    folder.requireFilesClosed();
    if (record.kind !== 'run') {
      const { workOnFrom } = await import('./exact.js');
      return await workOnFrom({ plan, sources }, record, folder, options, changed.length > 0);
    }
    if (record.complete && wanted === undefined)
      options.onNotice?.('This run is already finished. To extend it, pass --n.');
    const experiment = { ...plan.experiment, n: wanted ?? plan.experiment.n };
    return await playOn({ plan: { ...plan, experiment }, sources }, record, folder, options, {
      changed: changed.length > 0,
    });
  } finally {
    folder.release();
  }
}
