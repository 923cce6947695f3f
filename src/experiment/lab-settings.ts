/** What the lab's form holds, and the experiment that it comes to. Every value is as it was typed. */
import type { Experiment, Mix, StrategyInput } from './experiment.js';

export type Texts = Record<string, string>;

/** `respond` is `solve` against the other players' strategies. */
export const LAB_QUESTIONS = ['run', 'exact', 'solve', 'respond', 'tune'] as const;
export type LabQuestion = (typeof LAB_QUESTIONS)[number];

export interface NamedRules {
  /** Empty where it is to be named after its rules. */
  name: string;
  rules: Texts;
}

export interface LabSettings extends NamedRules {
  question: LabQuestion;
  /** Rule sets to compare the form's with. The first is the baseline. */
  pinned: NamedRules[];
  sweep: Texts;
  /** For tuning alone, like `target`. */
  vary: Texts;
  target: Texts;
  /** Player 1's. Several are compared, and none means the game's default. */
  strategies: string[];
  /** By player from the second on. The last also stands for any who follow. */
  others: string[];
  /** Every other key of the experiment. Its `opponents` or `seats` take the place of the lists above. */
  more: Record<string, unknown>;
}

export const NO_SETTINGS: LabSettings = {
  question: 'run',
  name: '',
  rules: {},
  pinned: [],
  sweep: {},
  vary: {},
  target: {},
  strategies: [],
  others: [],
  more: {},
};

/** What the settings do not say themselves. */
export interface Table {
  game: string;
  players: number;
  /** The default, in a game with decisions. */
  strategy: string | undefined;
  mixes: readonly Mix[];
  /** The value that a rule has in a rule set, printed. */
  valueIn(rules: Texts, rule: string): string;
}

const OF_SEVERAL_CELLS = ['roundRobin', 'ban', 'actions', 'untilBest'];

export const without = <T>(record: Record<string, T>, ...keys: string[]): Record<string, T> =>
  Object.fromEntries(Object.entries(record).filter(([key]) => !keys.includes(key)));

export const isSolving = (question: LabQuestion): boolean => question === 'solve' || question === 'respond';

function ruleSets({ name, rules, pinned, sweep }: LabSettings, { valueIn }: Table): Partial<Experiment> {
  const all = [...pinned, { name, rules }].map((set) => ({ ...set, rules: without(set.rules, ...Object.keys(sweep)) }));
  const named = [...new Set(all.flatMap((set) => Object.keys(set.rules)))];
  const differing = (one: Texts, other: Texts) => named.filter((rule) => valueIn(one, rule) !== valueIn(other, rule));
  const [baseline, own] = [all[0], all[all.length - 1]];
  // Until a rule is changed, the form's rules are those that were pinned last.
  if (name === '' && all.slice(0, -1).some((set) => differing(set.rules, own.rules).length === 0)) all.pop();
  if (all.length === 1 && baseline.name === '') return { rules: baseline.rules };

  const shared = named.filter((rule) => all.every((set) => set.rules[rule] === baseline.rules[rule]));
  const variants = new Map<string, Texts>();
  for (const set of all) {
    const changes = differing(baseline.rules, set.rules).map((rule) => `${rule}=${valueIn(set.rules, rule)}`);
    const label = set.name || changes.join(', ') || 'baseline';
    variants.set(variants.has(label) ? `${label} (${variants.size + 1})` : label, without(set.rules, ...shared));
  }
  return { rules: Object.fromEntries(shared.map((rule) => [rule, baseline.rules[rule]])), variants };
}

function lineups(settings: LabSettings, { players, strategy, mixes }: Table): Partial<Experiment> {
  if (strategy === undefined) return {};
  const { question, more } = settings;
  const input = (text: string): StrategyInput => mixes.find(({ name }) => name === text) ?? text;
  const inputs = (texts: unknown) => [texts].flat().map(String).map(input);
  const others = settings.others.length > 0 ? settings.others : [strategy];
  const rest = Array.from({ length: players - 1 }, (_, at) => others[Math.min(at, others.length - 1)]);
  const opponents = inputs(more.opponents ?? rest.slice(0, 1));
  if (isSolving(question)) return question === 'respond' ? { opponents } : {};

  if (Array.isArray(more.seats)) return { seats: more.seats.map(inputs) };
  const firsts = settings.strategies.length > 0 ? settings.strategies : [strategy];
  if (more.roundRobin) return { strategies: inputs(firsts) };
  if (more.opponents !== undefined || new Set(rest).size < 2) return { strategies: inputs(firsts), opponents };
  return { seats: firsts.map((first) => inputs([first, ...rest])) };
}

/** A search takes the form's rules and one line-up. With none named, its targets may call for optimal play. */
function tuningOf(settings: LabSettings, table: Table): Experiment {
  const { rules, vary, target, strategies, others } = settings;
  const more = without(settings.more, ...OF_SEVERAL_CELLS, 'opponents', 'seats', 'n', 'precision');
  const named = strategies.length + others.length > 0;
  const players = named && lineups({ ...settings, strategies: strategies.slice(0, 1), more }, table);
  return { ...more, game: table.game, rules, ...players, vary, target };
}

export function experimentOf(settings: LabSettings, table: Table): Experiment {
  if (settings.question === 'tune') return tuningOf(settings, table);
  const solving = isSolving(settings.question);
  const sweeps = Object.entries(settings.sweep).filter(([name]) => !solving || !name.includes('.'));
  const unused = solving
    ? [...OF_SEVERAL_CELLS, 'swapSeats']
    : settings.question === 'exact'
      ? ['untilBest', 'actions']
      : [];
  return {
    ...without(
      settings.more,
      'opponents',
      'seats',
      'budget',
      'exact',
      ...unused,
      ...(settings.question === 'run' ? [] : ['n', 'precision']),
    ),
    game: table.game,
    ...ruleSets(settings, table),
    sweep: Object.fromEntries(sweeps),
    ...lineups(settings, table),
  };
}
