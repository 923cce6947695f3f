import { existsSync, statSync } from 'node:fs';
import { InputError } from '../engine/errors.js';
import { findName } from '../engine/names.js';
import { quoted } from '../engine/words.js';
import { isCodeFile } from '../sim/code/bundle.js';
import { Sources } from '../sim/code/sources.js';
import type { Experiment, Plan } from '../sim/experiment/experiment.js';
import { planExperiment } from '../sim/experiment/plan.js';
import { runFolderAt } from '../sim/record/read.js';
import { builtInGames } from '../strategies/catalogue.js';
import type { Options } from './options.js';

/** A checked experiment and its code. */
export interface Job {
  plan: Plan;
  sources: Sources;
}

export const isBuiltIn = (what: string): boolean => findName(what, Object.keys(builtInGames)) !== undefined;

export const isGameName = (what: string): boolean =>
  isBuiltIn(what) || isCodeFile(what) || !(/[./\\]/.test(what) || existsSync(what));

/** `what` is an experiment, the name of a game, or the path of a game or experiment file. `flags` override it. */
export async function openJob(what: string | Experiment, flags: Partial<Experiment>, options: Options): Promise<Job> {
  const sources = new Sources([], options.stepTimeout);
  const open = async (experiment: Experiment) => ({ plan: await planExperiment(experiment, sources, flags), sources });
  if (typeof what !== 'string') return open(what);
  if (isGameName(what)) return open({ game: what });
  if (runFolderAt(what) !== undefined) {
    throw new InputError(
      `${quoted(what)} is a recorded run. Use \`sim reproduce\`, \`sim resume\` or \`sim report\` on it.`,
    );
  }
  if (!existsSync(what))
    throw new InputError(`There is no file ${quoted(what)}. Name a built-in game, a game file or an experiment file.`);
  if (statSync(what).isDirectory())
    throw new InputError(`${quoted(what)} is a folder. Name a game file or an experiment file.`);
  const { readExperimentFile } = await import('../sim/experiment/file.js');
  const file = readExperimentFile(what);
  return open(file.experiment).catch((error) => {
    throw file.locate(error, flags);
  });
}
