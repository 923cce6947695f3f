import { readCount, readFraction } from '../experiment/amounts.js';
import type { Flag } from '../experiment/setting.js';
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

/** Here `exact` has the search go by exact figures. */
export type TuneOptions = Omit<SimulateOptions, 'gamesCsv'>;

/** Each option that is also a flag. The type has it list them all. */
export const optionTable = {
  out: { value: 'DIR', about: 'Run folder (default results/<name>-<hash>)' },
  force: { about: 'Overwrite a folder that holds something else' },
  stepTimeout: { value: 'SECONDS', about: 'Time that one step of your own code may take (default 10)' },
  maxStates: { value: 'N', about: "The solver's budget (default 2,000,000)" },
  workers: { value: 'N', about: 'Threads (default: the available cores)' },
  gamesCsv: { about: 'Also write games.csv, a row a game' },
  exact: { about: 'Show the exact value beside each estimate' },
  queue: { value: 'URL', about: 'Redis or Valkey server of a cluster (or set SIM_QUEUE)' },
} satisfies Record<Exclude<keyof SimulateOptions, 'signal' | 'onProgress'>, Flag>;

/** Checks the budgets, which may be given as text. */
export function readOptions({ maxStates, stepTimeout, ...options }: SimulateOptions): SimulateOptions {
  const seconds = String(stepTimeout).replace(/s$/, '');
  return {
    ...options,
    maxStates: maxStates === undefined ? undefined : readCount('The state budget', maxStates, 1e8),
    stepTimeout: stepTimeout === undefined ? undefined : readFraction('The step timeout', seconds, [0, 1e6], '30'),
  };
}

/** What the command line adds to the library's options. */
export interface CommandOptions extends SimulateOptions {
  /** Write to the default folder where there is no `out`. */
  save?: boolean;
  /** For news that cannot wait for the result. */
  onNotice?(message: string): void;
  /** Fixes the number of games in a task. Results never depend on it. */
  taskGames?: number;
}
