/** The plan of `sim tune`: one cell that the game accepts, and an experiment that says what to vary and what for. */
import { about, InputError, throwAbout } from '../../engine/errors.js';
import type { Game } from '../../engine/game.js';
import { findName, foldName, requireName, unknownName } from '../../engine/names.js';
import { objectiveIn } from '../../engine/objective.js';
import { type Rules, type RuleValues, withDefaults } from '../../engine/rules.js';
import { checkRules, RuleSet } from '../../engine/ruleset.js';
import { grouped, quoted } from '../../engine/words.js';
import { atOpening } from '../actions.js';
import { readCount } from '../amounts.js';
import { hasScores } from '../endings.js';
import { type Experiment, type Plan, type Settings, SOLVING, specsOf } from '../experiment.js';
import { readAim, readMeasure } from '../objective.js';
import { openExperiment, planOpened } from '../plan.js';
import { expandRuleSets, isParameterSweep, setRules, variantsOf } from '../rule-sets.js';
import { roundCount } from '../searching.js';
import type { Sources } from '../sources.js';
import { StrategyReader } from '../strategy-specs.js';
import { readTargets } from './read-targets.js';
import { readValues } from './read-values.js';
import { LEAST_USE } from './target.js';
import { countOf, type Values, valueAt } from './values.js';

/** In games, and in rule sets where they are worked out exactly. */
const BUDGET = {
  sampled: { usual: 5e6, least: 1000 },
  exact: { usual: 1000, least: 2 },
  most: 1e10,
  searchSeconds: 600,
};
const MOST_TRIES_FOR_A_START = 2000;

const isEmpty = (settings: Settings | undefined): boolean => Object.keys(settings ?? {}).length === 0;

function howToVary(rules: Rules): string {
  const [first] = Object.keys(rules);
  if (first === undefined) return 'This game declares no rules. Declare one, or add --vary strategy.PARAM=5..9.';
  const [name, { default: value, min = -Infinity, max = Infinity }] = Object.entries(rules).find(([, rule]) =>
    rule.expects.startsWith('a whole'),
  ) ?? [first, rules[first]];
  if (typeof value !== 'number' || !Number.isInteger(value)) return `Add --vary, such as --vary ${name}=A,B.`;
  return `Add --vary, such as --vary ${name}=${Math.max(min, value - 2)}..${Math.min(max, Math.ceil(value + Math.abs(value) / 2) + 2)}.`;
}

function requireQuestion(experiment: Experiment, game: Game): void {
  const { vary, target, sweep, roundRobin, ban, actions } = experiment;
  const refuse = (key: string, message: string) => throwAbout([key], new InputError(message));
  if (!isEmpty(sweep)) refuse('sweep', '`sim tune` takes no sweep. Give those values under vary.');
  if (variantsOf(experiment).length > 0)
    refuse('variants', '`sim tune` takes no variants. Give their rules under vary.');
  for (const [key, given] of Object.entries({ roundRobin, ban: ban?.length, actions }))
    if (given) refuse(key, `\`sim tune\` takes no ${key}. Leave it out.`);
  if (isEmpty(vary)) refuse('vary', `\`sim tune\` needs something to vary. ${howToVary(game.rules ?? {})}`);
  if (isEmpty(target) && objectiveIn(experiment) === undefined)
    refuse(
      'target',
      '`sim tune` needs an aim. Add --target, such as --target win=68%..72%, or --maximize or --minimize.',
    );
}

/** The rules among the varied, or the parameters of one side, by the name that they go by. */
function readVaried(vary: Settings, side: string, declared: Rules): [string, Values][] {
  const sideOf = (typed: string) =>
    isParameterSweep(typed) ? `${requireName('prefix', typed.split('.')[0], ['strategy', 'opponent'])}.` : '';
  const found = new Map<string, Values>();
  for (const [typed, given] of Object.entries(vary)) {
    about(['vary', typed], () => {
      if (sideOf(typed) !== side) return;
      const [name, values] = readValues(declared, typed.replace(/^[^.]*\./, ''), given, side ? 'parameter' : 'rule');
      if (found.has(side + name)) throw new InputError(`${side}${name} is varied twice. Keep one.`);
      found.set(side + name, values);
    });
  }
  return [...found];
}

function checkedRules(game: Game, changes: RuleValues): RuleValues {
  const rules = withDefaults(game.rules ?? {}, changes);
  checkRules(game, rules);
  return rules;
}

function unlessRefused<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

/** Planning needs rules that the game accepts: the present ones, or else some of those to be tried. */
function acceptedChanges(game: Game, set: RuleValues, varied: [string, Values][], sources: Sources): RuleValues {
  const isAccepted = (changes: RuleValues) =>
    unlessRefused(() => sources.guard.run(() => checkedRules(game, { ...set, ...changes }))) !== undefined;
  if (isAccepted({})) return {};
  for (let attempt = 0; attempt < MOST_TRIES_FOR_A_START; attempt++) {
    // Multiples of unlike roots spread evenly over all combinations.
    const spread = (values: Values, at: number) =>
      Math.floor(((attempt * Math.sqrt(4 * at + 2)) % 1) * countOf(values));
    const changes = Object.fromEntries(varied.map(([name, values], at) => [name, valueAt(values, spread(values, at))]));
    if (isAccepted(changes)) return changes;
  }
  return {};
}

