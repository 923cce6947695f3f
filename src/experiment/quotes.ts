/** Word processors curl quotes, and neither YAML nor a shell takes those off. Nor does cmd take off single ones. */
import { printable, quoted } from '../engine/words.js';
import type { Experiment, Settings } from './experiment.js';
import { settingList } from './resolved.js';

const QUOTED = /^\s*(?:[“”„«]([^“”„«»]*)[“”»"]|[‘’‚]([^‘’‚]*)[‘’']|'([^']*)')\s*$/;

export const unquoted = (text: string): string => QUOTED.exec(text)?.slice(1).join('').trim() ?? text;

function bare<T>(value: T): T {
  if (Array.isArray(value)) return value.map(bare) as T;
  if (typeof value !== 'string') return value;
  const whole = unquoted(value);
  return (whole === value ? value.split(',').map(unquoted).join(',') : whole) as T;
}

function bareSettings(settings: Settings | undefined): Settings | undefined {
  const pairs = Object.entries(settings ?? {}).map(([name, value]) => {
    // The quotes of --set “dice=5” are on either side of the =.
    const whole = `${name}=${value}`;
    return unquoted(whole) === whole ? [name, bare(value)] : unquoted(whole).split(/=(.*)/s);
  });
  return settings && Object.fromEntries(pairs);
}

/** Takes stray quotes off every value that cannot have been meant to have them. Any text is a seed or a name. */
export function withoutQuotes<T extends Partial<Experiment>>(given: T): T {
  const values = settingList.map(({ key, file, flag }) => [
    key,
    flag?.pairs ? bareSettings(given[key] as Settings) : file === 'text' ? given[key] : bare(given[key]),
  ]);
  return { ...given, ...Object.fromEntries(values) };
}

export function seedWarnings(seed: string): string[] {
  if (unquoted(seed) === seed && !/^[“”„«‘‚]/.test(seed)) return [];
  const plain = seed.replace(/^[“”„«‘’‚']|[“”»"‘’']$/g, '');
  return [
    `The quotes in the seed ${printable(seed)} are part of it, so its games differ from those of the seed ${quoted(plain)}. ` +
      'Remove them if they were not meant.',
  ];
}
