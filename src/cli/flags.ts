export interface Flag {
  about: string;
  /** What its value is called; a flag without one is a switch. */
  value?: string;
  repeats?: boolean;
}

export const flags = {
  strategy: { value: 'S', repeats: true, about: 'Player 1: a name, an action, a file or "every". Repeat to compare' },
  opponent: { value: 'S', repeats: true, about: 'Every other player. Repeat to compare' },
  'round-robin': { about: 'Every strategy meets every other' },
  'swap-seats': { about: 'Players rotate through the seats, game by game' },
  preset: { value: 'P', about: 'A named set of rules' },
  set: { value: 'rule=value', repeats: true, about: 'Change a rule' },
  sweep: { value: 'rule=5..9', repeats: true, about: 'One cell for each value: a range, or a,b,c' },
  n: { value: 'N', about: 'Games a cell, such as 1e6 or 10k (default 1e5)' },
  precision: { value: 'H', about: 'Stop a cell once its win rate is within ±H, such as 0.1%' },
  confidence: { value: 'C', about: 'Level of the intervals (default 95%)' },
  seed: { value: 'TEXT', about: 'The same seed gives the same games (default: one is drawn)' },
  rng: { value: 'NAME', about: 'xoshiro (the default) or alea' },
  'max-steps': { value: 'N', about: 'Steps after which a game is unfinished (default 10,000)' },
  exact: { about: 'Show the exact value beside each estimate' },
  workers: { value: 'N', about: 'Threads (default: the available cores)' },
  queue: { value: 'URL', about: 'Redis or Valkey server of a cluster (or set SIM_QUEUE)' },
  load: {
    value: 'FILE',
    repeats: true,
    about: 'A game or strategy file to serve, or an experiment file that names some',
  },
  'max-states': { value: 'N', about: "The solver's budget (default 2,000,000)" },
  'step-timeout': { value: 'SECONDS', about: 'Time that one step of your own code may take (default 10)' },
  out: { value: 'DIR', about: 'Run folder (default results/<name>-<hash>)' },
  'no-save': { about: 'Write no files' },
  force: { about: 'Overwrite a folder that holds something else' },
  'games-csv': { about: 'Also write games.csv, a row a game' },
  open: { about: 'Open the report in the browser' },
  json: { about: 'Print only the result, as JSON' },
  hints: { about: 'Show the exact chance of winning, and the best move' },
  cell: { value: 'K', about: 'Which cell of the experiment (default 1)' },
  game: { value: 'G', about: 'The game that a strategy file is for (default battle)' },
} as const satisfies Record<string, Flag>;

export type FlagName = keyof typeof flags;

type ValueOf<F> = F extends { repeats: true } ? string[] : F extends { value: string } ? string : boolean;
export type Flags = { [Name in FlagName]?: ValueOf<(typeof flags)[Name]> };

/** A command line that has been parsed, with its values still as text. */
export interface Invocation {
  command: string;
  operands: string[];
  flags: Flags;
}
