/** Each setting of an experiment. Its flag, help, file key, types, schemas and printed form all follow from here. */
import { InputError } from '../engine/errors.js';
import { limits } from '../engine/limits.js';
import { requireName } from '../engine/names.js';
import { printRuleValue, type RuleValue, type RuleValues } from '../engine/rules.js';
import { listed, printable } from '../engine/words.js';
import { builtInGames } from '../strategies/catalogue.js';
import { readCount, readFraction } from './amounts.js';
import type { Settings, StrategyInput } from './experiment.js';
import { readAim } from './objective.js';
import { printLineup, type SeatsInput } from './seats-input.js';
import { onOrOff, setting, taskSetting } from './setting.js';
import { printTarget, type Target } from './tuning/target.js';
import { printValues, type Values } from './tuning/values.js';

type Amount = number | string;
type Variants = Readonly<Record<string, Settings>> | Map<string, Settings>;

function readSeed(seed: Amount | undefined): string {
  if (seed === undefined)
    return String(10n ** 11n + (crypto.getRandomValues(new BigUint64Array(1))[0] % (9n * 10n ** 11n)));
  if (String(seed).trim() === '')
    throw new InputError('The seed is empty. Give one, or leave it out to have one drawn.');
  return String(seed).normalize('NFC');
}

const aim = (about: string) =>
  setting<string, string | null>({
    about,
    file: 'name',
    flag: { group: 'players', value: 'M' },
    usual: null,
    read: readAim,
    stored: (z) => z.string().nullable(),
  });

/** One of these names, and by default the first. */
const oneOf = <const Name extends string>(key: string, names: readonly [Name, ...Name[]], about: string) =>
  taskSetting<string, Name>({
    about,
    file: (z) => z.string(`must be ${listed(names, 'or')}`),
    flag: { group: 'sampling', value: 'NAME' },
    usual: names[0],
    read: (given) => requireName(key, String(given), names) as Name,
    stored: (z) => z.enum(names),
  });

