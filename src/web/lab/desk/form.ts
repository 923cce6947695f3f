/** The form, from the game's own declarations. */
import { InputError } from '../../../engine/errors.js';
import type { Game } from '../../../engine/game.js';
import { MEASURES, measureOfMetric, metricIn, type Objective } from '../../../engine/objective.js';
import { printRuleValue, type Rules, type RuleValues, readRule, withDefaults } from '../../../engine/rules.js';

import { hasScores } from '../../../experiment/endings.js';
import type { Plan } from '../../../experiment/experiment.js';
import { type Texts, without } from '../../../experiment/lab-settings.js';
import { tableOf, valuesOf } from '../../../experiment/lab-table.js';
import { objectiveFor } from '../../../experiment/objective.js';
import { planExperiment } from '../../../experiment/plan.js';
import { rulebook } from '../../../report/words/rulebook.js';
import { type CatalogueEntry, strategiesOf } from '../../../strategies/catalogue.js';
import type { Field, Form } from '../protocol.js';
import type { Desk } from './desk.js';

function faultIn(declared: Rules, name: string, typed: string | undefined): string | undefined {
  try {
    if (typed !== undefined) readRule(declared, name, typed);
    return undefined;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message.replace(`The rule ${name} must`, 'This must').replace(/; got ''/, '');
  }
}

function fieldsOf(declared: Rules, typed: Texts, valuesIn: (typed: Texts) => RuleValues): Field[] {
  const values = valuesIn(typed);
  return Object.entries(declared).map(([name, rule]) => {
    const { about, houseRule, expects, options, min, max } = rule;
    const isWhole = expects.startsWith('a whole');
    const type = typeof rule.default;
    return {
      ...{ name, about, houseRule, expects, options, min, max },
      control: options ? 'menu' : type === 'boolean' ? 'switch' : type === 'number' ? 'number' : 'text',
      step: isWhole ? 1 : 10 ** Math.floor(Math.log10(Math.abs(Number(rule.default)) || 1) - 0.5),
      isDice: rule.revive !== undefined,
      usual: printRuleValue(valuesIn(without(typed, name))[name]),
      value: printRuleValue(values[name]),
      fault: faultIn(declared, name, Object.hasOwn(typed, name) ? typed[name] : undefined),
    };
  });
}

function described(name: string, entry: CatalogueEntry): Form['strategies'][number] {
  if (typeof entry === 'string') return { name, about: `The same as ${entry}`, params: [] };
  const params = ('params' in entry && entry.params) || {};
  return {
    name,
    about: ('about' in entry && entry.about) || '',
    params: fieldsOf(params, {}, () => withDefaults(params, {})).filter(
      ({ min, max }) => min === undefined || min !== max,
    ),
  };
}

function measureTitle(measure: string, { facts }: Plan): string {
  const titles: Texts = {
    share: 'share of the wins',
    win: 'win rate',
    draw: 'draw rate',
    length: `number of ${facts.unit}s`,
    margin: 'lead in the score',
    seatEdge: 'gap between the seats',
  };
  return metricIn(measure) ?? titles[measure] ?? measure;
}

const aimText = ({ measure, direction }: Objective, plan: Plan): string =>
  measure === 'share' && direction === 'maximize'
    ? 'Winning'
    : `${direction === 'maximize' ? 'Highest' : 'Lowest'} ${measureTitle(measure, plan)}`;

/** Something to start typing from. A game need not have any before its first step. */
function sampleAction(game: Game): string {
  try {
    const { ruleSet } = tableOf('', game, {}, []);
    return ruleSet.print(ruleSet.actions(ruleSet.play.start(), 0)[0]);
  } catch {
    return '';
  }
}

/** The part that no setting changes. Finding out about scores takes trial games, so it is made once. */
export async function formBasis(desk: Desk, game: Game) {
  const { sources, opening } = desk;
  const plan = await planExperiment({ game: desk.name }, sources);
  const alone = plan.cells[0].players === 1 && game.rules?.players === undefined;
  const lacking = [...(alone ? ['margin', 'seatEdge'] : []), ...(hasScores(plan, sources) ? [] : ['score', 'margin'])];
  const measures = [
    ...MEASURES.filter((name) => !lacking.includes(name)),
    ...Object.keys(game.metrics ?? {}).map(measureOfMetric),
  ];
  const strategies = [
    ...Object.entries(strategiesOf(game)).map(([name, entry]) => described(name, entry)),
    ...opening.game.mixes.map(({ name, mix }) => described(name, `a draw among ${Object.keys(mix).join(', ')}`)),
  ];
  for (const file of opening.game.strategyFiles)
    strategies.push(described(file, sources.strategy(await sources.addFile(file))));
  const presets = Object.entries(game.presets ?? {}).map(([name, rules]) => ({
    name,
    rules: Object.fromEntries(
      Object.entries(rules as RuleValues).map(([rule, value]) => [rule, printRuleValue(value)]),
    ),
  }));
  const { title, actionName } = plan.facts;
  const form = {
    sampleAction: sources.guard.run(() => sampleAction(game)),
    ...{ title, about: game.about ?? '', actionName, presets, strategies },
    measures: measures.map((name) => ({ name, title: measureTitle(name, plan) })),
    measuresActions: sources.guard.run(() => tableOf('', game, {}, []).ruleSet.play.notation?.measure !== undefined),
    aim: aimText(objectiveFor(plan), plan),
  };
  return { plan, form };
}

export function formOf(
  desk: Desk,
  game: Game,
  { plan, form }: Awaited<ReturnType<typeof formBasis>>,
  typed: Texts,
): Form {
  const { sources, host } = desk;
  const under = (rules: Texts) =>
    sources.guard.run(() => {
      const { ruleSet, players } = tableOf(desk.name, game, rules, []);
      const cells = [{ ...plan.cells[0], rules: ruleSet.rules }];
      return {
        players,
        hidden: ruleSet.play.view !== undefined,
        strategies: ruleSet.hasDecisions ? form.strategies : [],
        rulebook: rulebook({ plan: { ...plan, cells }, sources, host }),
      };
    });
  const rules = sources.guard.run(() => fieldsOf(game.rules ?? {}, typed, (texts) => valuesOf(game, texts)));
  try {
    return { ...form, rules, ...under(typed) };
  } catch {
    // Planning meets the same fault and tells of it. The form has to be there for the mend.
    return { ...form, rules, ...under({}) };
  }
}
