/** From flags, which are text, to an experiment and to options. */

import { InputError } from '../engine/errors.js';
import { foldName } from '../engine/names.js';
import { quoted } from '../engine/words.js';
import type { Experiment } from '../experiment/experiment.js';
import { workerCount } from '../node/host.js';
import { readBudgets } from '../node/library.js';
import type { CommandOptions } from '../node/options.js';
import type { Flags } from './flags.js';

function assignments(
  flag: string,
  given: readonly string[] | undefined,
  example: string,
): Record<string, string> | undefined {
  const pairs = given?.map((text) => {
    const [name, value] = text.split(/=(.*)/s);
    if (value === undefined || name.trim() === '')
      throw new InputError(`--${flag} takes ${example}; got ${quoted(text)}.`);
    return [name.trim(), value];
  });
  const twice = pairs?.find(([name], at) => pairs.findIndex(([other]) => foldName(other) === foldName(name)) < at);
  if (twice !== undefined) throw new InputError(`--${flag} names ${quoted(twice[0])} twice. Keep one.`);
  return pairs && Object.fromEntries(pairs);
}

export function experimentFlags(flags: Flags): Partial<Experiment> {
  return {
    preset: flags.preset,
    rules: assignments('set', flags.set, 'rule=value'),
    sweep: assignments('sweep', flags.sweep, 'rule=5..9 or rule=a,b'),
    strategies: flags.strategy,
    opponents: flags.opponent,
    roundRobin: flags['round-robin'],
    swapSeats: flags['swap-seats'],
    n: flags.n,
    precision: flags.precision,
    confidence: flags.confidence,
    seed: flags.seed,
    rng: flags.rng,
    maxSteps: flags['max-steps'],
  };
}

export function optionsOf(flags: Flags): CommandOptions {
  const needsFolder = (['out', 'games-csv', 'open'] as const).find((flag) => flags[flag]);
  if (flags['no-save'] && needsFolder)
    throw new InputError(`--no-save and --${needsFolder} contradict each other. Keep one.`);
  return {
    workers: workerCount(flags.workers),
    queue: flags.queue ?? (process.env.SIM_QUEUE || undefined),
    ownsProcess: true,
    out: flags.out,
    save: !flags['no-save'],
    force: flags.force,
    gamesCsv: flags['games-csv'],
    exact: flags.exact,
    ...readBudgets(flags['max-states'], flags['step-timeout']),
  };
}
