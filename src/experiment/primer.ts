/** What a reader who has never met the game needs to be told. It is kept with the result, since the code is not. */
import type { Game } from '../engine/game.js';
import { isObject } from '../engine/plain-data.js';
import { handedOver, printRuleValue, type Rules, type RuleValues } from '../engine/rules.js';
import { RuleSet } from '../engine/ruleset.js';
import { printable } from '../engine/words.js';
import { strategiesOf } from '../strategies/catalogue.js';
import { type Primer, type StrategySpec, sourcesOf } from './experiment.js';
import type { Sources } from './sources.js';

const MOST_CANDIDATES = 200;

const textOf = (given: unknown): string | undefined => (typeof given === 'string' ? printable(given) : undefined);

/** The action whose amounts differ most shows best which is which. */
function exampleIn(ruleSet: RuleSet): Primer['example'] {
  const measure = ruleSet.play.notation?.measure;
  if (measure === undefined) return undefined;
  const actions = ruleSet.actions(ruleSet.play.start(), 0).slice(0, MOST_CANDIDATES);
  const variety = (action: unknown) => new Set(Object.values(measure(action))).size;
  const action = actions.reduce((best, each) => (variety(each) > variety(best) ? each : best));
  return { action: printable(ruleSet.print(action)), amounts: Object.entries(measure(action)) };
}

function described(name: string, entry: unknown): Primer['strategies'][number] {
  if (typeof entry === 'string') return { name, standsFor: printable(entry) };
  const { about, params = {} } = (isObject(entry) ? entry : {}) as { about?: unknown; params?: Rules };
  const declared = Object.entries(params).map(([key, param]) => ({
    name: key,
    default: printRuleValue(param.default),
    about: textOf(param.about),
  }));
  return { name, about: textOf(about), ...(declared.length > 0 && { params: declared }) };
}

export function primerOf(game: Game, rules: RuleValues, specs: readonly StrategySpec[], sources: Sources): Primer {
  // The games do not depend on these words, so a fault in them stops nothing. `sim check` reports it.
  const tried = <T>(tell: () => T): T | undefined => {
    try {
      return sources.guard.run(tell);
    } catch {
      return undefined;
    }
  };
  const rulebook = game.howToPlay && tried(() => String(game.howToPlay?.(handedOver(game.rules, rules))));
  const files = [...new Set(specs.flatMap(sourcesOf))].map((id) => {
    const strategy = sources.strategy(id);
    return { ...described(printable(strategy.name || sources.fallbackName(id)), strategy), fromFile: true };
  });
  return {
    about: textOf(game.about),
    rulebook: rulebook?.split('\n').map(printable).filter(Boolean),
    rules,
    example: tried(() => exampleIn(new RuleSet(game, rules))),
    strategies: [...Object.entries(strategiesOf(game)).map(([name, entry]) => described(name, entry)), ...files],
  };
}
