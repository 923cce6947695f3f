/** How a tuned measure is named, and how its figures and its target are written. */
import type { Figure } from '../../analysis/cell-view.js';
import type { TuneResult } from '../../analysis/tuning/results.js';
import { isRate, metricIn } from '../../engine/objective.js';
import { capitalised } from '../../engine/words.js';
import { isUse, LEAST_USE, printAmount, type Target, tidy, toleranceOf } from '../../experiment/tuning/target.js';
import type { Estimate } from '../../stats/intervals.js';
import { MEANS, RATE_NAMES, RATES, type Writing } from '../words/scale.js';

export interface TunedMeasure extends Writing {
  name: string;
  /** Within a sentence, and as a heading. */
  noun: string;
  title: string;
  isRate: boolean;
  target: Target | undefined;
}

function nounOf(name: string, { facts, experiment }: TuneResult): string {
  if (isRate(name)) return RATE_NAMES[name];
  if (name === 'length') return `mean number of ${facts.unit}s`;
  if (!isUse(name) || !experiment.exact || name in facts.metrics) return `mean ${metricIn(name) ?? name}`;
  return name === LEAST_USE ? 'least use' : `use of ${name.replace('use.', '')}`;
}

export function measuresIn(result: TuneResult): TunedMeasure[] {
  const { experiment, facts } = result;
  const bare = (figure: Figure): Figure =>
    experiment.exact && figure.low === figure.high ? { value: figure.value } : figure;
  return result.measures.map((name) => {
    const writing = isRate(name) ? RATES : MEANS;
    const noun = nounOf(name, result);
    return {
      ...writing,
      text: (figure) => writing.text(bare(figure)),
      withRange: (figure) => writing.withRange(bare(figure)),
      gap: (figure) => writing.gap(bare(figure)),
      name,
      noun,
      title: name === 'length' ? `Mean ${facts.unit}s` : capitalised(noun),
      isRate: isRate(name),
      target: Object.hasOwn(experiment.target, name) ? experiment.target[name] : undefined,
    };
  });
}

/** Such as "68% to 72%", "at least 4", or "3.8 to 4.2 (4, give or take 0.2)". */
export function targetText({ name, target, gapFactor }: TunedMeasure): string {
  if (target === undefined) return '';
  const { min, max, around } = target;
  const amount = (value: number | null) => printAmount(name, value ?? 0);
  if (min === null || max === null) return min === null ? `at most ${amount(max)}` : `at least ${amount(min)}`;
  const range = `${amount(min)} to ${amount(max)}`;
  if (around === undefined) return range;
  const tolerance = tidy(toleranceOf(name, around) * gapFactor);
  const unit = isRate(name) ? ` point${tolerance === 1 ? '' : 's'}` : '';
  return `${range} (${amount(around)}, give or take ${tolerance}${unit})`;
}

export const gapWithRange = ({ gap, gapRange }: TunedMeasure, change: Estimate): string =>
  change.low === change.high ? gap(change) : `${gap(change)} (${gapRange(change)})`;

/** The heading of a change in the measure. */
export const gapTitle = ({ title, isRate }: TunedMeasure): string => (isRate ? `${title}, points` : title);
