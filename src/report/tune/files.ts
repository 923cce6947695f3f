import type { Candidate, TuneResult } from '../../analysis/tuning/results.js';
import { printRuleValue, type RuleValue } from '../../engine/rules.js';
import type { CsvTable, Field } from '../csv/text.js';

const field = (value: RuleValue): Field => (typeof value === 'object' ? printRuleValue(value) : value);

/** A column of a rule starts with `rule_`, so that no name of the user's can be taken for another column. */
export function tuneTables({ experiment, measures, candidates, present, effects, tried }: TuneResult): CsvTable[] {
  const [varied, targets] = [Object.keys(experiment.vary), Object.keys(experiment.target)];
  const ruleColumns = varied.map((name) => `rule_${name}`);
  const rowOf = (rank: number | string, each: Candidate): Field[] => [
    rank,
    ...varied.map((name) => field(each.varied[name])),
    ...[each.changes.length, each.met, each.games, each.unfinished],
    ...measures.flatMap((name) => [each.measures[name].value, each.measures[name].low, each.measures[name].high]),
    ...targets.map((name) => each.verdicts[name]),
  ];
  return [
    {
      name: 'candidates.csv',
      columns: [
        ...['rank', ...ruleColumns, 'rules_changed', 'met', 'games', 'unfinished'],
        ...measures.flatMap((name) => [`${name}_value`, `${name}_low`, `${name}_high`]),
        ...targets.map((name) => `${name}_verdict`),
      ],
      rows: () => [
        ...candidates.map((each, at) => rowOf(at + 1, each)),
        ...(present ? [rowOf('present', present)] : []),
      ],
    },
    {
      name: 'effects.csv',
      columns: ['rule', 'from', 'to', 'measure', 'change', 'change_low', 'change_high'],
      rows: () =>
        effects.flatMap(({ rule, from, to, measures: changes }) =>
          measures.map((name) => [
            rule,
            field(from),
            field(to),
            name,
            changes[name].value,
            changes[name].low,
            changes[name].high,
          ]),
        ),
    },
    {
      name: 'tried.csv',
      columns: [...ruleColumns, 'games', ...measures.map((name) => `${name}_value`)],
      rows: () =>
        tried.map((each) => [
          ...varied.map((name) => field(each.varied[name])),
          each.games,
          ...measures.map((name) => each.measures[name]),
        ]),
    },
  ];
}
