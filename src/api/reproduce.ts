import { readRecord, requireRunFolder, tallyOf } from '../sim/record/read.js';
import type { RunRecord } from '../sim/record/record.js';
import { loadRecordedCode } from '../sim/record/recorded-code.js';
import { CellProgress } from '../sim/running/cell-progress.js';
import { openBackend } from './backend.js';
import type { Job } from './job.js';
import { type Mismatch, mismatches } from './mismatches.js';
import type { CommandOptions } from './options.js';
import { playWithProgress } from './play-out.js';

export interface Reproduction {
  reproduced: boolean;
  cells: number;
  games: number;
  mismatches: Mismatch[];
  changedFiles: string[];
}

/** Plays each cell's recorded number of games and compares the integers. */
async function playAgain(job: Job, record: RunRecord, options: CommandOptions): Promise<Mismatch[]> {
  const stopAt = (n: number) => ({ ...record.experiment, n, precision: null, maxSteps: Infinity });
  const cells = record.cells.map((cell) => new CellProgress(cell.wins.length, stopAt(cell.games)));
  const backend = await openBackend(job, options);
  await playWithProgress(job, cells, backend, options).finally(() => backend.close());
  options.signal?.throwIfAborted();
  return record.cells.flatMap((cell, index) => {
    const { tally, checkpoints } = cells[index];
    const losses = tally.games - tally.unfinished - tally.wins[0] - tally.draws;
    const recorded = { ...tallyOf(cell), losses: cell.losses, checkpoints: cell.checkpoints };
    return [...mismatches(index + 1, recorded, { ...tally, losses, checkpoints })];
  });
}

export async function reproduceRun(path: string, options: CommandOptions): Promise<Reproduction> {
  const folder = requireRunFolder(path);
  const record = await readRecord(folder);
  const { changed, ...job } = await loadRecordedCode(record, folder, options.stepTimeout);
  for (const file of changed) options.onNotice?.(`${file} has changed since this run was recorded.`);
  const found =
    record.kind === 'run'
      ? await playAgain(job, record, options)
      : await (await import('./exact.js')).workOutAgain(job, record, options);
  if (record.kind === 'run' && record.seed !== record.experiment.seed) {
    found.unshift({ cell: 1, count: 'seed', recorded: record.seed, found: record.experiment.seed });
  }
  const games = record.cells.reduce((sum, cell) => sum + ('games' in cell ? cell.games : 0), 0);
  return {
    reproduced: found.length === 0,
    cells: record.cells.length,
    games,
    mismatches: found,
    changedFiles: changed,
  };
}
