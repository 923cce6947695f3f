import { objectiveOf, objectiveValue } from '../../analysis/cell-view.js';
import { bansIn } from '../../analysis/compare/bans.js';
import { pairKey } from '../../analysis/compare/every-pair.js';
import { differenceFor, groupBy, isClear } from '../../analysis/compare/groups.js';
import type { Comparison } from '../../analysis/results.js';
import { capitalised } from '../../engine/words.js';
import { banIn } from '../../experiment/bans.js';
import { type Axis, type Chart, chart, tip } from '../charts/chart.js';
import { type Dot, dots } from '../charts/dots.js';
import { hasRate, type ResultView } from '../view.js';
import { areComparable } from '../words/comparisons.js';
import { pText } from '../words/figures.js';
import { cellLabel } from '../words/labels.js';
import type { Scale } from '../words/scale.js';
import { scaleOf } from '../words/scale.js';
import { nounFor } from '../words/settings.js';
import { intervalNote, markOf, sentences } from './measures.js';
import { type Entry, type Field, rowViews } from './ranking-charts.js';

const MOST_SETTINGS = 40;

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
    comparison && `${isClear(comparison.verdict) ? 'A' : 'No'} clear difference (Holm's p ${pText(comparison.pHolm)})`,
  );
  const look = comparison && !isClear(comparison.verdict) ? 'ring' : undefined;
  return { label: entry.label, value: figure.value * gapFactor, low, high, text, look, tip: lines };
}

/** Makes the dot of an entry against another, or none where they cannot be compared. */
function dotsIn(view: ResultView): (entry: Entry, base: Entry) => Dot[] {
  const comparisons = new Map(view.comparisons.map((each) => [pairKey(each.cell, each.baseline), each]));
  const [scale, comparable] = [scaleOf(view), areComparable(view)];
  return (entry, base) => {
    const figures = [entry, base].map((cell) => (hasRate(cell) ? objectiveOf(cell) : null));
    if (figures.includes(null) || !comparable(entry.number, base.number)) return [];
    const comparison = comparisons.get(pairKey(entry.number, base.number));
    // An estimate is not drawn without its test, nor where unfinished games could reverse it.
    const known = comparison ? comparison.verdict !== 'undecided' : figures[0]?.low === undefined;
    return known ? [{ ...differenceDot(scale, entry, base, comparison), mark: markOf(entry) || markOf(base) }] : [];
  };
}

const axisOf = ({ title, isRate }: Scale): Axis => ({
  title: `${title}, difference${isRate ? ' in points' : ''}`,
  format: '+f',
});

const captionOf = (view: ResultView): string =>
  sentences(
    view.comparisons.length > 0 && "A full dot is a clear difference after Holm's correction; a ring is not.",
    view.comparisons.some(({ method }) => method === 'paired') &&
      `Every ${nounFor(view.cells)[0]} meets the same luck, so the games are compared in pairs.`,
    view.comparisons.some(({ verdict }) => verdict === 'undecided') &&
      'A difference that the unfinished games could reverse is left out.',
    intervalNote(view, 'lines'),
  );

/** Each ban against the same player unbanned. */
export function banChart(view: ResultView): Chart[] {
  const [scale, dotOf] = [scaleOf(view), dotsIn(view)];
  const settings = groupBy(bansIn(view.cells), ({ baseline }) => String(baseline.number));
  const views = settings.slice(0, MOST_SETTINGS).flatMap((bans) => {
    const base = { ...bans[0].baseline, label: bans[0].baseline.strategies[0] };
    const rows = bans.flatMap(({ action, cell }) =>
      dotOf({ ...cell, label: cell.strategies[0] }, base).map((dot) => ({ ...dot, label: action })),
    );
    const draw = (shown: readonly Dot[]) => dots(shown, 'Without', axisOf(scale), { value: 0, label: 'no ban' });
    return rowViews(settings.length > 1 ? cellLabel(base) : '', rows, draw);
  });
  const caption = sentences(
    `Player 1 needs an action whose dot is ${scale.direction === 'minimize' ? 'right' : 'left'} of the line.`,
    captionOf(view),
    settings.length > MOST_SETTINGS && `The menu has the first ${MOST_SETTINGS} settings.`,
  );
  return chart('What each ban changes', caption, views);
}

/** Each entry of a field against its first: the leader among strategies, the baseline among rules. */
export function differenceChart(view: ResultView, fields: readonly Field[]): Chart[] {
  const [scale, dotOf] = [scaleOf(view), dotsIn(view)];
  const views = fields.flatMap(({ setting, differsIn, entries: [base, ...others] }) => {
    const rows = others.flatMap((entry) => dotOf(entry, base));
    // One player and its bans are in the chart of bans.
    const unbanned = [base, ...others].filter((entry) => banIn(entry) === undefined);
    if (rows.length === 0 || (differsIn === 'strategy' && unbanned.length < 2)) return [];
    const zero = { value: 0, label: base.label };
    return rowViews(setting, rows, (shown) => dots(shown, capitalised(differsIn), axisOf(scale), zero));
  });
  const title = fields[0].differsIn === 'rules' ? 'Change from the baseline' : `Distance from the ${scale.best}`;
  return chart(fields[0].differsIn === 'strategy' ? 'Distance from the leader' : title, captionOf(view), views);
}
