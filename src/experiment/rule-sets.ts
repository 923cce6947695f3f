import { about, InputError } from '../engine/errors.js';
import type { Game } from '../engine/game.js';
import { foldName, requireName } from '../engine/names.js';
import { type RuleValue, type RuleValues, readRule, readRules, withDefaults } from '../engine/rules.js';
import { printable, quoted } from '../engine/words.js';
import type { Cell, Experiment, ResolvedExperiment, Settings } from './experiment.js';
import { grid, readSweep, requireCellCount } from './sweep.js';

type RulePoint = Pick<Cell, 'rules' | 'variant' | 'swept'>;
type RuleSettings = Pick<ResolvedExperiment, 'preset' | 'rules' | 'sweep' | 'variants'>;

export const isParameterSweep = (name: string): boolean => name.includes('.');

export const variantsOf = ({ variants }: Experiment): [string, Settings][] =>
  variants instanceof Map ? [...variants] : Object.entries(variants ?? {});

function readPreset(game: Game, typed: unknown): [string, RuleValues] {
  const name = requireName('preset', String(typed), Object.keys(game.presets ?? {}));
  return [name, readRules(game.rules ?? {}, game.presets?.[name] ?? {})];
}

/** The rules that a checked experiment sets, by its preset or by name. */
export const setRules = (game: Game, { preset, rules }: Pick<RuleSettings, 'preset' | 'rules'>): RuleValues => ({
  ...(preset !== null && readPreset(game, preset)[1]),
  ...rules,
});

function readSettings(game: Game, given: Settings, where: string[]): RuleValues {
  for (const [name, value] of Object.entries(given)) {
    if (value !== undefined) about([...where, name], () => readRule(game.rules ?? {}, name, value));
  }
  return about(where, () => readRules(game.rules ?? {}, given));
}

function readVariant(game: Game, name: string, given: Settings): RuleValues {
  const where = ['variants', name];
  const presetKey = Object.keys(given).find((key) => foldName(key) === 'preset');
  if (presetKey === undefined) return readSettings(game, given, where);
  const [, preset] = about([...where, presetKey], () => readPreset(game, given[presetKey]));
  return { ...preset, ...readSettings(game, { ...given, [presetKey]: undefined }, where) };
}

/** Later wins: the defaults, the preset, `rules`, the variant, the rules named in `pinned`, the sweep. */
export function expandRuleSets(
  game: Game,
  experiment: Experiment,
  pinned: Settings = {},
): { points: RulePoint[]; settings: RuleSettings; warnings: string[] } {
  const declared = game.rules ?? {};
  const [preset, presetRules] =
    experiment.preset === undefined ? [null, {}] : about(['preset'], () => readPreset(game, experiment.preset));
  const rules = readSettings(game, experiment.rules ?? {}, ['rules']);
  const forced = readRules(declared, pinned);
  const sweeps: [string, RuleValue[]][] = [];
  for (const [typed, given] of Object.entries(experiment.sweep ?? {})) {
    if (isParameterSweep(typed)) continue;
    about(['sweep', typed], () => {
      const [name, values] = readSweep(declared, typed, given, 'rule');
      if (sweeps.some(([swept]) => swept === name)) throw new InputError(`The rule ${name} is swept twice. Keep one.`);
      if (name in forced) throw new InputError(`The rule ${name} is both set and swept. Keep one.`);
      sweeps.push([name, values]);
    });
  }

  const variants = variantsOf(experiment).map(([name, given]) => ({
    name: printable(name).trim(),
    rules: readVariant(game, name, given ?? {}),
  }));
  const warnings = variants.flatMap(({ name, rules: own }) =>
    Object.keys(own)
      .filter((rule) => rule in forced || sweeps.some(([swept]) => swept === rule))
      .map((rule) => `The variant ${quoted(name)} sets ${rule}, but that is overridden.`),
  );
  const sweptPoints = grid(sweeps);
  requireCellCount(sweptPoints.length * variants.length);
  const points = (variants.length > 0 ? variants : [{ name: null, rules: {} }]).flatMap((variant) =>
    sweptPoints.map((swept) => ({
      rules: withDefaults(declared, { ...presetRules, ...rules, ...variant.rules, ...forced, ...swept }),
      variant: variant.name,
      swept,
    })),
  );
  return { points, settings: { preset, rules, sweep: Object.fromEntries(sweeps), variants }, warnings };
}
