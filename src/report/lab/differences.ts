/** Each rule set against the baseline, with its verdict in everyday words. */
import { type CellView, objectiveOf } from '../../analysis/cell-view.js';
import { areLevel, differenceFor, isClear } from '../../analysis/compare/groups.js';
import type { Comparison } from '../../analysis/results.js';
import { capitalised } from '../../engine/words.js';
import { hasRate, type ResultView } from '../view.js';
import { endsAlike } from '../words/aimed-finding.js';
import { areComparable } from '../words/comparisons.js';
import { type Scale, scaleOf } from '../words/scale.js';

export interface Difference {
  name: string;
  baseline: string;
  /** Empty where it would mislead. */
  gap: string;
  verdict: string;
  isClear: boolean;
  meaning: string;
}

type Verdict = Pick<Difference, 'gap' | 'verdict' | 'isClear' | 'meaning'>;

/** Many games have points of their own. */
const unitOf = ({ isRate }: Scale): string => (isRate ? ' percentage points' : '');

const direction = (gap: number): string => (gap > 0 ? 'higher' : 'lower');

function ofSampled(comparison: Comparison, cell: CellView, scale: Scale): Verdict {
  const difference = differenceFor(comparison, cell.number);
  const gap = scale.gap(difference) + unitOf(scale);
  const luck = comparison.method === 'paired' ? ' Both were played on the same run of luck.' : '';
  const likely = `The true difference is likely ${scale.gapRange(difference)}${unitOf(scale)}.${luck}`;
  if (isClear(comparison.verdict))
    return {
      gap,
      verdict: `Clearly ${direction(difference.value)}`,
      isClear: true,
      meaning: `That is more than luck would give. ${likely}`,
    };
  return { gap, verdict: 'No clear difference', isClear: false, meaning: `Luck alone could give that. ${likely}` };
}

/** Where the gap would mislead, none is given. */
function withoutGap(view: ResultView, cell: CellView, comparison: Comparison | undefined): Verdict | undefined {
  const [baseline] = view.cells;
  const none = (verdict: string, meaning: string): Verdict => ({ gap: '', verdict, isClear: false, meaning });
  if (!areComparable(view)(cell.number, baseline.number)) {
    const why = `The number of players goes from ${baseline.players} to ${cell.players}, which itself changes each one's part of the wins.`;
    return none('Not comparable', `${why} Choose another aim, such as the gap between the seats.`);
  }
  if (comparison?.verdict === 'undecided' || !hasRate(cell) || !hasRate(baseline))
    return none('Undecided', 'The games that did not finish could turn it either way.');
  return undefined;
}

function ofExact(value: number, baseline: number, scale: Scale): Verdict {
  const level = areLevel(value, baseline);
  const gap = scale.gap({ value: value - baseline }) + unitOf(scale);
  const verdict = level ? 'No difference' : capitalised(direction(value - baseline));
  return { gap, verdict, isClear: !level, meaning: '' };
}

/** There are none unless the cells differ in their variant alone. */
export function differencesIn(view: ResultView): Difference[] {
  const [baseline, ...others] = view.cells;
  if (others.length === 0 || view.cells.length !== view.experiment.variants.length) return [];
  const [scale, from] = [scaleOf(view), objectiveOf(baseline)];
  // The finding says which aim would tell these apart.
  if (endsAlike(view) !== undefined) return [];
  return others.flatMap((cell) => {
    const to = objectiveOf(cell);
    const comparison = view.comparisons.find((each) => each.cell === cell.number && each.baseline === baseline.number);
    const names = { name: cell.variant ?? '', baseline: baseline.variant ?? '' };
    const refusal = withoutGap(view, cell, comparison);
    if (refusal !== undefined) return { ...refusal, ...names };
    if (from === null || to === null || (view.sampled && comparison === undefined)) return [];
    const verdict = comparison ? ofSampled(comparison, cell, scale) : ofExact(to.value, from.value, scale);
    const whose =
      cell.players > 1 && !cell.team && ['share', 'win', 'score', 'margin'].includes(scale.measure)
        ? "Player 1's"
        : 'The';
    const move = `${whose} ${scale.noun} goes from ${scale.text(from)} to ${scale.text(to)}.`;
    return {
      ...verdict,
      ...names,
      meaning: `${move} ${verdict.meaning}`.trim(),
    };
  });
}
