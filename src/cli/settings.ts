/** From flags, which are text, to an experiment and to options. */

import { InputError } from '../engine/errors.js';
import { foldName } from '../engine/names.js';
import { quoted } from '../engine/words.js';
import type { Experiment } from '../experiment/experiment.js';
import { settingFlags } from '../experiment/resolved.js';
import { flagNameOf } from '../experiment/setting.js';
import { workerCount } from '../node/host.js';
import { type CommandOptions, optionTable, readOptions } from '../node/options.js';
import type { Flags } from './flags.js';

function assignments(flag: string, given: readonly string[], example: string): Record<string, string> {
  const pairs = given.map((text) => {
    const [name, value] = text.split(/=(.*)/s);
    if (value === undefined || name.trim() === '')
      throw new InputError(`--${flag} takes ${example}; got ${quoted(text)}.`);
    return [name.trim(), value];
  });
  const twice = pairs.find(([name], at) => pairs.findIndex(([other]) => foldName(other) === foldName(name)) < at);
  if (twice !== undefined) throw new InputError(`--${flag} names ${quoted(twice[0])} twice. Keep one.`);
  return Object.fromEntries(pairs);
}

export function experimentFlags(flags: Flags): Partial<Experiment> {
  const values = settingFlags.map(({ key, name, pairs }) => {
    const given = flags[name];
    // Each --seats is a line-up, where a plain list of names would be one.
    if (key === 'seats' && Array.isArray(given)) return [key, given.map((lineup) => [lineup])];
    return [key, pairs && Array.isArray(given) ? assignments(name, given, pairs) : given];
  });
  return Object.fromEntries(values);
}

export function optionsOf(flags: Flags): CommandOptions {
  const needsFolder = (['out', 'games-csv', 'open'] as const).find((flag) => flags[flag]);
  if (flags['no-save'] && needsFolder)
    throw new InputError(`--no-save and --${needsFolder} contradict each other. Keep one.`);
  const given = Object.fromEntries(Object.keys(optionTable).map((key) => [key, flags[flagNameOf(key)]]));
  const queue = flags.queue ?? (process.env.SIM_QUEUE || undefined);
  const options = readOptions({
    ...given,
    workers: flags.workers === undefined ? undefined : workerCount(flags.workers),
    queue,
  });
  return { ...options, save: !flags['no-save'] };
}
