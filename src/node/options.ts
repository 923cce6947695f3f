import type { Progress } from '../sim/runner.js';

export interface Options {
  signal?: AbortSignal;
  onProgress?(progress: Progress): void;
  /** A folder for the record, the CSV files and the report. Without it nothing is written. */
  out?: string;
  /** Overwrite another run in `out`. */
  force?: boolean;
  /** Seconds that one step of a user's game or strategy may take. */
  stepTimeout?: number;
  /** The solver's budget. */
  maxStates?: number;
}

export interface SimulateOptions extends Options {
  /** Threads; by default one for each available core. */
  workers?: number;
  /** Also write games.csv, with a row for each game. */
  gamesCsv?: boolean;
  /** Put the exact value beside each estimate. */
  exact?: boolean;
  /** The URL of a Redis or Valkey server, to play on the workers that serve it. */
  queue?: string;
}

/** What the command line adds to the library's options. */
export interface CommandOptions extends SimulateOptions {
  /** Write to the default folder where there is no `out`. */
  save?: boolean;
  /** The process is dicesim's own, and may be tuned for it. */
  ownsProcess?: boolean;
  /** For news that cannot wait for the result. */
  onNotice?(message: string): void;
  /** Fixes the number of games in a task. Results never depend on it. */
  taskGames?: number;
}
