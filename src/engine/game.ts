import type { Dice } from './dice/dice.js';
import type { Rules, SettingsOf, ValuesOf } from './rules.js';
import type { Luck, Strategies } from './strategy.js';

declare const metricSlot: unique symbol;
/** What `setup` receives for each declared metric or track, to pass to the table. */
export type Metric = number & { readonly [metricSlot]: true };

export interface MetricOptions {
  about?: string;
  /** Counted for each player; otherwise once for the whole game. */
  perPlayer?: boolean;
}

/** All chance, all decisions and the end of the game pass through the table. Seats count from 0. */
export interface Table<Action = never> {
  /** Rolls a seat's dice or, without a seat, dice that belong to nobody. */
  roll<T>(dice: Dice<T>, seat?: number): T;
  /** Draws an index with the given odds, for chances that depend on the state, such as a deck. */
  pick(weights: readonly number[], seat?: number): number;
  /** Takes a random card out of a list, and returns it. The others keep their order. */
  deal<T>(cards: T[], seat?: number): T;
  /** Puts a list in random order, and returns it. Where dealing will do, it suits the solver far better. */
  shuffle<T>(cards: T[], seat?: number): T[];
  /** A seat's decision. A step holds at most one, and takes it before any roll or change. */
  ask(seat: number): Action;
  /** Every seat's decision, taken at the same time. */
  askAll(): Action[];
  /** Adds a whole number, 1 by default, to a metric. */
  count(metric: Metric, seat?: number, amount?: number): void;
  /** Adds a whole number to a metric: a seat's, if the metric is per player. */
  add(metric: Metric, amount: number, seat?: number): void;
  /** Records where one of the game's `tracks` stands now: a seat's, if the track is per player. */
  track(track: Metric, value: number, seat?: number): void;
  /** Adds one to the length, in a game that `countsLength`. */
  tick(): void;
  /** Ends the game, won by one seat or by a team. Scores go by seat. */
  win(seats: number | readonly number[], scores?: readonly number[]): void;
  /** Ends the game, drawn among these seats or among all. */
  draw(seats?: readonly number[], scores?: readonly number[]): void;
  /** Ends the game, lost by all. */
  lose(scores?: readonly number[]): void;
  /** Ends the game on its scores, by seat. The highest wins, unless the game's objective is to minimize the score. */
  finish(scores: readonly number[]): void;
  /** Tells a person what happened. Call it as `table.say?.(...)`, which costs nothing in a simulation. */
  say?(text: string): void;
  name(seat: number): string;
}

/** How actions are written and measured. By default an action is written as it prints, and not measured. */
export interface Notation<Action> {
  print?(action: Action): string;
  /** Returns undefined for text that is no action at all, and a `refusal` for one that breaks the rules. */
  parse?(text: string): { action: Action } | { refusal: string } | undefined;
  /** Named amounts, which `solve` averages over optimal play. */
  measure?(action: Action): Readonly<Record<string, number>>;
  /** What to ask a person for, in place of a list of the actions. */
  prompt?: string;
}

/** Promises that make exact answers cheap. They never change a simulated game. */
export interface Structure<State, Action> {
  /** Players take one step each in seat order, never affect each other, and the first to finish wins. */
  race?: { giveTurn(state: State, seat: number): void };
  /**
   * Every step is an `askAll()` round that does not depend on the state: two rounds that do the same to the opening
   * state do the same to every state. With `rollAction`, the step calls that function once for each seat, and the
   * seat's action and dice matter only through what it returns.
   */
  rounds?: { rollAction?(action: Action, seat: number, table: Table<Action>): unknown };
}

/** A game under one set of rules. */
export interface Play<State, Action = never, View = State, Notes = undefined> {
  players: number;
  /** A new opening state, as plain data. */
  start(): State;
  /** The legal actions: one list for the whole game, or one for each decision. */
  actions?: readonly Action[] | ((state: NoInfer<State>, seat: number) => readonly Action[]);
  /** Checks an action without listing them all, where the list is long and the same at every decision. */
  isLegal?(action: NoInfer<Action>): boolean;
  notation?: Notation<NoInfer<Action>>;
  /** What a seat may see, in a game with hidden information. */
  view?(state: NoInfer<State>, seat: number): View;
  /** Makes up a state that fits the view of a seat that is about to choose. Without it, `search` finds some itself. */
  imagine?(view: NoInfer<View>, seat: number, luck: Luck): NoInfer<State>;
  /** A new scratch pad for metrics that need a memory. The course of the game must not depend on it. */
  notes?(): Notes;
  /** Moves the game on by changing `state`. */
  step(state: NoInfer<State>, table: Table<NoInfer<Action>>, notes: NoInfer<Notes>): void;
  /** Length is the number of `table.tick()` calls, not of steps. */
  countsLength?: boolean;
  /** Where the game stands, for a person who is about to move. */
  status?(view: NoInfer<View>, name: (seat: number) => string): string;
  structure?: Structure<NoInfer<State>, NoInfer<Action>>;
}

export interface RuleCheck {
  refuse(message: string): never;
  warn(message: string): void;
}

export interface Game<
  R extends Rules = Rules,
  State = unknown,
  Action = unknown,
  View = unknown,
  Notes = unknown,
  MetricName extends string = string,
  Params = Record<string, Rules>,
  TrackName extends string = string,
> {
  name: string;
  title?: string;
  about?: string;
  /** What length is counted in, in the singular. */
  unit?: string;
  /** What one action is called, in the singular. */
  actionName?: string;
  rules?: R;
  presets?: Record<string, Partial<SettingsOf<NoInfer<R>>>>;
  metrics?: Record<MetricName, MetricOptions>;
  /** Values to follow over the course of a game with `table.track`, such as hit points or the lead. */
  tracks?: Record<TrackName, MetricOptions>;
  /** What the game is played for, where that is not the share of wins: `{ maximize: 'score' }`, for one. */
  objective?: { maximize: string } | { minimize: string };
  /** Checks rules against each other. */
  check?(rules: ValuesOf<R>, check: RuleCheck): void;
  /** The rulebook, for `sim play`. */
  howToPlay?(rules: ValuesOf<R>): string;
  /** Runs once for a rule set, and builds what can be built ahead. */
  setup(rules: ValuesOf<R>, metrics: Record<NoInfer<MetricName | TrackName>, Metric>): Play<State, Action, View, Notes>;
  /** The first is the default for every player. */
  strategies?: Strategies<ValuesOf<R>, NoInfer<View>, NoInfer<Action>, Params>;
}

export type AnyPlay = Play<unknown, unknown, unknown, unknown>;

export function defineGame<
  R extends Rules = Record<never, never>,
  State = unknown,
  Action = unknown,
  View = State,
  Notes = unknown,
  MetricName extends string = never,
  Params = Record<never, never>,
  TrackName extends string = never,
>(
  game: Game<R, State, Action, View, Notes, MetricName, Params, TrackName>,
): Game<R, State, Action, View, Notes, MetricName, Params, TrackName> {
  return game;
}

/** Wraps what `setup` returns, so that TypeScript infers the state from `start` and the actions from `actions`. */
export function definePlay<State, const Action = never, View = State, Notes = undefined>(
  play: Play<State, Action, View, Notes>,
): Play<State, Action, View, Notes> {
  return play;
}
