import { checkCells, checkStructure } from '../analysis/check.js';
import { identityOf } from '../analysis/sampled/cell-result.js';
import { GameFault } from '../engine/errors.js';
import { isObject } from '../engine/plain-data.js';
import { usualRuleSet } from '../engine/ruleset.js';
import { isCodeFile } from '../experiment/code-host.js';
import type { Experiment } from '../experiment/experiment.js';
import { addGame } from '../experiment/plan.js';
import { Sources } from '../experiment/sources.js';
import { showcase } from '../games/showcase.js';
import { cellLabel } from '../report/words/labels.js';
import { ownUnsolved } from '../strategies/catalogue.js';
import { nodeCode } from './code/node-code.js';
import { isGameName, openJob } from './open-job.js';
import type { Options } from './options.js';

const GAMES = 200;

/** What was played, in the form that `sim replay` takes. */
interface Trial {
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
  /** The settings that cannot be compiled, and so are simulated more slowly. */
  notCompiled: { setting: string; obstacle: string }[];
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
  const sources = new Sources(nodeCode(options.stepTimeout));
  const exported = isCodeFile(file) ? sources.definition(await sources.addFile(file)) : undefined;
  if (game !== undefined || (exported !== undefined && !isGame(exported))) {
    return [{ what: game ?? showcase.game, flags: { ...flags, strategies: [file], swapSeats: true } }];
  }
  const definition = sources.game(await addGame(file, sources));
  const { hasDecisions: decides, play } = sources.guard.run(() => usualRuleSet(definition));
  const own = ownUnsolved(definition);
  // Only a search calls a game's `imagine`.
  const imagining = play.imagine === undefined || own.includes('search') ? [] : ['search:budget=4'];
  const strategies = decides ? [...new Set([...own, 'random', ...imagining])] : undefined;
  const presets = flags.preset === undefined ? [undefined, ...Object.keys(definition.presets ?? {})] : [flags.preset];
  return presets.map((preset) => ({
    what: file,
    flags: { ...flags, preset, strategies, swapSeats: decides || undefined },
  }));
}

/** Runs the conformance suite on a game, on a strategy for `game`, or on the cells of an experiment file. */
export async function checkFile(
  file: string,
  game: string | undefined,
  given: Partial<Experiment>,
  options: Options,
): Promise<Checked> {
  const checked: Checked = { cells: 0, games: 0, warnings: [], notCompiled: [] };
  const flags = { ...given, n: given.n ?? GAMES, seed: given.seed ?? 'check' };
  for (const trial of await trialsFor(file, game, flags, options)) {
    const job = await openJob(trial.what, trial.flags, { ...options, workers: 1, queue: undefined });
    const cells = await checkCells(job, options).catch((error) => {
      if (!(error instanceof GameFault) || error.cell === undefined) throw error;
      const setting = cellLabel(identityOf(job.plan, job.plan.cells[error.cell - 1]));
      const guess = trial.what === file || game ? '' : ` in ${trial.what}; --game names another game`;
      const fault = new CheckFault(`${error.message}${setting && ` (Playing ${setting}${guess}.)`}`);
      throw Object.assign(fault, { game: error.game, seed: error.seed, cell: error.cell, trial });
    });
    checked.warnings.push(...job.plan.warnings);
    for (const { cell, obstacle } of cells)
      if (obstacle !== null) checked.notCompiled.push({ setting: cellLabel(identityOf(job.plan, cell)), obstacle });
    checked.cells += cells.length;
    checked.games += cells.length * job.plan.experiment.n;
    checked.structure ??= await checkStructure(job, options);
  }
  return checked;
}
