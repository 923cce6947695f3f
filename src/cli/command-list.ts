import { settingFlags } from '../experiment/resolved.js';
import { GROUPS, type Group } from '../experiment/setting.js';
import { showcase } from '../games/showcase.js';
import type { Invocation } from './flags.js';

export interface Command {
  /** `<required>`, `[optional]` and `<several...>`. */
  operands: string[];
  about: string;
  flags: string[];
  /** Where a flag means something else for this command. */
  flagHelp?: Partial<Record<string, string>>;
  example: string;
  /** A command's code loads only when it is run. Its function returns the exit status, if that is not 0. */
  load(): Promise<{ default(invocation: Invocation): Promise<number | undefined> }>;
}

const { game, strategy, opponent, sweep } = showcase;
const flagsIn = (group: Group): string[] => settingFlags.flatMap((flag) => (flag.group === group ? [flag.name] : []));
const AIM = ['maximize', 'minimize'];
const RULES = flagsIn('rules');
const EXPERIMENT = GROUPS.filter((group) => group !== 'solving' && group !== 'tuning').flatMap(flagsIn);
const NOT_NEEDED = 'Accepted as for run, and not needed';
const BUDGETS: string[] = ['max-states', 'step-timeout'];
const SAVING: string[] = ['out', 'no-save', 'force', 'open', 'json'];

