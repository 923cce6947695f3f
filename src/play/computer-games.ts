import { openBackend } from '../api/backend.js';
import type { Job } from '../api/job.js';
import type { CommandOptions } from '../api/options.js';
import { playWithProgress } from '../api/play-out.js';
import { CellProgress } from '../sim/running/cell-progress.js';
import { gameColumns, type Outcome } from '../sim/tally/game-row.js';
import { emptyTally, type Tally } from '../sim/tally/tally.js';
import type { GameResult } from './game-result.js';

export const RESULTS_SHOWN = 100;
/** More threads than one take longer to start than this many games take to play. */
const MOST_GAMES_FOR_ONE_THREAD = 10_000;

const COLUMNS = gameColumns([]);

/** Reads a row of games.csv. The metrics, which are not needed here, come after the length. */
function readRow(row: string): [game: number, result: GameResult] {
  const fields = row.split(',');
  fields.splice(COLUMNS.indexOf('length') + 1, fields.length - COLUMNS.length);
  const field = (column: string) => fields[COLUMNS.indexOf(column)];
  const numbers = (column: string) => field(column).split(/[' ]/).filter(Boolean).map(Number);
  const players = [...numbers('winner'), ...numbers('drawn_among')];
  const outcome = field('outcome') as Outcome;
  return [Number(field('game')), { outcome, players, scores: numbers('scores'), length: Number(field('length')) }];
}

/**
 * Has the simulator play the `count` games that follow game `after`, as it does when it extends a run, and tells
 * `show` the first results. The tally has fewer games if the run is aborted or most games do not finish.
 */
export async function playByComputer(
  job: Job,
  { after, count }: { after: number; count: number },
  show: (game: number, result: GameResult) => void,
  options: CommandOptions,
): Promise<Tally> {
  const [{ players }] = job.plan.cells;
  const tally = { ...emptyTally(players), games: after };
  const backend = await openBackend(job, count > MOST_GAMES_FOR_ONE_THREAD ? options : { ...options, workers: 1 });
  const playUpTo = (games: number, extra: Partial<Parameters<typeof playWithProgress>[3]>) => {
    const experiment = { ...job.plan.experiment, n: after + games, precision: null };
    const cell = new CellProgress(players, experiment, { tally, checkpoints: [] });
    return playWithProgress({ ...job, plan: { ...job.plan, experiment } }, [cell], backend, { ...options, ...extra });
  };
  try {
    await playUpTo(Math.min(count, RESULTS_SHOWN), {
      onProgress: undefined,
      onRows(_cell, rows) {
        for (const row of rows.split('\n').filter(Boolean)) show(...readRow(row));
      },
    });
    if (count > RESULTS_SHOWN) {
      await playUpTo(count, {
        onProgress: (progress) =>
          options.onProgress?.({ ...progress, done: progress.done - after, total: progress.total - after }),
      });
    }
  } finally {
    await backend.close();
  }
  return { ...tally, games: tally.games - after };
}
