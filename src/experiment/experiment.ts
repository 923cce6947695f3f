import type { Objective } from '../engine/objective.js';
import type { RuleValue, RuleValues } from '../engine/rules.js';
import type { Setting } from './setting.js';
import type { settings } from './settings.js';

export type Settings = Readonly<Record<string, unknown>>;

/** Actions with weights, drawn anew at each decision. */
export interface Mix {
  name: string;
  mix: Readonly<Record<string, number | string>>;
}

/** A name, an action, the path of a file, a mix, or (in a program) a strategy or a function of what the seat sees. */
export type StrategyInput = string | Mix | { setup: unknown } | ((view: never, seat: number, luck: never) => unknown);

/** A list of values as it was typed, and the key of the experiment that it belongs to. */
export interface TypedList {
  where: readonly (string | number)[];
  text: string;
}

type Table = typeof settings;
export type SettingKey = keyof Table;
type Given = { -readonly [Key in keyof Table]: Table[Key] extends Setting<infer Typed, infer _> ? Typed : never };

/** What to simulate or solve. Flags, experiment files and programs are three spellings of this. */
export interface Experiment extends Pick<Given, 'game'>, Partial<Omit<Given, 'game'>> {
  /** @internal Seats that name no strategy are played by the solver. */
  solving?: boolean;
  /** @internal It is planned as a search, by `planTuning`. */
  tuning?: boolean;
  /** @internal It is planned as a ladder, by `planSkill`. */
  laddering?: boolean;
  /** @internal The lists in brackets of a YAML file. */
  typedLists?: readonly TypedList[];
}

/** An experiment with every name and value checked, as the record keeps it. */
export type ResolvedExperiment = { [Key in keyof Table]: Required<Table[Key]>['usual'] };

export const DEFAULT_MAX_STEPS = 10_000;

/** All that a worker needs to set a strategy up, as plain data. It has one of `name`, `source` and `mix`. */
export interface StrategySpec {
  label: string;
  /** Its name among the game's strategies. */
  name?: string;
  /** The id of a user's file or object. */
  source?: string;
  /** Actions as they are written, with weights. */
  mix?: [string, number][];
  params?: RuleValues;
  /** The id of what the solver prepared for it. */
  prepared?: string;
  /** Actions, as they are printed, that it may not take. */
  ban?: string[];
  /** Only for `search`: what finishes its games, and what it plays for. */
  rollouts?: StrategySpec;
  aim?: Objective;
}

export type SearchSpec = StrategySpec & { rollouts: StrategySpec; params: { budget: number } };

export const searches = (spec: StrategySpec): spec is SearchSpec => spec.rollouts !== undefined;

/** The ids of the users' code that a strategy needs. */
export const sourcesOf = (spec: StrategySpec): string[] => [spec, spec.rollouts].flatMap((each) => each?.source ?? []);

/** One rule set with one strategy for each player. */
export interface Cell {
  rules: RuleValues;
  variant: string | null;
  /** The value of each sweep in this cell. */
  swept: RuleValues;
  players: number;
  /** By player, indices into the plan's strategies; empty for a game without decisions. */
  lineup: number[];
}

/** What results need to know of a game, so that a report never has to load it. */
/** The game in its author's words. */
export interface Primer {
  about?: string;
  /** By paragraph. It and the example are written for `rules`. */
  rulebook?: string[];
  rules: RuleValues;
  /** An action as it is printed, and what it holds. */
  example?: { action: string; amounts: [name: string, amount: number][] };
  strategies: {
    name: string;
    about?: string;
    /** What it is another name for. */
    standsFor?: string;
    params?: { name: string; default: string; about?: string }[];
    fromFile?: boolean;
  }[];
}

export interface GameFacts {
  name: string;
  title: string;
  unit: string;
  actionName: string;
  rules: Record<string, { default: RuleValue; about?: string; houseRule?: string; follows?: string }>;
  metrics: Record<string, { about?: string; perPlayer: boolean }>;
  tracks?: Record<string, { about?: string; perPlayer?: boolean }>;
  /** What it is played for when an experiment does not say, unless that is the share. */
  objective?: Objective;
  /** It is played alone and ends with `table.finish`, so that winning means nothing. */
  playedForScore?: boolean;
  /** Whether the players win or lose together, as far as some trial games show. */
  cooperative?: boolean;
  /** Older records lack it. */
  primer?: Primer;
}

export interface Plan {
  experiment: ResolvedExperiment;
  /** The game's id among the sources. */
  game: string;
  facts: GameFacts;
  strategies: StrategySpec[];
  prepared: Record<string, unknown>;
  cells: Cell[];
  warnings: string[];
  /** Where a player searches: the foreseen seconds of one game in every cell, and whether they settled `n`. Not recorded. */
  forecast?: { secondsPerGame: number; choseGames: boolean };
}

export const mostPlayers = (cells: readonly Cell[]): number =>
  cells.reduce((most, cell) => Math.max(most, cell.players), 0);

/** Laid over an experiment, these leave player 1 to the solver, and with no opponent given, the others too. */
export const SOLVING: Partial<Experiment> = { solving: true, strategies: [], roundRobin: false, swapSeats: false };

/** What a question of this kind lays over an experiment. To a search, `exact` is part of the question. */
export function overridesFor(kind: string, exact: unknown): Partial<Experiment> {
  if (kind === 'tune') return { tuning: true, exact: typeof exact === 'boolean' ? exact : undefined };
  if (kind === 'skill') return { laddering: true };
  return kind === 'solve' ? SOLVING : {};
}

/** A cell's strategies, by player. */
export const specsOf = (plan: Pick<Plan, 'strategies'>, cell: Cell): StrategySpec[] =>
  cell.lineup.map((index) => plan.strategies[index]);
