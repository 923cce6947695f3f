/** What follows from the table of settings for a checked experiment: reading it, naming it, storing and sending it. */
import type { ZodType, z } from 'zod';
import { about } from '../engine/errors.js';
import type { Game } from '../engine/game.js';
import { keyOf } from '../engine/plain-data.js';
import {
  DEFAULT_MAX_STEPS,
  type Experiment,
  type ResolvedExperiment,
  type SettingKey,
  type StrategyInput,
} from './experiment.js';
import { flagNameOf, GROUPS, type Setting } from './setting.js';
import { settings } from './settings.js';

export const settingList = Object.entries(settings).map(([key, declared]) => ({
  key: key as SettingKey,
  ...(declared as Setting),
}));

type StrategyKey = { [Key in SettingKey]: readonly StrategyInput[] extends Experiment[Key] ? Key : never }[SettingKey];
/** The settings that list strategies, and so may name files. */
export const strategyKeys = settingList.flatMap(({ key, file }) => (file === 'strategies' ? [key as StrategyKey] : []));

/** In the order of the help. */
export const settingFlags = GROUPS.flatMap((group) =>
  settingList.flatMap(({ key, about, help = about, flag, print }) =>
    flag?.group === group ? [{ key, name: flagNameOf(key), about: help, print, ...flag }] : [],
  ),
);

/** Every record has these, and every run's id hashes them in this order. The list must never change. */
const ORIGINAL: SettingKey[] = [
  ...(['name', 'description', 'game', 'preset', 'rules', 'sweep', 'variants', 'strategies', 'opponents'] as const),
  ...(['roundRobin', 'swapSeats', 'n', 'precision', 'confidence', 'seed', 'rng', 'maxSteps'] as const),
];
const UNSAMPLED = { n: 0, precision: null, confidence: 0, seed: '', rng: '', maxSteps: null };
const added = settingList.filter(({ key }) => !ORIGINAL.includes(key));

const isUsual = (experiment: ResolvedExperiment, key: SettingKey): boolean =>
  keyOf(experiment[key]) === keyOf(settings[key].usual);

/** Those without a `read` are left at `usual`, for the planner to fill in. */
export function readSettings(experiment: Experiment, game: Game): ResolvedExperiment {
  const values = settingList.map(({ key, usual, read }) => {
    const unread = read === undefined || (experiment[key] === undefined && usual !== undefined);
    return [key, unread ? structuredClone(usual) : about([key], () => read(experiment[key], game, { ...experiment }))];
  });
  return Object.fromEntries(values);
}

/** A record from before a setting existed means its default. */
export function withAddedSettings(stored: object): object {
  const lacking = added.filter(({ key }) => !(key in stored));
  return { ...stored, ...Object.fromEntries(lacking.map(({ key, usual }) => [key, structuredClone(usual)])) };
}

/** What a run's id hashes. An added setting counts only where it is used, so that it renames no earlier run. */
export function identifying(experiment: ResolvedExperiment, sampled: boolean): object {
  const used = added.filter(
    ({ key, flag, neutral }) => !neutral && !isUsual(experiment, key) && (sampled || flag?.group !== 'sampling'),
  );
  const keys = [...ORIGINAL, ...used.map(({ key }) => key).sort()];
  return { ...Object.fromEntries(keys.map((key) => [key, experiment[key]])), ...(!sampled && UNSAMPLED) };
}

/** The flags that give this experiment, less those at their defaults. With `only`, no others. */
export function settingWords(experiment: ResolvedExperiment, sampled: boolean, only?: readonly SettingKey[]): string[] {
  return settingFlags.flatMap(({ key, name, group, value, print }) => {
    if (isUsual(experiment, key) || (group === 'sampling' && !sampled) || only?.includes(key) === false) return [];
    if (value === undefined) return [`--${name}`];
    const texts = print?.(experiment[key]) ?? [experiment[key]].flat().map(String);
    return texts.flatMap((text) => (text.startsWith('-') ? [`--${name}=${text}`] : [`--${name}`, text]));
  });
}

type TaskKey = { [Key in SettingKey]: (typeof settings)[Key] extends { inTask: true } ? Key : never }[SettingKey];
export type TaskSettings = Pick<ResolvedExperiment, TaskKey> & { maxSteps: number };
const inTask = settingList.filter((declared) => 'inTask' in declared);

export function taskSettings(experiment: Pick<ResolvedExperiment, TaskKey>): TaskSettings {
  const values = Object.fromEntries(inTask.map(({ key }) => [key, experiment[key as TaskKey]]));
  return { ...values, maxSteps: experiment.maxSteps ?? DEFAULT_MAX_STEPS } as TaskSettings;
}

/** @internal */
export const taskShape = (zod: typeof z) =>
  Object.fromEntries(inTask.map(({ key, stored }) => [key, stored?.(zod) ?? zod.never()])) as {
    [Key in TaskKey]: ZodType<TaskSettings[Key]>;
  };

/** @internal */
export const recordShape = (zod: typeof z): Record<string, ZodType> =>
  Object.fromEntries(settingList.flatMap(({ key, stored }) => (stored ? [[key, stored(zod)]] : [])));
