import { InputError } from '../engine/errors.js';
import { plural } from '../engine/words.js';
import { RECORD_FILE } from '../sim/record/record.js';
import { CellProgress } from '../sim/running/cell-progress.js';
import type { ExactFigures } from '../sim/stats/exact-check.js';
import { openBackend, requireQueue } from './backend.js';
import { claimFolder, goesOn } from './claim.js';
import type { Job } from './job.js';
import type { CommandOptions } from './options.js';
import { exactFigures, type Outcome, playOut } from './play-out.js';
import { needsSolver, prepareStrategies } from './prepare.js';
import { Recorder } from './recorder.js';

async function exactBeside(job: Job, options: CommandOptions): Promise<ExactFigures[] | undefined> {
  return options.exact ? (await (await import('./exact.js')).exactCells(job, options)).map(exactFigures) : undefined;
}

export async function runJob(job: Job, options: CommandOptions): Promise<Outcome> {
  const claim = await claimFolder('run', job, options);
  const { folder, earlier } = claim ?? {};
  try {
    if (options.gamesCsv && folder === undefined) throw new InputError('games.csv needs a folder to be saved in.');
    if (options.exact || needsSolver(job)) await requireQueue(options);
    if (claim !== undefined && earlier?.kind === 'run' && goesOn(claim, job, options)) {
      const games = earlier.cells.reduce((sum, cell) => sum + cell.games, 0);
      options.onNotice?.(`This run was interrupted before, so it goes on from its ${plural(games, 'saved game')}.`);
      const { playOn } = await import('./resume.js');
      const { strategies, prepared, lineups } = earlier.plan;
      const cells = job.plan.cells.map((cell, index) => ({ ...cell, lineup: lineups[index] }));
      const ready = { ...job, plan: { ...job.plan, strategies, prepared, cells } };
      return await playOn(ready, earlier, claim.folder, options, { exact: await exactBeside(ready, options) });
    }
    const ready = await prepareStrategies(job, options);
    const exact = await exactBeside(ready, options);
    const backend = await openBackend(ready, options);
    try {
      folder?.clear([RECORD_FILE]);
      const recorder = folder && new Recorder(folder, ready);
      // A run that had games.csv keeps it, also when it is given again without the flag.
      if (options.gamesCsv || earlier?.gameRowBytes) await recorder?.openLog();
      const cells = ready.plan.cells.map((cell) => new CellProgress(cell.players, ready.plan.experiment));
      return await playOut(ready, cells, backend, recorder, options, exact);
    } finally {
      await backend.close();
    }
  } finally {
    folder?.release();
  }
}
