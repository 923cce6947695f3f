import type { Game } from '../engine/game.js';
import { printRuleValue, type RuleValues, withDefaults } from '../engine/rules.js';
import { RuleSet } from '../engine/ruleset.js';
import { strategiesOf } from '../strategies/catalogue.js';
import { type Experiment, type Mix, type Plan, SOLVING } from './experiment.js';
import { isSolving, type LabQuestion, type Table, type Texts } from './lab-settings.js';
import { planExperiment } from './plan.js';
import type { Sources } from './sources.js';
import { planTuning } from './tuning/plan-tuning.js';

export const planFor = (question: LabQuestion, experiment: Experiment, sources: Sources): Promise<Plan> =>
  (question === 'tune' ? planTuning : planExperiment)(experiment, sources, isSolving(question) ? SOLVING : {});

/** Every rule's value, where a text that is not allowed stands for the default. */
export function valuesOf({ rules: declared = {} }: Game, typed: Texts): RuleValues {
  const read = Object.entries(declared).map(([name, rule]) => [
    name,
    Object.hasOwn(typed, name) ? rule.read(typed[name]) : undefined,
  ]);
  return withDefaults(declared, Object.fromEntries(read));
}

/** The table under the form's rules. It runs the game's code, as does `valueIn`. `name` is for the experiment. */
export function tableOf(name: string, game: Game, rules: Texts, mixes: readonly Mix[]): Table & { ruleSet: RuleSet } {
  const ruleSet = new RuleSet(game, valuesOf(game, rules));
  return {
    ruleSet,
    game: name,
    players: ruleSet.play.players,
    strategy: ruleSet.hasDecisions ? Object.keys(strategiesOf(game))[0] : undefined,
    mixes,
    valueIn: (typed, rule) => printRuleValue(valuesOf(game, typed)[rule]),
  };
}
