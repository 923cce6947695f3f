/** Charts that take in more cells than a ranking can list. */

import { type CellView, objectiveValue } from '../../analysis/cell-view.js';
import { groupBy } from '../../analysis/compare/groups.js';
import { meanSeatShare, tablesDiffer } from '../../analysis/compare/seats.js';
import { signOf } from '../../engine/objective.js';
import { plural } from '../../engine/words.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import { heatMap } from '../charts/heat-map.js';
import { scatter } from '../charts/scatter.js';
import { hasTellingRate, intervalTitle, type ResultView } from '../view.js';
import { basisOf } from '../words/basis.js';
import { edgeText, points } from '../words/figures.js';
import { cellLabel, groupSetting } from '../words/labels.js';
import { scaleOf } from '../words/scale.js';
import { nounFor } from '../words/settings.js';
import { type Factor, settingLabel } from './factors.js';
import {
  cellTip,
  evenShare,
  intervalNote,
  lengthMeasure,
  markOf,
  measuredText,
  objectiveMeasure,
  ofRate,
  openNote,
  sentences,
} from './measures.js';
import { rowViews } from './ranking-charts.js';

export function worstToBestChart(view: ResultView): Chart[] {
  const measure = objectiveMeasure(view);
  const scale = scaleOf(view);
  const cells = view.cells.filter((cell) => measure.read(cell) !== null);
  const relative = scale.ofWins && tablesDiffer(cells);
  const share = (cell: CellView) =>
    relative ? (objectiveValue(cell) - meanSeatShare(cell)) * 100 : objectiveValue(cell);
  const shown = (value: number) => {
    if (relative) return `${value > 0 ? '+' : ''}${value.toFixed(1)}`;
    return scale.isRate ? `${(value * 100).toFixed(1)}%` : String(Number(value.toPrecision(4)));
  };
  const where = (cell: CellView) => `${measure.read(cell)?.reading.text} ${groupSetting(cell, 'strategy')}`;
  const rows = groupBy(cells, (cell) => cell.strategies[0]).map((own) => {
    own.sort((a, b) => share(a) - share(b));
    const [least, most] = [own[0], own[own.length - 1]];
    const [worst, best] = signOf(scale) > 0 ? [least, most] : [most, least];
    const value = own.reduce((sum, cell) => sum + share(cell), 0) / own.length;
    const [label, text] = [worst.strategies[0], shown(value)];
    const mean = `Mean of ${plural(own.length, 'setting')}: ${text}`;
    const lines = tip(label, mean, `Worst: ${where(worst)}`, `Best: ${where(best)}`);
    return { label, value, low: share(least), high: share(most), text, tip: lines };
  });
  rows.sort((a, b) => signOf(scale) * (b.value - a.value));
  const axis = relative ? ({ title: "Points above the table's mean share", format: '+f' } as const) : measure;
  const even = relative ? { value: 0, label: 'even' } : scale.ofWins ? evenShare(cells) : undefined;
  return chart(
    'Each strategy over all the settings',
    sentences(
      'The dot is the mean, with every setting counted alike. The line runs from the worst setting to the best.',
      openNote(view),
    ),
    rowViews('', rows, (some) => dots(some, 'Strategy', axis, even)),
  );
}

export function shareAndLengthChart(view: ResultView): Chart[] {
  const [share, length] = [objectiveMeasure(view), lengthMeasure(view)];
  const rows = view.cells.flatMap((each) => {
    const [x, y] = [share.read(each), length.read(each)];
    if (x === null || y === null) return [];
    const lines = tip(cellTip(each, share.title, x), measuredText(length.title, y));
    return { x: x.reading.value, y: y.reading.value, tip: lines };
  });
  return chart(
    `${share.title} and length`,
    sentences(`A dot for every ${nounFor(view.cells)[0]}.`, openNote(view)),
    scatter(rows, share, length),
  );
}

export function seatEdgeChart(view: ResultView, factors: readonly Factor[]): Chart[] {
  const rows = view.cells.flatMap((cell) => {
    const edge = cell.seatEdge();
    if (edge === null || !hasTellingRate(cell)) return [];
    const [low, high] = edge.low < edge.high ? [edge.low * 100, edge.high * 100] : [null, null];
    const [text, mark] = [basisOf(view).edge(edge), markOf(cell)];
    const lines = tip(cellLabel(cell), `Seat edge: ${edgeText(edge)}`);
    return { label: settingLabel(factors, cell), value: edge.value * 100, low, high, text, mark, tip: lines };
  });
  if (rows.every(({ value }) => value === 0)) return [];
  const caption = sentences(
    "The best seat's share less the worst's, in percentage points.",
    intervalNote(view, 'lines'),
    intervalTitle(view) && 'Luck alone sets seats a little apart, so rules whose line reaches 0 may be fair.',
  );
  const axis = { title: 'Seat edge in points', format: ',f' } as const;
  const views = rowViews('', rows, (shown) => dots(shown, 'Rules', axis, { value: 0, label: 'fair' }));
  return chart('How fair the seats are', caption, views);
}

export function seatsChart(view: ResultView, factors: readonly Factor[]): Chart[] {
  const tiles = view.cells.flatMap((cell) =>
    (hasTellingRate(cell) ? cell.seatShares : []).map((share, seat) => {
      const measured = ofRate(share);
      const value = measured.reading.value - meanSeatShare(cell);
      const text = points(share, value);
      const own = measuredText(`Share of seat ${seat + 1}`, measured);
      const lines = tip(cellLabel(cell), own, `${text} points from even`);
      return {
        x: String(seat + 1),
        y: settingLabel(factors, cell),
        value: value * 100,
        text,
        mark: markOf(cell),
        tip: lines,
      };
    }),
  );
  const side = (title: string, part: 'x' | 'y') => ({ title, levels: [...new Set(tiles.map((tile) => tile[part]))] });
  const colours = { title: 'Points from even', format: '+f', centre: 0 } as const;
  const spec = heatMap(tiles, side('Seat', 'x'), side('Rules', 'y'), colours);
  return chart(
    "Each seat's edge",
    sentences("A seat's share less the mean of all the seats, in percentage points.", openNote(view)),
    spec,
  );
}