export const commands: Record<string, Command> = {
  run: {
    operands: ['<what>'],
    about: 'Simulate a game or an experiment file, and write a run folder',
    flags: [...EXPERIMENT, 'exact', 'workers', 'queue', ...BUDGETS, ...SAVING, 'games-csv'],
    example: `run ${game} --strategy ${strategy} --n 1e6`,
    load: () => import('./commands/answer.js'),
  },
  exact: {
    operands: ['<what>'],
    about: 'Work out the same answers as run, without sampling',
    flags: [...EXPERIMENT, 'workers', ...BUDGETS, ...SAVING],
    flagHelp: Object.fromEntries([...flagsIn('sampling'), 'workers'].map((flag) => [flag, NOT_NEEDED])),
    example: `exact ${game} --strategy ${strategy}`,
    load: () => import('./commands/answer.js'),
  },
  solve: {
    operands: ['<what>'],
    about: 'Find optimal play, or with --opponent the best response',
    flags: ['opponent', ...AIM, ...RULES, ...flagsIn('sweep'), ...flagsIn('solving'), 'workers', ...BUDGETS, ...SAVING],
    flagHelp: { opponent: 'The strategy to find the best response to. Repeat for several', workers: NOT_NEEDED },
    example: `solve ${game} --sweep ${sweep}`,
    load: () => import('./commands/answer.js'),
  },
  tune: {
    operands: ['<what>'],
    about: 'Find the rules that meet your targets, or that are best by a measure',
    flags: [
      ...flagsIn('tuning'),
      ...[...AIM, 'exact', ...RULES, 'strategy', 'opponent', 'seats', 'swap-seats'],
      ...['confidence', 'seed', 'rng', 'engine', 'max-steps', 'workers', 'queue', ...BUDGETS, ...SAVING],
    ],
    flagHelp: {
      maximize: 'The measure to make large, among the rules that meet the targets',
      minimize: 'The measure to make small, among the rules that meet the targets',
      exact: 'Go by exact figures, and play no games',
      set: 'Change a rule. The search takes these for the present rules',
      strategy: 'Player 1: a name, an action or a file',
      opponent: 'Every other player',
      seats: 'A strategy for each player, as a,b,c',
    },
    example: `tune ${game} --vary ${sweep} --target length=4..5`,
    load: () => import('./commands/answer.js'),
  },
  skill: {
    operands: ['<what>'],
    about: 'Say how much of a game is luck, by a ladder from random play to the best',
    flags: [
      ...[...AIM, ...RULES, 'strategy', 'budget', 'n', 'confidence', 'seed', 'rng', 'max-steps'],
      ...['workers', 'queue', ...BUDGETS, ...SAVING],
    ],
    flagHelp: {
      strategy: "Strategies to place on the ladder (default: the game's own)",
      budget: 'The most games that search plays out for a decision, on its top rung',
      n: 'Games for each pair of rungs (default: what fits in about a minute)',
      'max-states': "The solver's budget (default 1,200,000)",
    },
    example: `skill ${game}`,
    load: () => import('./commands/answer.js'),
  },
  odds: {
    operands: ['<dice...>'],
    about: 'Give the exact odds of dice, such as 4d6kh3 or "3d6 vs d20"',
    flags: ['at-least', 'at-most', 'out', 'force', 'open', 'json'],
    flagHelp: {
      out: 'A folder for CSV files and a report with charts',
      force: 'Replace files of the same names in it',
    },
    example: 'odds 4d6kh3 --at-least 15',
    load: () => import('./commands/odds.js'),
  },
  list: {
    operands: ['[game]'],
    about: "List the games, or one game's rules, presets, strategies and metrics",
    flags: ['json'],
    example: `list ${game}`,
    load: () => import('./commands/list.js'),
  },
  new: {
    operands: ['<kind>', '<file>'],
    about: 'Write a game, a strategy or an experiment to start from',
    flags: [],
    example: 'new game my-game.ts',
    load: () => import('./commands/new.js'),
  },
  check: {
    operands: ['<file>'],
    about: 'Test a game, a strategy or an experiment of your own',
    flags: ['game', ...RULES, 'n', 'seed', 'max-steps', ...BUDGETS, 'json'],
    flagHelp: {
      n: 'Games for each rule set and strategy (default 200)',
      seed: 'Seed of those games (default "check")',
    },
    example: 'check my-game.ts',
    load: () => import('./commands/check.js'),
  },
  replay: {
    operands: ['<what>', '<game>'],
    about: 'Tell one game with its dice: a number, longest or shortest',
    flags: ['cell', ...EXPERIMENT, ...BUDGETS, 'json'],
    example: `replay ${game} 17 --strategy ${strategy} --seed 42`,
    load: () => import('./commands/replay.js'),
  },
  play: {
    operands: ['[what]'],
    about: 'Play a game at the console, or have the computer play it',
    flags: ['strategy', 'opponent', ...AIM, ...RULES, 'seed', 'hints', 'max-steps', ...BUDGETS],
    flagHelp: {
      strategy: 'Player 1, when the computer plays by itself',
      opponent: 'What the computer plays in every other seat',
    },
    example: `play ${game} --opponent ${opponent} --hints`,
    load: () => import('./commands/play.js'),
  },
  lab: {
    operands: ['[what]'],
    about: 'Write one page on which a game can be changed, run and played',
    flags: [
      ...EXPERIMENT.filter((flag) => flag !== 'engine'),
      ...flagsIn('tuning'),
      ...BUDGETS,
      'out',
      'force',
      'open',
      'json',
    ],
    flagHelp: {
      out: 'The file to write (default <game>-lab.html)',
      force: 'Overwrite a file that sim lab did not write',
      open: 'Open the page in the browser',
      'step-timeout': 'Time that one step of your own code may take (default 5)',
    },
    example: `lab ${game} --open`,
    load: () => import('./commands/lab.js'),
  },
  reproduce: {
    operands: ['<run>'],
    about: 'Play a recorded run again, and say whether every count is the same',
    flags: ['workers', 'queue', ...BUDGETS, 'json'],
    example: `reproduce results/${game}-1a2b3c4d`,
    load: () => import('./commands/reproduce.js'),
  },
  resume: {
    operands: ['<run>'],
    about: 'Finish an interrupted run, exact or solve, or extend a finished run',
    flags: ['n', 'workers', 'queue', ...BUDGETS, 'force', 'open', 'json'],
    flagHelp: {
      n: 'The new total of games for each setting',
      force: 'Go on with a changed file, if the saved games still go the same way',
    },
    example: `resume results/${game}-1a2b3c4d --n 1e7`,
    load: () => import('./commands/resume.js'),
  },
  report: {
    operands: ['<run>'],
    about: 'Write the CSV files and the report again from the record',
    flags: ['open', 'json'],
    example: `report results/${game}-1a2b3c4d --open`,
    load: () => import('./commands/report.js'),
  },
  worker: {
    operands: [],
    about: 'Play the games of the runs that are sent to a queue',
    flags: ['queue', 'load', 'workers', 'step-timeout'],
    example: 'worker --queue redis://host:6379 --load my-game.ts',
    load: () => import('./commands/worker.js'),
  },
};
