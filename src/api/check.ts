import { InputError } from '../engine/errors.js';
import { isObject } from '../engine/plain-data.js';
import { hasDecisions } from '../engine/ruleset.js';
import { plural } from '../engine/words.js';
import { checkCell } from '../sim/check/conformance.js';
import { bundleFile, isCodeFile } from '../sim/code/bundle.js';
import { faultAt, GameFault } from '../sim/code/fault.js';
import { Sources } from '../sim/code/sources.js';
import { CellSolvers } from '../sim/exact/cell-solvers.js';
import type { Experiment } from '../sim/experiment/experiment.js';
import { addGame } from '../sim/experiment/plan.js';
import { isSolved } from '../sim/experiment/players.js';
import { identityOf } from '../sim/stats/cell-result.js';
import { cellLabel } from '../sim/stats/labels.js';
import { ownStrategies } from '../strategies/catalogue.js';
import { isGameName, type Job, openJob } from './job.js';
import type { Options } from './options.js';
import { prepareStrategies } from './prepare.js';
import { runJob } from './run.js';

const GAMES = 200;
const MOST_CELLS = 24;
const GAMES_AGAINST_EXACT = 20_000;

/** What was played, in the form that `sim replay` takes. */
export interface Trial {
  what: string;
  flags: Partial<Experiment>;
}

export interface Checked {
  /** Rule sets and strategies that were played. */
  cells: number;
  games: number;
  /** What became of the test of a declared structure, if there is one. */
  structure?: string;
  warnings: string[];
}

/** A failed check, with the experiment that it failed in. */
export class CheckFault extends GameFault {
  trial: Trial | undefined;
}

/** A game file and a strategy file both export `setup`, and a strategy's returns no `step`. */
function isGame(definition: unknown): boolean {
  if (!isObject(definition) || 'params' in definition) return false;
  const gameKeys = ['rules', 'strategies', 'unit', 'metrics', 'presets', 'title'];
  return (
    gameKeys.some((key) => key in definition) || ('name' in definition && /\bstep\b/.test(String(definition.setup)))
  );
}

async function trialsFor(
  file: string,
  game: string | undefined,
  flags: Partial<Experiment>,
  options: Options,
): Promise<Trial[]> {
  if (!isGameName(file)) return [{ what: file, flags }];
  const sources = new Sources([], options.stepTimeout);
  const exported = isCodeFile(file) ? sources.definition(sources.addBundle(await bundleFile(file))) : undefined;
  if (game !== undefined || (exported !== undefined && !isGame(exported))) {
    return [{ what: game ?? 'battle', flags: { ...flags, strategies: [file], swapSeats: true } }];
  }
  const definition = sources.game(await addGame(file, sources));
  const decides = sources.guard.run(() => hasDecisions(definition));
  const own = Object.entries(ownStrategies(definition)).flatMap(([name, entry]) => (isSolved(entry) ? [] : [name]));
  const strategies = decides ? [...new Set([...own, 'random'])] : undefined;
  const presets = flags.preset === undefined ? [undefined, ...Object.keys(definition.presets ?? {})] : [flags.preset];
  return presets.map((preset) => ({
    what: file,
    flags: { ...flags, preset, strategies, swapSeats: decides || undefined },
  }));
}

/** A structure that does not hold gives wrong exact answers, and only a simulation can tell. */
async function checkStructure(job: Job, options: Options): Promise<string | undefined> {
  const [cell] = job.plan.cells;
  if (new CellSolvers(job.plan, job.sources, {}).solverFor(cell).ruleSet.play.structure === undefined) return undefined;
  const experiment = { ...job.plan.experiment, n: GAMES_AGAINST_EXACT, precision: null, roundRobin: false };
  const { signal, onProgress } = options;
  try {
    const { result } = await runJob(
      { ...job, plan: { ...job.plan, experiment, cells: [cell] } },
      { signal, onProgress, exact: true, workers: 1 },
    );
    if (!result.cells[0].exact?.flagged)
      return `the declared structure agrees with ${plural(GAMES_AGAINST_EXACT, 'simulated game')}`;
  } catch (error) {
    if (error instanceof InputError) return `the declared structure was not tested (${error.message.split('. ')[0]})`;
    throw error;
  }
  throw faultAt(
    [],
    'The exact answer differs from simulated games, so the declared structure does not hold. Remove it.',
    job.sources.bundles,
  );
}

/** Runs the conformance suite on a game, on a strategy for `game`, or on the cells of an experiment file. */
export async function checkFile(
  file: string,
  game: string | undefined,
  given: Partial<Experiment>,
  options: Options,
): Promise<Checked> {
  const checked: Checked = { cells: 0, games: 0, warnings: [] };
  const flags = { ...given, n: given.n ?? GAMES, seed: given.seed ?? 'check' };
  for (const trial of await trialsFor(file, game, flags, options)) {
    const opened = await openJob(trial.what, trial.flags, options);
    const stride = Math.ceil(opened.plan.cells.length / MOST_CELLS);
    const cells = opened.plan.cells.filter((_, index) => index % stride === 0);
    const job = await prepareStrategies({ ...opened, plan: { ...opened.plan, cells } }, options);
    checked.warnings.push(...job.plan.warnings);
    for (const [index, cell] of job.plan.cells.entries()) {
      try {
        checkCell(job.plan, cell, job.sources);
      } catch (error) {
        if (!(error instanceof GameFault)) throw error;
        const setting = cellLabel(identityOf(job.plan, cell));
        const { game: number, seed } = error;
        throw Object.assign(
          new CheckFault(
            `${error.message}${setting && ` (Playing ${setting}${trial.what === file || game ? '' : ' in battle; --game names another game'}.)`}`,
          ),
          {
            game: number,
            seed,
            cell: index * stride + 1,
            trial,
          },
        );
      }
      checked.cells++;
      checked.games += job.plan.experiment.n;
      options.signal?.throwIfAborted();
    }
    checked.structure ??= await checkStructure(job, options);
  }
  return checked;
}
