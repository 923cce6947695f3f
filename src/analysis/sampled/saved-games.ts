/** Counts from two versions of a game must never be added up, and no hash covers a file that a game reads as it runs. */
import { GameFault } from '../../engine/errors.js';
import { CellProgress, type Played } from '../../sim/cell-progress.js';
import type { Runner } from '../../sim/runner.js';
import { tallyIn } from '../../sim/tally/tally.js';
import type { Range } from '../../sim/task.js';
import type { Controls, Job } from '../job.js';
import { type Mismatch, mismatches } from '../mismatches.js';
import type { Saved } from '../question.js';
import type { CellResult, RunResult } from '../results.js';
import { lossesIn } from './cell-result.js';

const MOST_CELLS = 100;
const PART_PLAYED_AGAIN = 1 / 50;
/** A record without checksums says little about its first games, so it is played in full if that is quick. */
const QUICK_SECONDS = 60;

/** Some games of a saved cell, and what they have to come to. */
interface Probe extends Range {
  index: number;
  recorded: object;
  read(played: Played): object;
}

/** Only what the record holds is compared, so one from before a count was kept still reproduces. */
export const countsOf = (cell: CellResult) => ({
  ...tallyIn(cell),
  losses: cell.losses,
  checkpoints: cell.checkpoints,
});

function whole(cell: CellResult, index: number): Probe {
  const recorded = countsOf(cell);
  const read = ({ tally, checkpoints }: Played) => ({ ...tally, losses: lossesIn(tally), checkpoints });
  return { index, first: 1, count: cell.games, recorded, read };
}

/** The first games, the longest and the shortest. */
function samples({ cells, checksums }: Saved<RunResult>, index: number): Probe[] {
  const cell = cells[index];
  const mark = cell.checkpoints.findLast(([games], place) => place === 0 || games <= cell.games * PART_PLAYED_AGAIN);
  if (mark === undefined) return [whole(cell, index)];
  const [count, wins] = mark;
  const checksum = checksums?.[index][count];
  const name = `the first ${count} games`;
  const opening: Probe = {
    ...{ index, first: 1, count, recorded: { [name]: { wins, checksum } } },
    read: (played) => ({ [name]: { wins: played.tally.wins[0], checksum: checksum && played.checksums[count] } }),
  };
  const extremes = (['longest', 'shortest'] as const).flatMap((which): Probe[] => {
    const known = cell[which];
    return known
      ? [{ index, first: known.game, count: 1, recorded: { [which]: known }, read: ({ tally }) => tally }]
      : [];
  });
  return [opening, ...extremes];
}

/** Cells that have games, evenly spread and ending with the last. */
function someCells({ cells }: RunResult): number[] {
  const begun = [...cells.keys()].filter((index) => cells[index].games > 0);
  const stride = Math.ceil(begun.length / MOST_CELLS);
  return begun.filter((_, place) => (begun.length - 1 - place) % stride === 0);
}

export async function differences(
  { plan }: Job,
  runner: Runner,
  controls: Controls,
  saved: Saved<RunResult>,
  inFull: boolean,
): Promise<Mismatch[]> {
  const all = inFull || (saved.checksums === undefined && saved.timing.seconds < QUICK_SECONDS);
  const probes = all ? saved.cells.map(whole) : someCells(saved).flatMap((index) => samples(saved, index));
  const cells = probes.map(({ index, first, count }) => new CellProgress(plan.cells[index], { first, count }));
  await runner.play(plan, cells, { ...controls, onProgress: all ? controls.onProgress : undefined }).catch((error) => {
    if (error instanceof GameFault && error.cell !== undefined) error.cell = probes[error.cell - 1].index + 1;
    throw error;
  });
  controls.signal?.throwIfAborted();
  return [
    ...mismatches(1, { seed: saved.seed }, plan.experiment),
    ...probes.flatMap(({ index, recorded, read }, at) => [...mismatches(index + 1, recorded, read(cells[at].played))]),
  ];
}