/** Whether either end of some rule's values seats several players. */
function seatsSeveral(game: Game, set: RuleValues, varied: [string, Values][], sources: Sources): boolean {
  const playersWith = (changes: RuleValues): number =>
    unlessRefused(() => new RuleSet(game, checkedRules(game, { ...set, ...changes })).play.players) ?? 0;
  const ends = varied.flatMap(([name, values]) =>
    [0, countOf(values) - 1].map((at) => ({ [name]: valueAt(values, at) })),
  );
  return sources.guard.run(() => ends.some((changes) => playersWith(changes) > 1));
}

const asksForUse = (typed: string, game: Game): boolean =>
  /^(use\.|leastuse$)/.test(foldName(typed)) && findName(typed, Object.keys(game.metrics ?? {})) === undefined;

function readUse(typed: string, plan: Plan, sources: Sources): string {
  const names = sources.guard.run(() => {
    const ruleSet = new RuleSet(sources.game(plan.game), plan.cells[0].rules);
    const measure = ruleSet.play.notation?.measure;
    const actions = (measure && atOpening(ruleSet, (state) => ruleSet.actions(state, 0))) ?? [];
    return measure && [...new Set(actions.flatMap((action) => Object.keys(measure(action))))];
  });
  if (names === undefined) {
    throw new InputError(
      `${quoted(typed)} needs a game whose notation has a measure() for its actions, and this one has none.`,
    );
  }
  // The names are unknown where the first move follows a roll.
  if (names.length === 0 && typed.includes('.')) return typed.replace(/^[^.]*/, 'use');
  const all = [...names.map((name) => `use.${name}`), LEAST_USE];
  const name = findName(typed, all);
  if (name === undefined) throw new InputError(unknownName('measure', typed, all));
  return name;
}

function withOptimalPlay(experiment: Experiment): Experiment {
  const named = [...(experiment.strategies ?? []), ...[experiment.seats ?? []].flat(2)];
  if (named.every((name) => ['optimal', 'best-response'].includes(String(name)))) {
    const opponents = experiment.opponents?.filter((name) => name !== 'optimal');
    return { ...experiment, ...SOLVING, seats: undefined, opponents };
  }
  throw new InputError('use.NAME and leastUse describe optimal play, so they go with no other strategy. Leave it out.');
}

/** A player who searches makes the usual budget take days. */
const affordable = ({ forecast }: Plan): number =>
  forecast === undefined
    ? Infinity
    : Math.max(BUDGET.sampled.least, roundCount(Math.min(BUDGET.most, BUDGET.searchSeconds / forecast.secondsPerGame)));

export async function planTuning(typed: Experiment, sources: Sources, flags: Partial<Experiment> = {}): Promise<Plan> {
  const opened = await openExperiment(typed, sources, flags);
  const { game, experiment: asked } = opened;
  requireQuestion(asked, game);
  const { vary = {}, target = {} } = asked;
  const aim = objectiveIn(asked);
  if (aim !== undefined) about([aim.direction], () => readAim(aim.measure, game, asked));
  const solves = [...Object.keys(target), aim?.measure ?? ''].some((measure) => asksForUse(measure, game));
  const exact = solves || asked.exact === true;
  const { usual, least } = BUDGET[exact ? 'exact' : 'sampled'];
  const budget = about(['budget'], () => readCount('The budget', asked.budget ?? usual, BUDGET.most, least));

  const variedRules = readVaried(vary, '', game.rules ?? {});
  const { preset, rules } = expandRuleSets(game, asked).settings;
  const start = acceptedChanges(game, setRules(game, { preset, rules }), variedRules, sources);
  // The designer's aim is not the players': a solved strategy plays for the game's own objective.
  const playing: Experiment = {
    ...(solves ? about(['strategies'], () => withOptimalPlay(asked)) : asked),
    ...{ vary: undefined, target: undefined, maximize: undefined, minimize: undefined, precision: undefined },
    rules: { ...rules, ...start },
    // Luck has no part in an exact answer, so the same question must give the same search.
    seed: asked.seed ?? (exact ? '1' : undefined),
  };
  const plan = await planOpened({ ...opened, experiment: playing, pinned: {} }, sources);
  if (plan.cells.length > 1) {
    throw new InputError(
      `\`sim tune\` takes one strategy for each player, and these make ${grouped(plan.cells.length)} line-ups. Keep one.`,
    );
  }

  const [cell] = plan.cells;
  const reader = new StrategyReader(game, sources, new Map());
  const parametersOf = (from: number, to?: number): Rules =>
    Object.assign(
      {},
      ...specsOf(plan, cell)
        .slice(from, to)
        .map((spec) => reader.declaredParameters(spec)),
    );
  const varied = [
    ...variedRules,
    ...readVaried(vary, 'strategy.', parametersOf(0, 1)),
    ...readVaried(vary, 'opponent.', parametersOf(1)),
  ];
  const alone = cell.players === 1 && !seatsSeveral(game, cell.rules, variedRules, sources);
  const traits = { alone, hasScores: () => hasScores(plan, sources) };
  const measureOf = (name: string) =>
    asksForUse(name, game) ? readUse(name, plan, sources) : readMeasure(name, game, traits);
  return {
    ...plan,
    experiment: {
      ...plan.experiment,
      rules,
      vary: Object.fromEntries(varied),
      target: readTargets(target, measureOf),
      ...(aim && { [aim.direction]: about([aim.direction], () => measureOf(aim.measure)) }),
      budget: asked.budget === undefined && !exact ? Math.min(budget, affordable(plan)) : budget,
      exact,
    },
  };
}
