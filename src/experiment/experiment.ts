import type { Generator } from '../engine/random/streams.js';
import type { RuleValue, RuleValues } from '../engine/rules.js';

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

/** What to simulate or solve. Flags, experiment files and programs are three spellings of this. */
export interface Experiment {
  name?: string;
  description?: string;
  /** A built-in game's name, the path of a game file, or (in a program) a game. */
  game: string | { name: string; setup: unknown };
  preset?: string;
  rules?: Settings;
  /** By rule, or by `strategy.<parameter>`: a list of values, or text such as `5..9`. */
  sweep?: Settings;
  /** Named rule sets. Each may name a `preset`. */
  variants?: Readonly<Record<string, Settings>> | Map<string, Settings>;
  strategies?: readonly StrategyInput[];
  opponents?: readonly StrategyInput[];
  roundRobin?: boolean;
  swapSeats?: boolean;
  n?: number | string;
  precision?: number | string;
  confidence?: number | string;
  seed?: string | number;
  rng?: string;
  maxSteps?: number | string;
  /** @internal Seats that name no strategy are played by the solver. */
  solving?: boolean;
  /** @internal The lists in brackets of a YAML file. */
  typedLists?: readonly TypedList[];
}

/** An experiment with every name and value checked, as the record keeps it. */
export interface ResolvedExperiment {
  name: string;
  description: string | null;
  game: string;
  preset: string | null;
  rules: RuleValues;
  sweep: Record<string, RuleValue[]>;
  variants: { name: string; rules: RuleValues }[];
  strategies: string[];
  opponents: string[];
  roundRobin: boolean;
  swapSeats: boolean;
  n: number;
  precision: number | null;
  confidence: number;
  seed: string;
  rng: Generator;
  /** Null where the user left the default. */
  maxSteps: number | null;
}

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
}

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
export interface GameFacts {
  name: string;
  title: string;
  unit: string;
  actionName: string;
  rules: Record<string, { default: RuleValue; about?: string; houseRule?: string; follows?: string }>;
  metrics: Record<string, { about?: string; perPlayer: boolean }>;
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
}

export const mostPlayers = (cells: readonly Cell[]): number =>
  cells.reduce((most, cell) => Math.max(most, cell.players), 0);

/** Laid over an experiment, these leave player 1 to the solver, and with no opponent given, the others too. */
export const SOLVING: Partial<Experiment> = { solving: true, strategies: [], roundRobin: false, swapSeats: false };

/** A cell's strategies, by player. */
export const specsOf = (plan: Pick<Plan, 'strategies'>, cell: Cell): StrategySpec[] =>
  cell.lineup.map((index) => plan.strategies[index]);
