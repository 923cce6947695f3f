/** The form's first settings, from an experiment that was planned or recorded. */
import type { Job } from '../../analysis/job.js';
import { identityOf } from '../../analysis/sampled/cell-result.js';
import { InputError } from '../../engine/errors.js';
import { keyOf } from '../../engine/plain-data.js';
import { printRuleValue, type RuleValue } from '../../engine/rules.js';
import { banIn } from '../../experiment/bans.js';
import { type Cell, type Mix, type Plan, type StrategySpec, specsOf } from '../../experiment/experiment.js';
import {
  experimentOf,
  isSolving,
  type LabQuestion,
  type LabSettings,
  type NamedRules,
  type Texts,
  without,
} from '../../experiment/lab-settings.js';
import { planFor, tableOf } from '../../experiment/lab-table.js';
import { settingList } from '../../experiment/resolved.js';
import { setRules } from '../../experiment/rule-sets.js';
import { printLineup } from '../../experiment/seats-input.js';
import { Sources } from '../../experiment/sources.js';
import { splitParameters } from '../../experiment/strategy-specs.js';
import { printTarget } from '../../experiment/tuning/target.js';
import { printValues } from '../../experiment/tuning/values.js';
import { strategyFamily } from '../../report/html/factors.js';
import { strategiesOf } from '../../strategies/catalogue.js';

/** The form has places of its own for these, or the page has no use for them. */
const APART = [
  'vary',
  'target',
  'game',
  'preset',
  'rules',
  'sweep',
  'variants',
  'strategies',
  'opponents',
  'seats',
  'engine',
  'policy',
];

const isOneAction = ({ label, mix }: StrategySpec): boolean => mix?.length === 1 && mix[0][0] === label;
const distinct = <T>(items: readonly T[]): T[] => [...new Map(items.map((item) => [keyOf(item), item])).values()];

const textsOf = <T>(values: Record<string, T>, print: (value: T, name: string) => string): Texts =>
  Object.fromEntries(Object.entries(values).map(([name, value]) => [name, print(value, name)]));

function ruleSetsOf({ plan: { experiment, cells, game }, sources }: Job): NamedRules[] {
  const set = setRules(sources.game(game), experiment);
  if (experiment.variants.length === 0)
    return [{ name: '', rules: textsOf(without(set, ...Object.keys(experiment.sweep)), printRuleValue) }];
  // Only a cell shows whether a variant's rule or a flag's has won.
  return experiment.variants.map(({ name, rules }) => {
    const cell = cells.find(({ variant }) => variant === name) ?? cells[0];
    const given = Object.keys({ ...set, ...rules }).filter((rule) => !(rule in cell.swept));
    return { name, rules: Object.fromEntries(given.map((rule) => [rule, printRuleValue(cell.rules[rule])])) };
  });
}

function sweepText(values: readonly RuleValue[]): string {
  const [first] = values;
  const countsUp = typeof first === 'number' && values.length > 2 && values.every((value, at) => value === first + at);
  return countsUp ? `${first}..${values.at(-1)}` : values.map(printRuleValue).join(',');
}

function moreOf({ experiment, facts }: Plan): LabSettings['more'] {
  const entries = settingList.flatMap(({ key, usual }) => {
    const value = experiment[key];
    const implied = (key === 'name' && value === facts.name) || (key === 'swapSeats' && experiment.roundRobin);
    if (APART.includes(key) || implied || value === null || keyOf(value) === keyOf(usual)) return [];
    return [[key, typeof value === 'number' ? String(value) : value]];
  });
  return Object.fromEntries(entries);
}

/** Each line-up as it would be typed: without the parameters that are swept, and with files by their names. */
function lineupsOf(plan: Plan, names: ReadonlyMap<string, string>): string[][] {
  const typed = (cell: Cell) =>
    specsOf(plan, cell).map((spec, player) => {
      if (spec.mix !== undefined) return isOneAction(spec) ? printLineup([spec.label]) : spec.label;
      const alone = { ...identityOf(plan, cell), strategies: [spec.label, spec.label] };
      const [name, params] = splitParameters(strategyFamily(alone, player === 0 ? 'strategy' : 'opponent'));
      const rollouts = names.get(spec.rollouts?.source ?? '');
      const filed = rollouts === undefined ? params : params?.replace(/(?<=rollouts=)[^,:]*/, () => rollouts);
      return [names.get(spec.source ?? '') ?? name, filed].filter(Boolean).join(':');
    });
  return distinct(plan.cells.filter((cell) => banIn(cell) === undefined).map(typed));
}

