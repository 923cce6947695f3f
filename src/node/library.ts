import type { SkillResult } from '../analysis/ladder/results.js';
import type { ExactResult, Kind, ResultOf, RunResult, SolveResult } from '../analysis/results.js';
import type { TuneResult } from '../analysis/tuning/results.js';
import { InputError } from '../engine/errors.js';
import { unknownName } from '../engine/names.js';
import { isObject } from '../engine/plain-data.js';
import { quoted } from '../engine/words.js';
import { type Experiment, overridesFor } from '../experiment/experiment.js';
import { settingList, strategyKeys } from '../experiment/resolved.js';
import { showcase } from '../games/showcase.js';
import { type Options, optionTable, readOptions, type SimulateOptions, type TuneOptions } from './options.js';

const KNOWN: Record<'key' | 'option', string[]> = {
  // Only `tune` takes `exact` in either place.
  key: settingList.flatMap(({ key }) => (key === 'exact' ? [] : key)),
  option: ['signal', 'onProgress', ...Object.keys(optionTable)],
};

/** A misspelt key in a JavaScript program would otherwise be ignored, and the answer be to another question. */
function requireKnown(kind: keyof typeof KNOWN, given: object): void {
  const name = Object.keys(given).find((each) => !KNOWN[kind].includes(each));
  if (name === undefined) return;
  if (KNOWN.key.includes(name)) throw new InputError(`${quoted(name)} belongs in the first argument.`);
  if (KNOWN.option.includes(name)) throw new InputError(`${quoted(name)} belongs in the second argument.`);
  throw new InputError(unknownName(kind, name, KNOWN[kind]));
}

async function answer<K extends Kind>(kind: K, what: string | Experiment, given: Options): Promise<ResultOf<K>> {
  if (typeof what !== 'string' && !isObject(what))
    throw new InputError(`Pass an experiment, such as { game: '${showcase.game}' }; got ${quoted(what)}.`);
  let experiment = what;
  if (typeof what !== 'string') {
    if ('setup' in what) throw new InputError('Pass the game inside an experiment: { game }.');
    const { exact: _, ...others } = what;
    requireKnown('key', kind === 'tune' ? others : what);
    experiment = { ...what, ...Object.fromEntries(strategyKeys.map((key) => [key, what[key] && [what[key]].flat()])) };
  }
  requireKnown('option', given);
  const options = readOptions(given);
  options.signal?.throwIfAborted();
  // A game file imports this module for `die`, and should not wait for the simulator and the solver to load.
  const [{ openJob }, { ask }] = await Promise.all([import('./open-job.js'), import('./ask.js')]);
  const { result } = await ask(kind, await openJob(experiment, overridesFor(kind, options.exact), options), options);
  if (!result.complete) options.signal?.throwIfAborted();
  return result;
}

/** Plays an experiment, given as an object or as the name of a game or a file. An abort rejects, once progress is saved. */
export async function simulate(experiment: string | Experiment, options: SimulateOptions = {}): Promise<RunResult> {
  return answer('run', experiment, options);
}

/** The same answers as `simulate`, without sampling. */
export async function exact(experiment: string | Experiment, options: Options = {}): Promise<ExactResult> {
  return answer('exact', experiment, options);
}

/** Optimal play or, where the experiment has `opponents`, the best response to each. */
export async function solve(experiment: string | Experiment, options: Options = {}): Promise<SolveResult> {
  return answer('solve', experiment, options);
}

/** Plays a ladder of strategies, from random play upwards, and says how much of the game is luck. */
export async function skill(experiment: string | Experiment, options: Options = {}): Promise<SkillResult> {
  return answer('skill', experiment, options);
}

/** Searches the values of `vary` for rules that meet each `target`, or that are best by the objective. */
export async function tune(experiment: string | Experiment, options: TuneOptions = {}): Promise<TuneResult> {
  return answer('tune', experiment, options);
}
