import type { Game } from '../engine/game.js';
import { findName, foldName } from '../engine/names.js';
import type { Experiment, Settings } from './experiment.js';

function without(settings: Settings | undefined, ...overriding: (Settings | undefined)[]): Settings {
  const taken = new Set(overriding.flatMap((names) => Object.keys(names ?? {})).map(foldName));
  return Object.fromEntries(Object.entries(settings ?? {}).filter(([name]) => !taken.has(foldName(name))));
}

/** Flags win over a file: a rule that a flag sets, sweeps or presets loses whatever the file said of it. */
export function withOverrides(file: Experiment, flags: Partial<Experiment>, game: Game): Experiment {
  const given = Object.fromEntries(Object.entries(flags).filter(([, value]) => value !== undefined));
  const preset = game.presets?.[findName(flags.preset ?? '', Object.keys(game.presets)) ?? ''];
  return {
    ...file,
    ...(flags.roundRobin && { opponents: undefined }),
    ...(flags.opponents && { roundRobin: undefined }),
    ...(flags.seats && { strategies: undefined, opponents: undefined, roundRobin: undefined }),
    ...((flags.strategies || flags.opponents || flags.roundRobin) && { seats: undefined }),
    ...(flags.solving && { ban: undefined }),
    ...((flags.maximize ?? flags.minimize) && { maximize: undefined, minimize: undefined }),
    ...given,
    rules: { ...without(file.rules, flags.rules, flags.sweep, preset), ...flags.rules },
    sweep: { ...without(file.sweep, flags.rules, flags.sweep, preset), ...flags.sweep },
    vary: { ...without(file.vary, flags.rules, flags.vary, preset), ...flags.vary },
    target: { ...without(file.target, flags.target), ...flags.target },
  };
}