export const settings = {
  name: setting<string, string>({
    about: 'Names the report and the run folder',
    file: 'text',
    read: (given, game) => printable(String(given ?? game.name)).trim(),
    stored: (z) => z.string(),
  }),
  description: setting<string, string | null>({
    about: 'The question that the experiment asks',
    file: 'text',
    read: (given) => given?.trim() || null,
  }),
  /** A built-in game's name, the path of a game file, or (in a program) a game. */
  game: setting<string | { name: string; setup: unknown }, string>({
    about: `${Object.keys(builtInGames).join(', ')}, or the path of a game file from this file`,
    file: (z) => z.string('must be the name of a game or the path of its file'),
    read: (_, game) => printable(game.name),
  }),
  preset: setting<string, string | null>({
    about: 'A named set of rules',
    file: 'name',
    flag: { group: 'rules', value: 'P' },
    usual: null,
  }),
  rules: setting<Settings, RuleValues>({
    about: 'Rules that differ from the defaults',
    help: 'Change a rule',
    file: 'rules',
    flag: { group: 'rules', name: 'set', value: 'rule=value', repeats: true, pairs: 'rule=value' },
    print: (rules) => Object.entries(rules).map(([name, value]) => `${name}=${printRuleValue(value)}`),
  }),
  /** By rule, or by `strategy.<parameter>`: a list of values, or text such as `5..9`. */
  sweep: setting<Settings, Record<string, RuleValue[]>>({
    about: 'Play each value of a rule or of strategy.<parameter>: a list, or a range such as 5..9',
    help: 'Play each value: a range, or a,b,c',
    file: 'sweep',
    flag: { group: 'sweep', value: 'rule=5..9', repeats: true, pairs: 'rule=5..9 or rule=a,b' },
    print: (sweep) => Object.entries(sweep).map(([name, values]) => `${name}=${values.map(printRuleValue)}`),
    stored: (z) => z.object({}),
  }),
  /** Named rule sets. Each may name a `preset`. */
  variants: setting<Variants, { name: string; rules: RuleValues }[]>({
    about: 'Named rule sets, each of which may name a preset. The first is the baseline',
    file: 'variants',
    stored: (z) => z.array(z.object({ name: z.string() })),
  }),
  strategies: setting<readonly StrategyInput[], string[]>({
    about: 'Player 1: names, actions, files, "every" or { name, mix }',
    help: 'Player 1: a name, an action, a file or "every". Repeat to compare',
    file: 'strategies',
    flag: { group: 'players', name: 'strategy', value: 'S', repeats: true },
  }),
  opponents: setting<readonly StrategyInput[], string[]>({
    about: 'Every other player',
    help: 'Every other player. Repeat to compare',
    file: 'strategies',
    flag: { group: 'players', name: 'opponent', value: 'S', repeats: true },
  }),
  /** One line-up or several. A line-up is a list, or text such as `a,b,c`. */
  seats: taskSetting<SeatsInput, string[][]>({
    about: 'A strategy for each player, or a list of such line-ups to compare',
    help: 'A strategy for each player, as a,b,c. Repeat to compare line-ups',
    file: 'strategies',
    flag: { group: 'players', value: 'A,B,C', repeats: true },
    usual: [],
    print: (lineups) => lineups.map(printLineup),
    stored: (z) => z.array(z.array(z.string())),
  }),
  roundRobin: taskSetting(onOrOff('players', 'Every strategy meets every other')),
  swapSeats: taskSetting(onOrOff('players', 'Players rotate through the seats, game by game')),
  ban: setting<readonly (string | number)[] | string, string[]>({
    about: 'Actions, as they are printed. Player 1 plays without each in turn, beside the same player with all of them',
    help: 'Also play player 1 without this action, to see what it is worth. Repeat for several',
    file: (z) => {
      const action = z.union([z.string(), z.number()]);
      return z.union([z.array(z.union([action, z.array(action)])), action], 'must be a list of actions');
    },
    flag: { group: 'players', value: 'ACTION', repeats: true },
    usual: [],
    stored: (z) => z.array(z.string()),
  }),
  actions: taskSetting(
    onOrOff('sampling', 'Count how often each action is on offer and taken, and how those games go'),
  ),
  maximize: aim('The measure to make large: score, margin, length, a metric, … (default: share)'),
  minimize: aim('The measure to make small'),
  untilBest: onOrOff('sampling', 'Drop clear losers along the way, and stop when one is best'),
  n: setting<Amount, number>({
    about: 'Games for each setting, such as 1e6 or 10k; with precision or untilBest, the ceiling',
    help: 'Games for each setting, such as 1e6 or 10k (default 1e5)',
    file: 'amount',
    flag: { group: 'sampling', value: 'N' },
    read(given, _, { precision, untilBest }) {
      if (given !== undefined) return readCount('n', given, limits.gamesPerCell);
      return precision !== undefined ? 1e9 : untilBest === true ? 1e6 : 1e5;
    },
    stored: (z) => z.int().min(1).max(limits.gamesPerCell),
  }),
  precision: setting<Amount, number | null>({
    about: 'Stop a setting once its win rate, or its objective, is within this much, such as 0.1%',
    help: 'Stop a setting once its win rate, or its objective, is within ±H, such as 0.1%',
    file: 'amount',
    flag: { group: 'sampling', value: 'H' },
    usual: null,
    stored: (z) => z.number().positive().nullable(),
  }),
  confidence: setting<Amount, number>({
    about: 'Level of the intervals, such as 99%',
    help: 'Level of the intervals (default 95%)',
    file: 'amount',
    flag: { group: 'sampling', value: 'C' },
    usual: 0.95,
    read: (given) => readFraction('confidence', given, [0, 1], '0.99 or 99%'),
    stored: (z) => z.number().gt(0).lt(1),
  }),
  seed: taskSetting<Amount, string>({
    about: 'Text, as typed. The same seed gives the same games',
    help: 'The same seed gives the same games (default: one is drawn)',
    file: 'text',
    flag: { group: 'sampling', value: 'TEXT' },
    read: readSeed,
    stored: (z) => z.string(),
  }),
  rng: oneOf('rng', ['xoshiro', 'alea'], 'xoshiro (the default) or alea'),
  engine: {
    ...oneOf(
      'engine',
      ['auto', 'plain', 'compiled'],
      'auto (the default), plain or compiled. It changes the speed, and never a result',
    ),
    neutral: true,
  },
  /** Steps after which a game is unfinished. A result has null where the default was left. */
  maxSteps: taskSetting<Amount, number | null>({
    about: 'Steps after which a game is unfinished (default 10,000)',
    file: 'amount',
    flag: { group: 'sampling', value: 'N' },
    usual: null,
    read: (given) => readCount('maxSteps', given, limits.stepsPerGame),
    stored: (z) => z.int().min(1).max(limits.stepsPerGame).nullable(),
  }),
  policy: setting<boolean, boolean>({
    ...onOrOff('solving', 'Also write policy.csv, with the best action in each position'),
    read: (given, _, { solving }) => given === true && solving === true,
  }),
  /** Written as `sweep` is. */
  vary: setting<Settings, Record<string, Values>>({
    about: 'For tune: the values to try for a rule or for strategy.<parameter>, as a list or a range such as 5..9',
    help: 'The values to try for a rule or for strategy.PARAM: a range, or a,b,c. Repeat for several',
    file: 'sweep',
    flag: { group: 'tuning', value: 'rule=5..9', repeats: true, pairs: 'rule=5..9 or rule=a,b' },
    usual: {},
    print: (vary) => Object.entries(vary).map(([name, values]) => `${name}=${printValues(values)}`),
    stored: (z) =>
      z.record(z.string(), z.array(z.unknown()).or(z.object({ from: z.number(), to: z.number(), step: z.number() }))),
  }),
  /** By measure: text such as `68%..72%`, `4..` or `..0.02`, or one value. */
  target: setting<Settings, Record<string, Target>>({
    about: 'For tune: the range that a measure should lie in, such as 68%..72%, 4.. or ..0.02, or one value',
    help: 'The range that a measure should lie in: 68%..72%, 4.., ..0.02 or one value. Repeat for several',
    file: (z) => {
      const end = z.union([z.string(), z.number()]);
      const range = z.union([end, z.array(end)], 'must be a range or one value');
      return z.record(z.string(), range, 'must be a map of measure: range');
    },
    flag: {
      group: 'tuning',
      value: 'M=RANGE',
      repeats: true,
      pairs: 'measure=range, such as win=68%..72% or length=4..',
    },
    usual: {},
    print: (targets) => Object.entries(targets).map(([measure, range]) => `${measure}=${printTarget(measure, range)}`),
    stored: (z) => z.record(z.string(), z.object({ min: z.number().nullable(), max: z.number().nullable() })),
  }),
  budget: setting<Amount, number | null>({
    about:
      'For tune: the most games to play (default 5e6) or, with exact, the most rule sets (default 1,000). For skill: the top budget of search',
    help: 'The most games to play (default 5e6) or, with --exact, the most rule sets (default 1,000)',
    file: 'amount',
    flag: { group: 'tuning', value: 'N' },
    usual: null,
    stored: (z) => z.int().min(1).nullable(),
  }),
  exact: setting<boolean, boolean>({
    about: 'For tune: go by exact figures, and play no games',
    file: 'switch',
    usual: false,
    stored: (z) => z.boolean(),
  }),
};
