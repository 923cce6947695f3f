import { existsSync, statSync } from 'node:fs';
import type { Job } from '../analysis/job.js';
import { InputError } from '../engine/errors.js';
import { findName } from '../engine/names.js';
import { quoted } from '../engine/words.js';
import { isCodeFile } from '../experiment/code-host.js';
import type { Experiment } from '../experiment/experiment.js';
import { planExperiment } from '../experiment/plan.js';
import { Sources } from '../experiment/sources.js';
import { builtInGames } from '../strategies/catalogue.js';
import { nodeHost } from './host.js';
import type { CommandOptions } from './options.js';
import { runFolderAt } from './record/read.js';

export const isBuiltIn = (what: string): boolean => findName(what, Object.keys(builtInGames)) !== undefined;

export const isGameName = (what: string): boolean =>
  isBuiltIn(what) || isCodeFile(what) || !(/[./\\]/.test(what) || existsSync(what));

async function plannerFor({ tuning, laddering }: Partial<Experiment>): Promise<typeof planExperiment> {
  if (tuning) return (await import('../experiment/tuning/plan-tuning.js')).planTuning;
  return laddering ? (await import('../experiment/plan-skill.js')).planSkill : planExperiment;
}

/** `what` is an experiment, the name of a game, or the path of a game or experiment file. `flags` override it. */
export async function openJob(
  what: string | Experiment,
  flags: Partial<Experiment>,
  options: CommandOptions,
): Promise<Job> {
  const host = nodeHost(options);
  const sources = new Sources(host);
  async function open(experiment: Experiment): Promise<Job> {
    const planner = await plannerFor(flags);
    return { plan: await planner(experiment, sources, flags), sources, host };
  }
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
  const { readExperimentFile } = await import('./experiment-file/file.js');
  const file = readExperimentFile(what);
  return open(file.experiment).catch((error) => {
    throw file.locate(error, flags);
  });
}
