import { printRuleValue } from '../../engine/rules.js';
import { printValues } from '../../experiment/tuning/values.js';
import type { ResultView } from '../view.js';

export function rulesAsPlayed({ facts, cells, experiment, ruleSets = cells.map(({ rules }) => rules) }: ResultView) {
  return Object.entries(facts.rules).map(([name, rule]) => {
    const tried = Object.hasOwn(experiment.vary, name) ? experiment.vary[name] : undefined;
    const played = Array.isArray(tried) ? tried : ruleSets.map((rules) => rules[name]);
    const values = tried && !Array.isArray(tried) ? [printValues(tried)] : [...new Set(played.map(printRuleValue))];
    const usual = printRuleValue(rule.default);
    const set = [experiment.rules, experiment.sweep, ...experiment.variants.map(({ rules }) => rules)].some(
      (rules) => name in rules,
    );
    // A default that follows other rules moves with them, which is no change of its own.
    const own = set || rule.follows === undefined;
    const mark = tried ? 'varies' : own && (values.length > 1 ? 'varies' : values[0] !== usual && 'changed');
    return { ...rule, name, values, mark, usual: rule.follows ?? usual };
  });
}

/** The rules that differ from their defaults in the same way in every cell, as `name=value`. */
export const changedRules = (view: ResultView): string[] =>
  rulesAsPlayed(view).flatMap(({ name, values, mark }) => (mark === 'changed' ? `${name}=${values[0]}` : []));
