import type { RuleValues } from '../engine/rules.js';
import type { StrategySpec } from '../experiment/experiment.js';
import type { TaskSettings } from '../experiment/resolved.js';
import type { Tally } from './tally/tally.js';

/** Cells that take turns in one task. A worker keeps this many set up. */
export const MOST_IN_GROUP = 6;

/** Games count from 1. */
export interface Range {
  first: number;
  count: number;
}

/** A range of games of one cell. Cells count from 0 here. */
export interface Chunk extends Range {
  cell: number;
  rules: RuleValues;
  players: number;
  /** By player. */
  strategies: StrategySpec[];
}

/** Chunks to play, as plain data. A task holds no code: only ids of code that the player already has. */
export interface Task extends TaskSettings {
  stream: number;
  game: string;
  /** The objective, where it has to be summed game by game. */
  measure?: string;
  /** Leaves the distributions of metrics and the course of the games out of the tallies. */
  brief?: boolean;
  /** To have a CSV row for each game returned: how many players the columns are for. Otherwise 0. */
  rowPlayers: number;
  /** How many games of a cell each worker is likely to play, by which it judges how much compiling is worth. */
  gamesPerCell: number;
  /** After how long to return, for a task that is meant to take longer than usual. */
  milliseconds?: number;
  prepared: Record<string, unknown>;
  chunks: Chunk[];
}

export interface PlayedChunk {
  tally: Tally;
  rows: string;
}

/** Errors lose their kind between threads, so a failure is data. */
export interface Failure {
  kind: 'input' | 'fault' | 'unrepeatable';
  message: string;
  cell?: number;
  game?: number;
}

/** A task stops when its time is up: the last chunk here may be cut short, and later ones are left out. */
export interface TaskResult {
  played: PlayedChunk[];
  milliseconds: number;
  failure?: Failure;
  warnings?: string[];
}

/** Somewhere to play tasks: this thread, a pool of threads or a cluster. */
export interface Backend {
  /** How many tasks it plays at a time. It is read again before every task, so it may change. */
  readonly workers: number;
  /** How long a task should take, so that the cost of sending it is small beside it. */
  readonly taskMilliseconds: number;
  /** How long a task may take that has several large cells take turns. Without it, there are no such tasks. */
  readonly groupMilliseconds?: number;
  /** `gamesLeft` are those of all cells that are still to be handed out. */
  play(task: Task, gamesLeft?: number): Promise<TaskResult>;
  /** Abandons the tasks in flight and frees everything. */
  close(): Promise<void>;
}
