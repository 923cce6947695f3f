import { integer, type Rule } from '../engine/rules.js';

export const SEARCH_BUDGET = { usual: 200, least: 2, most: 100_000 };

/** The planner finds the strategy, since only it knows the game's. */
const rollouts: Rule<string> = {
  default: 'random',
  about: 'The strategy that finishes those games',
  expects: 'the name or the file of a strategy',
  read: (given) => (typeof given === 'string' && given.trim() !== '' ? given.trim() : undefined),
};

/** It is set up from a whole spec, with its rollouts and its objective, and so has no `setup` of its own. */
export const search = {
  about: 'Plays games out in its head before each decision, and takes the move that does best',
  searches: true,
  params: {
    budget: integer(SEARCH_BUDGET.usual, {
      min: SEARCH_BUDGET.least,
      max: SEARCH_BUDGET.most,
      about: 'Games that it plays out for a decision',
    }),
    rollouts,
    version: integer(1, { min: 1, max: 1, about: 'Its method, which keeps a recorded seed giving the same games' }),
  },
} as const;

export type SearchStrategy = typeof search;
