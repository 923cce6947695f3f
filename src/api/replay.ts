import { playerIn, rotationOf } from '../engine/ask.js';
import { UNDER_WAY } from '../engine/base-table.js';
import { InputError } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { findName } from '../engine/names.js';
import { type Line, Narrator } from '../engine/narrator.js';
import { Streams } from '../engine/random/streams.js';
import { RuleSet } from '../engine/ruleset.js';
import { plural } from '../engine/words.js';
import { GameFault } from '../sim/code/fault.js';
import { readCount } from '../sim/experiment/amounts.js';
import { DEFAULT_MAX_STEPS, type Experiment } from '../sim/experiment/experiment.js';
import { playerFor } from '../sim/experiment/players.js';
import { readRecord, requireRunFolder, runFolderAt } from '../sim/record/read.js';
import type { AnyRecord } from '../sim/record/record.js';
import { loadRecordedCode } from '../sim/record/recorded-code.js';
import type { CellIdentity } from '../sim/results.js';
import { identityOf } from '../sim/stats/cell-result.js';
import { type Outcome, outcomeOf, playersOf, scoresByPlayer } from '../sim/tally/game-row.js';
import { isBuiltIn, isGameName, type Job, openJob } from './job.js';
import type { CommandOptions } from './options.js';
import { prepareStrategies } from './prepare.js';

export interface ReplayTarget extends Job {
  cell: number;
  game: number;
}

export interface ToldStep {
  /** Such as "round 3". */
  heading: string;
  lines: Line[];
  status?: string;
}

export interface Replayed extends CellIdentity {
  game: string;
  seed: string;
  cell: number;
  number: number;
  /** By player. */
  names: string[];
  outcome: Outcome;
  /** The player who won alone, if one did. */
  winner: number | null;
  /** The players who won or shared the draw. */
  players: number[];
  scores: number[];
  length: number;
}

function recordedGame(which: 'longest' | 'shortest', record: AnyRecord | undefined, cell: number): number {
  if (record?.kind !== 'run')
    throw new InputError(`Only a run folder knows its ${which} game. Name one, or give a game's number.`);
  const { [which]: found, firstUnfinished } = record.cells[cell - 1];
  if (found !== null) return found.game;
  throw new InputError(
    `No game of cell ${cell} finished, so none is the ${which}. Replay game ${firstUnfinished ?? 1}.`,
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
  let record: AnyRecord | undefined;
  let job: Job;
  if (isRun) {
    if (Object.values(flags).some((value) => value !== undefined)) {
      throw new InputError(
        'A run folder fixes the rules, the strategies and the seed. Leave those flags out, or name the game.',
      );
    }
    const folder = requireRunFolder(what);
    record = await readRecord(folder);
    const { changed, ...loaded } = await loadRecordedCode(record, folder, options.stepTimeout);
    for (const file of changed) options.onNotice?.(`${file} has changed since this run was recorded.`);
    job = loaded;
  } else job = await openJob(what, flags, options);

  const { cells } = job.plan;
  const cell = readCount('--cell', cellText ?? 1, limits.cells);
  if (cell > cells.length)
    throw new InputError(`There is no cell ${cell}: the experiment has ${plural(cells.length, 'cell')}.`);
  const game = extreme ? recordedGame(extreme, record, cell) : number;
  const alone = { ...job, plan: { ...job.plan, cells: [cells[cell - 1]] } };
  return { ...(await prepareStrategies(alone, options)), cell, game };
}

/** What to call each player: by strategy where that tells them apart. */
export function playerNames({ strategies }: CellIdentity, players: number): string[] {
  const distinct = players > 1 && new Set(strategies).size === players;
  return Array.from({ length: players }, (_, player) => (distinct ? strategies[player] : `Player ${player + 1}`));
}

/** Plays the game, yielding each step as it is told, and returns how it ended. */
export function* tellGame({ plan, sources, cell, game }: ReplayTarget): Generator<ToldStep, Replayed> {
  const [only] = plan.cells;
  const { seed, rng, swapSeats, maxSteps } = plan.experiment;
  const identity = identityOf(plan, only);
  const names = playerNames(identity, only.players);
  const rotation = rotationOf(game, only.players, swapSeats);
  const narrator = sources.guard.run(() => {
    const ruleSet = new RuleSet(sources.game(plan.game), only.rules);
    const players = only.lineup.map((index) => playerFor(plan.strategies[index], ruleSet, sources, plan.prepared));
    return new Narrator(ruleSet, players, new Streams(seed, rng), swapSeats);
  });
  narrator.names = names.map((_, seat) => names[playerIn(seat, rotation, only.players)]);
  const begin = () => {
    narrator.resume();
    narrator.begin(game, rotation);
  };
  const heading = () => `${narrator.countsLength ? 'step' : plan.facts.unit} ${narrator.steps + 1}`;

  try {
    sources.guard.run(begin);
    while (narrator.result === UNDER_WAY && narrator.steps < (maxSteps ?? DEFAULT_MAX_STEPS)) {
      yield sources.guard.run(() => {
        const status = narrator.status(0);
        return { heading: heading(), status, lines: narrator.tellStep() };
      });
    }
  } catch (error) {
    if (error instanceof GameFault) yield { heading: heading(), lines: [...narrator.linesSoFar] };
    throw error;
  }
  const ending = narrator.ending();
  const [outcome, players] = [outcomeOf(ending), playersOf(ending, narrator)];
  const winner = outcome === 'win' && players.length === 1 ? players[0] : null;
  const scores = scoresByPlayer(ending, narrator);
  return {
    game: plan.facts.name,
    seed,
    cell,
    number: game,
    ...identity,
    names,
    outcome,
    winner,
    players,
    scores,
    length: narrator.length,
  };
}
