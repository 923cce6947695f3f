import type { Dice } from './dice/dice.js';
import type { Game } from './game.js';
import type { Rules, RuleValues, ValuesOf } from './rules.js';

/** A strategy's only source of chance: a stream of its own. */
export interface Luck {
  roll<T>(dice: Dice<T>): T;
  pick(weights: readonly number[]): number;
}

export type Choose<View, Action> = (view: View, seat: number, luck: Luck) => Action;

/** A player that lives for one game, and may remember what it likes. */
export interface Mind<View, Action> {
  choose(view: View, seat: number, luck: Luck): Action;
  /** Called after each step with the actions taken in it, by seat. */
  observe?(actions: readonly (Action | undefined)[], view: View, seat: number): void;
}

/** A function of what the seat sees; dice that roll an action; or, for a strategy with memory, a mind for each game. */
export type Player<View, Action> = Choose<View, Action> | Dice<Action> | { eachGame(): Mind<View, Action> };

/** @internal All that a function of the state gives, where it only looks the state up. */
export interface Listing {
  entries(): Iterable<[state: unknown, result: unknown]>;
  otherwise: unknown;
}

/** @internal By function. */
export const listings = new WeakMap<object, Listing>();

/** What a built-in strategy may ask of the solver before a run. The answers are plain data, kept in the record. */
export interface Solver {
  optimal(): Promise<unknown>;
  /** The best response to the other players of the cell. */
  bestResponse(): Promise<unknown>;
  /** For each seat and each action that the other seat might always take, the best opening reply. */
  bestReplies(): Promise<unknown>;
}

export interface Strategy<Values = RuleValues, View = unknown, Action = unknown, P = Rules> {
  name?: string;
  about?: string;
  params?: P;
  /** Runs once for a rule set. */
  setup(rules: Values, params: ValuesOf<P>): Player<View, Action>;
}

/** A strategy that the solver prepares on the main thread. */
export interface SolvedStrategy<View = unknown, Action = unknown> {
  about: string;
  prepare(solver: Solver): Promise<unknown>;
  revive(prepared: unknown): Player<View, Action>;
}

/** By name: a strategy, a bare function, or another name with parameters, such as `'hold:at=20'`. */
export type Strategies<Values, View, Action, Params> = {
  [Name in keyof Params]: Strategy<Values, View, Action, Params[Name]> | Choose<View, Action | KeepsLiteral> | string;
};

/** With some literal among the expected types, TypeScript reads `() => 'roll'` as returning that word, not any string. */
type KeepsLiteral = '';

/** With the game as its first argument, the strategy's rules, view and actions are typed. */
export function defineStrategy<R extends Rules, State, Action, View, Notes, M extends string, S, P extends Rules>(
  game: Game<R, State, Action, View, Notes, M, S>,
  strategy: Strategy<ValuesOf<R>, View, NoInfer<Action>, P>,
): Strategy<ValuesOf<R>, View, Action, P>;
export function defineStrategy<Values = RuleValues, View = unknown, const Action = unknown, P extends Rules = Rules>(
  strategy: Strategy<Values, View, Action, P>,
): Strategy<Values, View, Action, P>;
export function defineStrategy(first: object, strategy?: object): object {
  return strategy ?? first;
}
