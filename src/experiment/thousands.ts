/** A comma parts the values of a list, and people also write it within a number. */
import { about, InputError } from '../engine/errors.js';
import { findName } from '../engine/names.js';
import type { Rules } from '../engine/rules.js';
import { quoted } from '../engine/words.js';
import type { Experiment, Settings, TypedList } from './experiment.js';
import { strategyKeys } from './resolved.js';
import { variantsOf } from './rule-sets.js';
import { parameterLists } from './strategy-specs.js';

/** Nobody writes 0 as 000 or 50 as 050, so these are thousands. */
const PADDED = /(?<![\d_]|(?<!\.)\.)[1-9]\d{0,2}(,0\d\d)+(?![\d_])/g;
/** These may be. Two numbers of three digits, as in 100,200, are taken to be two. */
const POSSIBLE = /(?<![\d_]|(?<!\.)\.)([1-9]\d?,\d{3}(,0\d\d)*|[1-9]\d\d(,0\d\d)+)(?![\d_])/g;

const listsValues = (key: unknown): key is 'sweep' | 'vary' => key === 'sweep' || key === 'vary';

/** A list that is nothing but one number with thousands, if it is that. */
const LONE = /^[\s[]*-?[1-9]\d?(,\d{3})+[\s\]]*$/;
/** 5,100 and 50,100 are pairs that people sweep. Values this many times apart, as in 1,500, seldom are. */
const FAR_APART = 25;

const joined = (text: string, numbers: RegExp): string => text.replace(numbers, (found) => found.replaceAll(',', ''));
const numbersIn = (text: string): number[] => (text.match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
const rises = (numbers: number[]): boolean => numbers.every((number, at) => at === 0 || number > numbers[at - 1]);
const isOrdered = (numbers: number[]): boolean => rises(numbers) || rises(numbers.toReversed());

/** Whether somebody might sweep these: several numbers in order, none a thousand times its neighbour. */
const isSeries = (numbers: number[]): boolean =>
  numbers.length > 1 &&
  isOrdered(numbers) &&
  numbers
    .filter(Boolean)
    .every((number, at, all) => at === 0 || Math.abs(Math.log10(Math.abs(number / all[at - 1]))) < 3);

function isLoneNumber(text: string): boolean {
  const [first, second] = numbersIn(text);
  return LONE.test(text) && second >= FAR_APART * Math.abs(first);
}

/** Refuses a list that makes sense only with thousands, and returns a warning for one that makes more sense so. */
function doubtAbout({ where, text }: TypedList, rules: Rules): string | undefined {
  const name = String(where.at(-1));
  const { max = Infinity, default: usual } = rules[findName(name, Object.keys(rules)) ?? ''] ?? {};
  // In 2d6,100d6 the comma can only part two dice.
  if (/\dd[\d%f]/i.test(text)) return undefined;
  const surely = joined(text, PADDED);
  const isPadded = surely !== text;
  const isLone = isLoneNumber(text);
  const thousands = isLone
    ? text.replaceAll(',', '')
    : isPadded && isOrdered(numbersIn(surely))
      ? surely
      : joined(text, POSSIBLE);
  if (thousands === text) return undefined;
  const [apart, together] = [numbersIn(text), numbersIn(thousands)];
  const isOdd = isLone || /, /.test(text) || (!isOrdered(apart) && isSeries(together));
  if (!isPadded && (!isOdd || together.some((number) => Math.abs(number) > max))) return undefined;

  const spaced = text.replace(/,\s*/g, ', ').replace(/(?<=, )0+(?=\d)/g, '');
  const ambiguous = `${name} is given ${quoted(text)}, which is ambiguous`;
  const advice = `Write ${quoted(thousands)} if a comma marks thousands, or ${quoted(spaced)} if each one parts two values.`;
  const sweepsTwice = listsValues(where[0]) && !Array.isArray(usual) && new Set(apart).size < apart.length;
  if (isPadded || (sweepsTwice && !/\.\.|\[.*\[/.test(text))) throw new InputError(`${ambiguous}. ${advice}`);
  return `${ambiguous}, and each comma was taken to part two values. ${advice}`;
}

/** The sweeps, the rules that take a list and the lists of parameters, where they were typed with commas. */
function listsIn(experiment: Experiment, rules: Rules): TypedList[] {
  const takesList = (typed: string) => Array.isArray(rules[findName(typed, Object.keys(rules)) ?? '']?.default);
  const texts = (where: string[], settings: Settings = {}) =>
    Object.entries(settings ?? {}).flatMap(([name, text]) =>
      typeof text === 'string' && (listsValues(where[0]) || takesList(name)) ? [{ where: [...where, name], text }] : [],
    );
  const stillHolds = ({ where: [key, name] }: TypedList) =>
    key === 'variants' || ((key === 'rules' || listsValues(key)) && Array.isArray(experiment[key]?.[name]));
  return [
    ...texts(['sweep'], experiment.sweep),
    ...texts(['vary'], experiment.vary),
    ...texts(['rules'], experiment.rules),
    ...variantsOf(experiment).flatMap(([name, settings]) => texts(['variants', name], settings)),
    ...(experiment.typedLists ?? []).filter(stillHolds),
    ...strategyKeys.flatMap((key) =>
      parameterLists(experiment[key] ?? []).map(([name, text]) => ({ where: [key, name], text })),
    ),
  ];
}

export function checkThousands(experiment: Experiment, rules: Rules): string[] {
  return listsIn(experiment, rules).flatMap((list) => about(list.where, () => doubtAbout(list, rules)) ?? []);
}
