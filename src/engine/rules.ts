import type { Dice } from './dice/dice.js';
import { InputError } from './errors.js';
import { findName, foldName, nearestName, requireName } from './names.js';
import { copyData } from './plain-data.js';
import { grouped, listed, quoted } from './words.js';

export type RuleValue = number | string | boolean | readonly number[];
export type RuleValues = Record<string, RuleValue>;

export interface RuleOptions {
  about?: string;
  /** Marks a point that the game's description left open, and gives the reason for the default. */
  houseRule?: string;
}

export interface NumberOptions extends RuleOptions {
  min?: number;
  max?: number;
  /** A default that depends on rules declared earlier. */
  follows?: { text: string; value(rules: Readonly<Record<string, number>>): number };
}

/** A constant of a game, or a parameter of a strategy, that users can set and sweep. */
export interface Rule<T extends RuleValue = RuleValue> extends NumberOptions {
  default: T;
  /** What it takes, in words. */
  expects: string;
  options?: readonly string[];
  /** The value that `given` (typed text or data) stands for, or undefined if it is not allowed. */
  read(given: unknown): T | undefined;
  /** Why `given` is not allowed, where `expects` does not say enough. */
  whyNot?(given: unknown): string | undefined;
  /** For a rule that is kept as text: the dice that a game or a strategy receives in its place. */
  revive?(text: string): Dice<number>;
}

export type Rules = Record<string, Rule>;
/** The rules as they are set, swept and recorded. */
export type SettingsOf<R> = { readonly [Name in keyof R]: R[Name] extends { default: infer T } ? T : never };
/** The rules as a game or a strategy receives them. */
export type ValuesOf<R> = {
  readonly [Name in keyof R]: R[Name] extends Dice<number>
    ? Dice<number>
    : R[Name] extends { default: infer T }
      ? T
      : never;
};

export function readNumber(given: unknown): number | undefined {
  if (typeof given === 'number') return Number.isFinite(given) ? given : undefined;
  if (typeof given !== 'string') return undefined;
  const text = given.trim().replace(/(?<=\d)_(?=\d)/g, '');
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? readNumber(Number(text)) : undefined;
}

export function readFlag(given: unknown): boolean | undefined {
  const text = String(given).trim().toLowerCase();
  if (['true', 'yes', 'on', '1'].includes(text)) return true;
  return ['false', 'no', 'off', '0'].includes(text) ? false : undefined;
}

function range({ min, max }: NumberOptions): string {
  if (min !== undefined && max !== undefined) return ` from ${grouped(min)} to ${grouped(max)}`;
  if (min !== undefined) return ` of ${grouped(min)} or more`;
  return max === undefined ? '' : ` of ${grouped(max)} or less`;
}

function readWithin(given: unknown, { min = -Infinity, max = Infinity }: NumberOptions, whole: boolean) {
  const value = readNumber(given);
  if (value === undefined || value < min || value > max || (whole && !Number.isSafeInteger(value))) return undefined;
  // Parsing yields boxed doubles and -0; a true small integer keeps the game's arithmetic fast.
  return (value | 0) === value ? value | 0 : value;
}

export function integer(value: number, options: NumberOptions = {}): Rule<number> {
  const expects = `a whole number${range(options)}`;
  return { ...options, default: value, expects, read: (given) => readWithin(given, options, true) };
}

export function decimal(value: number, options: NumberOptions = {}): Rule<number> {
  const expects = `a number${range(options)}`;
  return { ...options, default: value, expects, read: (given) => readWithin(given, options, false) };
}

export function flag(value: boolean, options: RuleOptions = {}): Rule<boolean> {
  return { ...options, default: value, expects: 'true or false', read: readFlag };
}

/** One of several words. The first is the default. */
export function choice<const T extends string>(words: readonly [T, ...T[]], options: RuleOptions = {}): Rule<T> {
  const read = (given: unknown) => findName(String(given), words) as T | undefined;
  return { ...options, default: words[0], expects: listed(words, 'or'), options: words, read };
}

export function integers(value: readonly number[], options: NumberOptions = {}): Rule<readonly number[]> {
  const read = (given: unknown): number[] | undefined => {
    const inner = typeof given === 'string' ? given.trim().replace(/^\[(.*)\]$|^none$/i, '$1') : given;
    const items = typeof inner === 'string' ? inner.split(/[\s,;]+/).filter(Boolean) : [inner].flat();
    const values = items.map((item) => readWithin(item, options, true));
    return values.every((item) => item !== undefined) ? values : undefined;
  };
  return { ...options, default: value, expects: `a list of whole numbers${range(options)}`, read };
}

export function printRuleValue(value: RuleValue): string {
  return Array.isArray(value) ? `[${value.join(',')}]` : String(value);
}

/** Checks one typed name and value against the declared rules. */
export function readRule(declared: Rules, typed: string, given: unknown, kind = 'rule'): [string, RuleValue] {
  const name = requireName(kind, typed, Object.keys(declared));
  const rule = declared[name];
  const value = rule.read(given);
  if (value !== undefined) return [name, value];
  const cause = rule.whyNot?.(given);
  if (cause !== undefined)
    throw new InputError(`The ${kind} ${name} must be ${rule.expects}; got ${quoted(given)}. ${cause}`);
  const withoutThousands = String(given).replace(/(?<=\d)[,'’\s](?=\d{3}\b)/g, '');
  const isGrouped = typeof given === 'string' && rule.read(withoutThousands) !== undefined;
  const nearest = isGrouped ? withoutThousands : nearestName(String(given), rule.options ?? []);
  const hint = nearest === undefined ? '' : ` Did you mean '${nearest}'?`;
  throw new InputError(`The ${kind} ${name} must be ${rule.expects}; got ${quoted(given)}.${hint}`);
}

export function readRules(declared: Rules, given: Readonly<Record<string, unknown>>, kind = 'rule'): RuleValues {
  const typed = Object.keys(given).filter((name) => given[name] !== undefined);
  const twice = typed.find((name, at) => typed.findIndex((other) => foldName(other) === foldName(name)) < at);
  if (twice !== undefined) throw new InputError(`The ${kind} ${quoted(twice)} is set twice. Keep one.`);
  // In the order declared, so that the order of typing never changes a run's id or folder.
  const order = Object.keys(declared);
  const read = typed.map((name) => readRule(declared, name, given[name], kind));
  return Object.fromEntries(read.sort(([a], [b]) => order.indexOf(a) - order.indexOf(b)));
}

/** Every declared rule, in the order declared. */
export function withDefaults(declared: Rules, given: Readonly<Partial<RuleValues>>): RuleValues {
  const values: RuleValues = {};
  for (const [name, rule] of Object.entries(declared)) {
    values[name] = given[name] ?? rule.follows?.value(values as Record<string, number>) ?? rule.default;
  }
  return values;
}

/** A copy of the values for a game's or a strategy's own code, in which dice are dice. */
export function handedOver(declared: Rules | undefined, values: RuleValues): RuleValues {
  const handed = Object.entries(values).map(([name, value]) => [
    name,
    declared?.[name]?.revive?.(String(value)) ?? copyData(value),
  ]);
  return Object.fromEntries(handed);
}