function playersOf(plan: Plan, lineups: string[][], usual: string, list: (texts: string[]) => string[]) {
  const unlessUsual = (texts: string[]) => (texts.length === 1 && texts[0] === usual ? [] : texts);
  const { roundRobin, seats, strategies: entrants } = plan.experiment;
  if (roundRobin) {
    const labels = plan.cells.flatMap((cell) => specsOf(plan, cell).map(({ label }) => label));
    const typed = distinct(lineups.flat());
    return { strategies: list(entrants.map((label) => typed[distinct(labels).indexOf(label)])), others: [] };
  }
  const strategies = unlessUsual(list(distinct(lineups.flatMap((lineup) => lineup.slice(0, 1)))));
  const rests = distinct(lineups.map((lineup) => (seats.length > 0 ? lineup.slice(1) : lineup.slice(1, 2))));
  if (rests.length === 1) return { strategies, others: unlessUsual(rests[0]) };
  if (seats.length > 0) return { strategies: [], others: [], more: { seats: lineups } };
  return { strategies, others: [], more: { opponents: list(rests.flat()) } };
}

const cellsOf = (plan: Plan, solving: boolean): string =>
  keyOf(plan.cells.map((cell) => [cell.rules, solving ? [] : specsOf(plan, cell).map(({ label }) => label)]));

/** `names` has the page's name for each file, by the id of its code. */
export async function startOf(job: Job, question: LabQuestion, names: ReadonlyMap<string, string>) {
  const { plan, sources, host } = job;
  const game = sources.game(plan.game);
  const { experiment } = plan;
  const catalogue = strategiesOf(game);
  const mixes: Mix[] = plan.strategies
    .filter((spec) => spec.mix && !spec.ban && !isOneAction(spec) && typeof catalogue[spec.label] !== 'string')
    .map(({ label, mix = [] }) => ({ name: label, mix: Object.fromEntries(mix) }));
  const sets = ruleSetsOf(job);
  const sweeps = Object.entries(experiment.sweep).filter(([name]) => !(experiment.roundRobin && name.includes('.')));
  const lineups = lineupsOf(plan, names);
  const actions = new Set(plan.strategies.filter(isOneAction).map(({ label }) => printLineup([label])));
  const asEvery = (texts: string[]) =>
    texts.filter((text) => actions.has(text)).length < 2
      ? texts
      : distinct(texts.map((text) => (actions.has(text) ? 'every' : text)));

  const bundles = new Map([...names].map(([id, name]) => [name, sources.bundle(id)]));
  const again = new Sources({ ...host, bundle: async (name) => bundles.get(name) ?? host.bundle(name) });
  // A plan does not say whether it was given 'every' or a number of games, so the briefest way to the same cells is taken.
  for (const list of [asEvery, (texts: string[]) => texts]) {
    const { more, ...players } = playersOf(plan, lineups, Object.keys(catalogue)[0], list);
    const all: LabSettings['more'] = { ...moreOf(plan), ...(question !== 'solve' && more) };
    const start: LabSettings = {
      question,
      ...sets[sets.length - 1],
      pinned: sets.slice(0, -1),
      sweep: textsOf(Object.fromEntries(sweeps), sweepText),
      vary: textsOf(experiment.vary, printValues),
      target: textsOf(experiment.target, (range, measure) => printTarget(measure, range)),
      ...players,
      ...(isSolving(question) && { strategies: [] }),
      ...(question === 'solve' && { others: [] }),
      more: without(all, 'n', ...(experiment.seed === '' ? ['seed'] : [])),
    };
    const typed = sources.guard.run(() =>
      experimentOf(start, tableOf(names.get(plan.game) ?? plan.game, game, start.rules, mixes)),
    );
    const found = await planFor(question, typed, again).catch((error) => {
      if (!(error instanceof InputError) || list !== asEvery) throw error;
    });
    if (found === undefined || cellsOf(found, isSolving(question)) !== cellsOf(plan, isSolving(question))) continue;
    const n = question !== 'run' || found.experiment.n === experiment.n ? {} : { n: all.n };
    return { mixes, start: { ...start, more: { ...start.more, seed: found.experiment.seed, ...n } } };
  }
  throw new InputError("The lab's form cannot hold these line-ups. Start from the game, or name fewer strategies.");
}
