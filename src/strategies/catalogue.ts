import { seeingState } from '../engine/ask.js';
import type { Game } from '../engine/game.js';
import type { RuleSet } from '../engine/ruleset.js';
import type { Choose, SolvedStrategy, Strategy } from '../engine/strategy.js';
import { battle } from '../games/battle.js';
import { goal } from '../games/goal.js';
import { mud } from '../games/mud.js';
import { battleStrategies } from './battle.js';
import { bestResponse, counter, nash, optimal } from './solved.js';

/** A strategy for any game, which needs to list the legal actions. */
export interface GeneralStrategy {
  about: string;
  forRuleSet(ruleSet: RuleSet): Choose<unknown, unknown>;
}

export type CatalogueEntry = Strategy | SolvedStrategy | GeneralStrategy | Choose<unknown, unknown> | string;

export const builtInGames: Readonly<Record<string, Game>> = { goal, battle, mud } as Record<string, unknown> as Record<
  string,
  Game
>;

const attached = new Map<unknown, object>([[battle, { ...battleStrategies, nash, counter }]]);

const random: GeneralStrategy = {
  about: 'Each legal action with equal chance',
  forRuleSet(ruleSet) {
    const choose: Choose<unknown, unknown> = (state, seat, luck) => {
      const actions = ruleSet.actions(state, seat);
      return actions[luck.pick(actions.map(() => 1))];
    };
    seeingState.add(choose);
    return choose;
  },
};

export const ownStrategies = (game: Game): Record<string, CatalogueEntry> => ({
  ...game.strategies,
  ...attached.get(game),
});

/** A game's own strategies, its default first, and then those that every game has. */
export function strategiesOf(game: Game): Record<string, CatalogueEntry> {
  const own = ownStrategies(game);
  return { ...own, random, optimal, 'best-response': bestResponse, ...own };
}
