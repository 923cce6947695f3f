import { withPlan } from '../analysis/job.js';
import { prepareStrategies } from '../analysis/prepare.js';
import type { AnyRecord } from '../analysis/provenance.js';
import type { ReplayTarget } from '../analysis/replay.js';
import type { TuneResult } from '../analysis/tuning/results.js';
import { InputError } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { findName } from '../engine/names.js';
import { plural } from '../engine/words.js';
import { readCount } from '../experiment/amounts.js';
import type { Experiment } from '../experiment/experiment.js';
import { command } from './commands.js';
import { isBuiltIn, isGameName, openJob } from './open-job.js';
import type { CommandOptions } from './options.js';
import { runFolderAt } from './record/read.js';
import { openRecordedRun } from './record/recorded-code.js';

function recordedGame(which: 'longest' | 'shortest', record: AnyRecord | undefined, cell: number): number {
  if (record?.kind !== 'run')
    throw new InputError(`Only a run folder knows its ${which} game. Name one, or give a game's number.`);
  const { [which]: found, firstUnfinished } = record.cells[cell - 1];
  if (found !== null) return found.game;
  throw new InputError(
    `No game of cell ${cell} finished, so none is the ${which}. Replay game ${firstUnfinished ?? 1}.`,
  );
}

function notOneRuleSet({ run, seed }: TuneResult, game: number): InputError {
  const [, what, ...flags] = run ?? [];
  const mend = what && ` For a game of the best: ${command('replay', what, game || 1, ...flags, '--seed', seed)}`;
  return new InputError(
    `This folder holds a search over many rule sets.${mend ?? ' Name the game, and set its rules.'}`,
  );
}

/** Finds the game that `sim replay` is asked for. Any number will do, also one past those that a run played. */
export async function findGame(
  what: string,
  which: string,
  cellText: string | undefined,
  flags: Partial<Experiment>,
  options: CommandOptions,
): Promise<ReplayTarget> {
  const extreme = findName(which, ['longest', 'shortest']) as 'longest' | 'shortest' | undefined;
  const number = extreme ? 0 : readCount('The game (a number, longest or shortest)', which, limits.gamesPerCell);
  const isRun =
    !isBuiltIn(what) && (runFolderAt(what) !== undefined || !(isGameName(what) || /\.(ya?ml|jsonc?)$/i.test(what)));
  if (isRun && Object.values(flags).some((value) => value !== undefined)) {
    throw new InputError(
      'A run folder fixes the rules, the strategies and the seed. Leave those flags out, or name the game.',
    );
  }
  const recorded = isRun ? await openRecordedRun(what, options) : undefined;
  if (recorded?.record.kind === 'tune') throw notOneRuleSet(recorded.record, number);
  const job = recorded?.job ?? (await openJob(what, flags, options));

  const { cells } = job.plan;
  const cell = readCount('--cell', cellText ?? 1, limits.cells);
  if (cell > cells.length)
    throw new InputError(`There is no cell ${cell}: the experiment has ${plural(cells.length, 'cell')}.`);
  const game = extreme ? recordedGame(extreme, recorded?.record, cell) : number;
  const alone = withPlan(job, { cells: [cells[cell - 1]] });
  return { ...(await prepareStrategies(alone, options)), cell, game };
}
