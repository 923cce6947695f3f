/** Counts from two versions of a game must never be added up, and no hash covers a file that a game reads as it runs. */
import { RunError } from '../engine/errors.js';
import { tallyOf } from '../sim/record/read.js';
import type { RunRecord } from '../sim/record/record.js';
import type { CellResult } from '../sim/results.js';
import { CellProgress } from '../sim/running/cell-progress.js';
import { checksumOf } from '../sim/running/checksum.js';
import type { Backend } from '../sim/running/task.js';
import { emptyTally, type Tally } from '../sim/tally/tally.js';
import type { Job } from './job.js';
import { type Mismatch, mismatches, mismatchText } from './mismatches.js';
import type { CommandOptions } from './options.js';
import { playWithProgress } from './play-out.js';

const MOST_CELLS = 100;
const PART_PLAYED_AGAIN = 1 / 50;
/** A record without checksums says little about its first games, so it is played in full if that is quick. */
const QUICK_SECONDS = 60;

export const goneDifferently = (what: string, mismatch: Mismatch): RunError =>
  new RunError(
    `The saved ${what} now go differently (${mismatchText(mismatch)}), so the game, a strategy or a file that they read has changed. ` +
      'Restore it, or start a new run with --force or another --out.',
  );

/** Cells that have games, evenly spread and ending with the last. */
function someCells({ cells }: RunRecord): Set<number> {
  const begun = [...cells.keys()].filter((index) => cells[index].games > 0).reverse();
  const stride = Math.ceil(begun.length / MOST_CELLS);
  return new Set(begun.filter((_, place) => place % stride === 0));
}

/** Plays the first games of some cells again, and their longest and shortest; or, `inFull`, every game. */
export async function requireSameGames(
  job: Job,
  record: RunRecord,
  backend: Backend,
  options: CommandOptions,
  inFull: boolean,
): Promise<void> {
  const all = inFull || (record.checksums === undefined && record.timing.seconds < QUICK_SECONDS);
  const chosen = all ? new Set(record.cells.keys()) : someCells(record);
  const check = async (
    range: (cell: CellResult) => [after: number, last: number] | null,
    differences: (cell: CellResult, found: Tally, index: number) => Iterable<Mismatch>,
  ) => {
    const cells = record.cells.map((cell, index) => {
      const [after, n] = (chosen.has(index) && range(cell)) || [0, 0];
      const tally = { ...emptyTally(cell.wins.length), games: after };
      const rules = { ...record.experiment, n, precision: null, maxSteps: Infinity };
      return new CellProgress(cell.wins.length, rules, { tally, checkpoints: [] });
    });
    await playWithProgress(job, cells, backend, { ...options, onProgress: all ? options.onProgress : undefined });
    options.signal?.throwIfAborted();
    for (const [index, { tally }] of cells.entries()) {
      const [mismatch] = tally.games === 0 ? [] : differences(record.cells[index], tally, index);
      if (mismatch !== undefined) throw goneDifferently('games', mismatch);
    }
  };

  const mark = ({ games, checkpoints }: CellResult) =>
    all ? undefined : checkpoints.findLast(([at], place) => place === 0 || at <= games * PART_PLAYED_AGAIN);
  await check(
    (cell) => [0, mark(cell)?.[0] ?? cell.games],
    (cell, found, index) => {
      const [games, wins] = mark(cell) ?? [];
      if (games === undefined) return mismatches(index + 1, tallyOf(cell), found);
      const checksum = record.checksums?.[index][games] ?? checksumOf(found);
      const [saved, again] = [
        { wins, checksum },
        { wins: found.wins[0], checksum: checksumOf(found) },
      ];
      return mismatches(index + 1, saved, again, 0, `first${games}`);
    },
  );
  for (const which of all ? [] : (['longest', 'shortest'] as const)) {
    await check(
      ({ [which]: known }) => known && [known.game - 1, known.game],
      (cell, found, index) => mismatches(index + 1, cell[which], found[which], 0, which),
    );
  }
}
