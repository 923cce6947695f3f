import { objectiveOf, objectiveValue } from '../../analysis/cell-view.js';
import { differenceFor, isClear } from '../../analysis/compare/groups.js';
import type { Comparison, Verdict } from '../../analysis/results.js';
import { capitalised } from '../../engine/words.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { type Dot, dots } from '../charts/dots.js';
import type { ResultView } from '../view.js';
import { pText } from '../words/figures.js';
import type { Scale } from '../words/scale.js';
import { scaleOf } from '../words/scale.js';
import { sentences } from './measures.js';
import { type Entry, type Field, rowViews } from './ranking-charts.js';

const VERDICTS: Record<Verdict, string> = {
  better: 'A clear difference',
  worse: 'A clear difference',
  'no clear difference': 'No clear difference',
  undecided: 'Undecided: the unfinished games could reverse it',
};

/** Only sampled cells have a comparison. */
function differenceDot(scale: Scale, entry: Entry, base: Entry, comparison?: Comparison): Dot {
  const estimate = comparison && differenceFor(comparison, entry.number);
  const figure = estimate ?? { value: objectiveValue(entry) - objectiveValue(base) };
  const { gap, gapRange, gapUnit, gapFactor } = scale;
  const [low, high] = estimate ? [estimate.low * gapFactor, estimate.high * gapFactor] : [null, null];
  const text = gap(figure);
  const lines = tip(
    `${entry.label} less ${base.label}`,
    `${text}${gapUnit}${estimate ? ` (${gapRange(estimate)})` : ''}`,
    comparison && `${VERDICTS[comparison.verdict]} (Holm's p ${pText(comparison.pHolm)})`,
  );
  const look = comparison && !isClear(comparison.verdict) ? 'ring' : undefined;
  return { label: entry.label, value: figure.value * gapFactor, low, high, text, look, tip: lines };
}

/** Each entry of a field against its first: the leader among strategies, the baseline among rules. */
export function differenceChart(view: ResultView, fields: readonly Field[]): Chart[] {
  const pair = (a: number, b: number) => `${Math.min(a, b)} ${Math.max(a, b)}`;
  const comparisons = new Map(view.comparisons.map((each) => [pair(each.cell, each.baseline), each]));
  const scale = scaleOf(view);
  const axis = { title: `${scale.title}, difference${scale.isRate ? ' in points' : ''}`, format: '+f' } as const;
  const views = fields.flatMap(({ setting, differsIn, entries: [base, ...others] }) => {
    const rows = others.flatMap((entry) => {
      if (scale.ofWins && entry.players !== base.players) return [];
      if (objectiveOf(entry) === null || objectiveOf(base) === null) return [];

      const comparison = comparisons.get(pair(entry.number, base.number));
      return comparison || !view.sampled ? differenceDot(scale, entry, base, comparison) : [];
    });
    if (rows.length === 0) return [];
    const zero = { value: 0, label: base.label };
    return rowViews(setting, rows, (shown) => dots(shown, capitalised(differsIn), axis, zero));
  });
  const title = fields[0].differsIn === 'rules' ? 'Change from the baseline' : `Distance from the ${scale.best}`;
  const caption = view.sampled
    ? sentences(
        scale.measure !== 'seatEdge' && 'Every cell meets the same luck, so the games are compared in pairs.',
        "A full dot is a clear difference after Holm's correction; a ring is not.",
      )
    : 'The values are exact.';
  return chart(fields[0].differsIn === 'strategy' ? 'Distance from the leader' : title, caption, views);
}
