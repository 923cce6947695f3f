import type { ZodType, z } from 'zod';
import type { Game } from '../engine/game.js';

/** @internal zod is slow to load, so whoever needs a schema brings it. */
export type Schema = (zod: typeof z) => ZodType;

/** Commands take flags by the group. `sampling` bears on no exact answer; the last two are for solve and tune alone. */
export const GROUPS = ['players', 'rules', 'sweep', 'sampling', 'solving', 'tuning'] as const;
export type Group = (typeof GROUPS)[number];

export interface Flag {
  about: string;
  /** What its value is called; a flag without one is a switch. */
  value?: string;
  repeats?: boolean;
}

/** A setting that users give as `Given`, and that a checked experiment holds as `Value`. */
export interface Setting<Given = unknown, Value = unknown> {
  /** For the editor of an experiment file, and for `--help` where there is no `help`. */
  about: string;
  help?: string;
  /** @internal Its form in an experiment file. Any `text` will do, so quotes around it may be meant. */
  file: 'text' | 'name' | 'amount' | 'switch' | 'rules' | 'sweep' | 'variants' | 'strategies' | Schema;
  /** Named after the key unless it has a `name`. With `pairs`, which shows how, each value is name=value. */
  flag?: Omit<Flag, 'about'> & { group: Group; name?: string; pairs?: string };
  /** The values of its flag, where plain text will not do. */
  print?(value: Value): string[];
  /** The default, which is also what a record from before the setting means. */
  usual?: Value;
  /** It changes no result, and so has no part in a run's id. */
  neutral?: boolean;
  /** Checks what was given, and gives the default if there is no `usual`. Without it, the planner has to. */
  read?(given: Given | undefined, game: Game, others: Readonly<Record<string, unknown>>): Value;
  /** @internal What a record or a cluster's job must hold. */
  stored?: Schema;
}

export const setting = <Given, Value>(declared: Setting<Given, Value>) => declared;

/** One that workers need in order to play, so that every task carries it. */
export const taskSetting = <Given, Value>(
  declared: Setting<Given, Value>,
): Setting<Given, Value> & { inTask: true } => ({ ...declared, inTask: true });

export const onOrOff = (group: Group, about: string) =>
  setting<boolean, boolean>({
    about,
    file: 'switch',
    flag: { group },
    usual: false,
    read: (given) => given === true,
    stored: (z) => z.boolean(),
  });

export const flagNameOf = (key: string): string => key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
