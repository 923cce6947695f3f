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
  /** What its figures are counted in. */
  unit: string;
  isRate: boolean;
  target: Target | undefined;
}

const isOfOptimalPlay = (name: string, { facts }: TuneResult): boolean => isUse(name) && !(name in facts.metrics);

function unitOf(name: string, result: TuneResult): string {
  if (isRate(name)) return '% of games';
  return isOfOptimalPlay(name, result) ? `in the opening ${result.facts.actionName}` : 'a game';
}

/** What a reader who has only the page needs to know of a measure, unless its name says it all. */
export function meaningOf({ name, title }: TunedMeasure, result: TuneResult): string | undefined {
  const { metrics, actionName } = result.facts;
  const opening = `that the first player's opening ${actionName} gives`;
  const meanings = new Map([
    ['share', "player 1's wins, with a draw shared among those in it"],
    ['seatEdge', "the best seat's share of the wins less the worst seat's, so 0 is fair"],
    ['margin', "player 1's score less the best of the others'"],
  ]);
  const meaning = isOfOptimalPlay(name, result)
    ? `the mean amount ${opening} to ${name === LEAST_USE ? 'its least used category' : name.replace('use.', '')}, under optimal play`
    : (meanings.get(name) ?? metrics[metricIn(name) ?? '']?.about);
  return meaning && `${title}: ${meaning.replace(/\.$/, '')}.`;
}

function nounOf(name: string, result: TuneResult): string {
  const { facts } = result;
  if (isRate(name)) return RATE_NAMES[name];
  if (name === 'length') return `mean number of ${facts.unit}s`;
  if (!isOfOptimalPlay(name, result)) return `mean ${metricIn(name) ?? name}`;
  return name === LEAST_USE ? 'least use' : `use of ${name.replace('use.', '')}`;
}

/** An exact interval, which is what different optimal play gives, says nothing of how many digits hold. */
function exactly(usual: Writing): Writing {
  const between = (write: (figure: Figure) => string) => (figure: Figure) =>
    [figure.low, figure.high].map((end) => write({ value: end ?? figure.value })).join(' to ');
  const text = ({ value }: Figure) => usual.text({ value });
  const gap = ({ value }: Figure) => usual.gap({ value });
  const range = between(text);
  const withRange = (figure: Figure) =>
    figure.low === figure.high ? text(figure) : `${text(figure)} (${range(figure)})`;
  return { ...usual, text, range, withRange, gap, gapRange: between(gap) };
}

export function measuresIn(result: TuneResult): TunedMeasure[] {
  const { experiment, facts } = result;

  return result.measures.map((name) => {
    const usual = isRate(name) ? RATES : MEANS;
    const noun = nounOf(name, result);
    return {
      ...(experiment.exact ? exactly(usual) : usual),
      name,
      noun,
      title: name === 'length' ? `Mean ${facts.unit}s` : capitalised(noun),
      unit: unitOf(name, result),
      isRate: isRate(name),
      target: Object.hasOwn(experiment.target, name) ? experiment.target[name] : undefined,
    };
  });
}

/** Such as "68% to 72%" or "at least 4". */
export function rangeText({ name, target }: TunedMeasure): string {
  const { min = null, max = null } = target ?? {};
  const amount = (value: number | null) => printAmount(name, value ?? 0);
  if (min === null || max === null) return min === null ? `at most ${amount(max)}` : `at least ${amount(min)}`;
  return `${amount(min)} to ${amount(max)}`;
}

/** With where the range came from, as in "3.8 to 4.2 (4, give or take 0.2)". */
export function targetText(measure: TunedMeasure): string {
  const { name, target, gapFactor } = measure;
  const [range, around] = [rangeText(measure), target?.around];
  if (around === undefined) return range;
  const tolerance = tidy(toleranceOf(name, around) * gapFactor);
  const unit = isRate(name) ? ` point${tolerance === 1 ? '' : 's'}` : '';
  return `${range} (${printAmount(name, around)}, give or take ${tolerance}${unit})`;
}

export const gapWithRange = ({ gap, gapRange }: TunedMeasure, change: Estimate): string =>
  change.low === change.high ? gap(change) : `${gap(change)} (${gapRange(change)})`;

/** The heading of a change in the measure. */
export const gapTitle = ({ title, isRate }: TunedMeasure): string => (isRate ? `${title}, points` : title);
