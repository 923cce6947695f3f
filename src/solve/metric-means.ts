/** Which of a game's metrics the solver can count, and their means. */
import { counterOf, type MetricColumn, metricColumns } from '../engine/metrics.js';
import type { RuleSet } from '../engine/ruleset.js';
import { Explorer } from './explore/explorer.js';
import { Uncountable } from './explore/uncountable.js';
import type { Work } from './work.js';

/** A metric needs the game's notes, or depends on what a declared structure hides, or some games never end. */
export type WhyUnknown = 'notes' | 'structure' | 'endless';

/** Here `player` is a seat, from 1. */
export type MetricMean = MetricColumn & { mean: number | null; whyUnknown?: WhyUnknown };

export const countersOf = ({ metrics }: RuleSet, columns: readonly MetricColumn[]): number[] =>
  columns.map((column) => counterOf(metrics, column));

/** By name. What holds for one seat's count is taken to hold for all. */
export async function uncountableMetrics(ruleSet: RuleSet, work: Work): Promise<Map<string, WhyUnknown>> {
  const { metrics, play } = ruleSet;
  if (metrics.length === 0 || (play.notes === undefined && play.structure?.race === undefined)) return new Map();
  const columns = metricColumns(metrics, play.players);
  const explorer = new Explorer(ruleSet, work, countersOf(ruleSet, columns));
  const found = await work.run(work.guarded(() => new Uncountable(explorer)).find());
  const whys = ['structure', 'notes'] as const;
  return new Map(whys.flatMap((why) => found[why].map((column) => [columns[column].name, why] as const)));
}
