import type { ExactResult, Kind, ResultOf, RunResult, SolveResult } from '../analysis/results.js';
import { InputError } from '../engine/errors.js';
import { unknownName } from '../engine/names.js';
import { isObject } from '../engine/plain-data.js';
import { quoted } from '../engine/words.js';
import { readCount, readFraction } from '../experiment/amounts.js';
import { type Experiment, SOLVING } from '../experiment/experiment.js';
import type { Options, SimulateOptions } from './options.js';

const EXPERIMENT_KEYS = [
  ...['name', 'description', 'game', 'preset', 'rules', 'sweep', 'variants', 'strategies', 'opponents'],
  ...['roundRobin', 'swapSeats', 'n', 'precision', 'confidence', 'seed', 'rng', 'maxSteps'],
];
const OPTION_KEYS = [
  'signal',
  'onProgress',
  'out',
  'force',
  'stepTimeout',
  'maxStates',
  'workers',
  'gamesCsv',
  'exact',
  'queue',
];

export function readBudgets(maxStates: unknown, stepTimeout: unknown): Pick<Options, 'maxStates' | 'stepTimeout'> {
  return {
    maxStates: maxStates === undefined ? undefined : readCount('The state budget', maxStates, 1e8),
    stepTimeout:
      stepTimeout === undefined
        ? undefined
        : readFraction('The step timeout', String(stepTimeout).replace(/s$/, ''), [0, 1e6], '30'),
  };
}

/** A misspelt key in a JavaScript program would otherwise be ignored, and the answer be to another question. */
function requireKnownKeys(
  given: object,
  kind: string,
  known: readonly string[],
  others: readonly string[],
  elsewhere: string,
): void {
  const key = Object.keys(given).find((name) => !known.includes(name));
  if (key === undefined) return;
  if (others.includes(key)) throw new InputError(`${quoted(key)} belongs in the ${elsewhere} argument.`);
  throw new InputError(unknownName(kind, key, known));
}

async function answer<K extends Kind>(
  kind: K,
  what: string | Experiment,
  given: SimulateOptions,
): Promise<ResultOf<K>> {
  if (typeof what !== 'string' && !isObject(what))
    throw new InputError(`Pass an experiment, such as { game: 'battle' }; got ${quoted(what)}.`);
  let experiment = what;
  if (typeof what !== 'string') {
    if ('setup' in what) throw new InputError('Pass the game inside an experiment: { game }.');
    requireKnownKeys(what, 'key', EXPERIMENT_KEYS, OPTION_KEYS, 'second');
    const listed = (inputs: Experiment['strategies']) => inputs && [inputs].flat();
    experiment = { ...what, strategies: listed(what.strategies), opponents: listed(what.opponents) };
  }
  requireKnownKeys(given, 'option', OPTION_KEYS, EXPERIMENT_KEYS, 'first');
  const options = { ...given, ...readBudgets(given.maxStates, given.stepTimeout) };
  options.signal?.throwIfAborted();
  // A game file imports this module for `die`, and should not wait for the simulator and the solver to load.
  const [{ openJob }, { ask }] = await Promise.all([import('./open-job.js'), import('./ask.js')]);
  const { result } = await ask(kind, await openJob(experiment, kind === 'solve' ? SOLVING : {}, options), options);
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
