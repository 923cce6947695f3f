import { seeingState } from '../engine/ask.js';
import type { Game } from '../engine/game.js';
import { isObject } from '../engine/plain-data.js';
import type { RuleSet } from '../engine/ruleset.js';
import type { Choose, SolvedStrategy, Strategy } from '../engine/strategy.js';
import { battle as battleRules } from '../games/battle.js';
import { goal } from '../games/goal.js';
import { mud } from '../games/mud.js';
import { battleStrategies } from './battle.js';
import { type SearchStrategy, search } from './search.js';
import { bestResponse, counter, nash, optimal } from './solved.js';

/** A strategy for any game, which needs to list the legal actions. */
export interface GeneralStrategy {
  about: string;
  forRuleSet(ruleSet: RuleSet): Choose<unknown, unknown>;
}

export type CatalogueEntry =
  Strategy | SolvedStrategy | GeneralStrategy | SearchStrategy | Choose<unknown, unknown> | string;

/** Dice Battle with its strategies, some of which need the solver and so cannot stand among its rules. */
export const battle: typeof battleRules = { ...battleRules, strategies: { ...battleStrategies, nash, counter } };

export const builtInGames = { goal, battle, mud } as unknown as Readonly<Record<string, Game>>;

export const isSolved = (entry: unknown): entry is SolvedStrategy =>
  isObject(entry) && typeof entry.prepare === 'function' && typeof entry.revive === 'function';

export const random: GeneralStrategy = {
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

export const ownStrategies = (game: Game): Record<string, CatalogueEntry> => ({ ...game.strategies });

/** The names of those that need no solver. */
export const ownUnsolved = (game: Game): string[] =>
  Object.entries(ownStrategies(game)).flatMap(([name, entry]) => (isSolved(entry) ? [] : name));

/** A game's own strategies, its default first, and then those that every game has. */
export function strategiesOf(game: Game): Record<string, CatalogueEntry> {
  const own = ownStrategies(game);
  return { ...own, random, optimal, 'best-response': bestResponse, search, ...own };
}

/**
 * In release 1's records of a game made from battle, `random` is the one that every game has. Their seeds must give
 * the same games, so such a game records battle's `random` under this name.
 */
const BORROWED_RANDOM = 'battle.random';

const borrowsRandom = (game: Game): boolean =>
  game !== builtInGames.battle && ownStrategies(game).random === battleStrategies.random;

export const recordedName = (game: Game, name: string): string =>
  name === 'random' && borrowsRandom(game) ? BORROWED_RANDOM : name;

export function recordedStrategy(game: Game, name: string): CatalogueEntry | undefined {
  const catalogue = strategiesOf(game);
  if (borrowsRandom(game)) Object.assign(catalogue, { random, [BORROWED_RANDOM]: battleStrategies.random });
  return Object.hasOwn(catalogue, name) ? catalogue[name] : undefined;
}
