import { defineGame } from 'dicesim';
import { SHARE } from '../../src/engine/objective.js';
import { withDefaults } from '../../src/engine/rules.js';
import { RuleSet } from '../../src/engine/ruleset.js';

export const ruleSetOf = (game, rules = {}) => new RuleSet(game, withDefaults(game.rules ?? {}, rules));

export const taskFor = (game, { rules, ...more } = {}) => ({
  ruleSet: ruleSetOf(game, rules),
  budget: 200,
  rollouts: undefined,
  trustsRollouts: more.rollouts !== undefined,
  objective: SHARE,
  isBanned: undefined,
  ...more,
});

export const gameWith = (play, more = {}) =>
  defineGame({ name: 'toy', setup: (_, metrics) => (typeof play === 'function' ? play(metrics) : play), ...more });

export const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);

/** The part of the items that are each value. */
export function sharesOf(items) {
  const shares = {};
  for (const item of items) shares[item] = (shares[item] ?? 0) + 1 / items.length;
  return shares;
}
