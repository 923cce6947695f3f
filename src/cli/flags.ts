import { settingFlags } from '../experiment/resolved.js';
import { type Flag, flagNameOf } from '../experiment/setting.js';
import { showcase } from '../games/showcase.js';
import { optionTable } from '../node/options.js';

/** Those that are neither a setting of the experiment nor an option of the library. */
const ownFlags = {
  load: {
    value: 'FILE',
    repeats: true,
    about: 'A game or strategy file to serve, or an experiment file that names some',
  },
  'no-save': { about: 'Write no files' },
  open: { about: 'Open the report in the browser' },
  json: { about: 'Print only the result, as JSON' },
  hints: { about: 'Show the exact chance of winning, and the best move' },
  'at-least': { value: 'TOTAL', about: 'Give only the chance of this total or more' },
  'at-most': { value: 'TOTAL', about: 'Give only the chance of this total or less' },
  cell: { value: 'K', about: 'Which setting, by its number under Cell (default 1)' },
  game: { value: 'G', about: `The game that a strategy file is for (default ${showcase.game})` },
} as const satisfies Record<string, Flag>;

export const flags: Record<string, Flag> = {
  ...Object.fromEntries(settingFlags.map((flag) => [flag.name, flag])),
  ...Object.fromEntries(Object.entries(optionTable).map(([key, flag]) => [flagNameOf(key), flag])),
  ...ownFlags,
};

export type FlagValue = string | string[] | boolean;

type Known = typeof ownFlags & Pick<typeof optionTable, 'workers' | 'queue'> & Record<'n' | 'seed', { value: string }>;
type ValueOf<F> = F extends { repeats: true } ? string[] : F extends { value: string } ? string : boolean;
/** Those that commands read by name have their own types. */
export type Flags = { [Name in keyof Known]?: ValueOf<Known[Name]> } & Partial<Record<string, FlagValue>>;

/** A command line that has been parsed, with its values still as text. */
export interface Invocation {
  command: string;
  operands: string[];
  flags: Flags;
}
