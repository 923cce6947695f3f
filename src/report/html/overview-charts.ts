/** A figure over all the cells at once: lines along a swept number, or a heat map of two factors. */

import { type CellView, meritOf } from '../../analysis/cell-view.js';
import { groupBy } from '../../analysis/compare/groups.js';
import { grouped } from '../../engine/words.js';
import { type Chart, chart, type Spec } from '../charts/chart.js';
import { heatMap, type Side } from '../charts/heat-map.js';
import { lines } from '../charts/lines.js';
import { intervalTitle, type ResultView } from '../view.js';
import { scaleOf } from '../words/scale.js';
import { type Factor, NOT_SET, settingLabel } from './factors.js';
import {
  cellTip,
  evenShare,
  exactNote,
  intervalNote,
  type Measure,
  openNote,
  sentences,
  shareNote,
} from './measures.js';

export const MOST_SERIES = 8;
const MOST_VIEWS = 100;

export interface Layout {
  kind: 'lines' | 'heat map';
  x: Factor;
  /** The series of the lines, or the rows of the heat map. */
  y?: Factor;
  /** Each combination of these gets a view of its own. */
  rest: Factor[];
}

/** None where the cells differ in one respect that is not a number, which a ranking shows better. */
export function layoutOf(factors: readonly Factor[]): Layout | undefined {
  const bySize = factors.toSorted((a, b) => b.levels.length - a.levels.length);
  const sweeps = bySize.filter(({ kind }) => kind === 'sweep');
  const without = (...used: (Factor | undefined)[]) => factors.filter((factor) => !used.includes(factor));
  if (sweeps.length > 1) return { kind: 'heat map', x: sweeps[0], y: sweeps[1], rest: without(sweeps[0], sweeps[1]) };
  if (sweeps[0]?.numeric) {
    const y = bySize.find((factor) => factor !== sweeps[0]);
    const kind = y !== undefined && y.levels.length > MOST_SERIES ? 'heat map' : 'lines';
    return { kind, x: sweeps[0], y, rest: without(sweeps[0], y) };
  }
  const [y, x] = factors.filter((factor) => bySize.indexOf(factor) < 2);
  return x && { kind: 'heat map', x, y, rest: without(x, y) };
}

function linesOf(cells: readonly CellView[], { x, y }: Layout, measure: Measure): Spec {
  const places = x.levels.filter((level) => level !== NOT_SET);
  const rows = cells.flatMap((cell) => {
    const measured = measure.read(cell);
    if (measured === null) return [];
    const reference = measure.ofWins && cell.players > 1 ? 1 / cell.players : undefined;
    const point = { ...measured.reading, series: y?.of(cell) ?? '', tip: cellTip(cell, measure.title, measured) };
    // A strategy without the swept parameter is the same all along the axis.
    return (x.of(cell) === NOT_SET ? places : [x.of(cell)]).map((at) => ({ ...point, reference, x: Number(at) }));
  });
  return lines(rows, measure, { xTitle: x.title, seriesTitle: y?.title });
}

/** Strategies go strongest first, so that the pattern shows; other levels keep the user's order. */
function sideOf(factor: Factor, cells: readonly CellView[]): Side {
  if (factor.kind !== 'strategy' && factor.kind !== 'opponent') return factor;
  const sign = factor.kind === 'strategy' ? -1 : 1;
  const mean = (own: CellView[]) => own.reduce((sum, cell) => sum + meritOf(cell) / own.length, 0);
  const ordered = groupBy(cells, factor.of).sort((a, b) => sign * (mean(a) - mean(b)));
  return { title: factor.title, levels: ordered.map(([cell]) => factor.of(cell)) };
}

/** The even share, if the cells lie on both sides of it. */
function centreOf(cells: readonly CellView[], measure: Measure): number | undefined {
  const even = measure.ofWins ? evenShare(cells)?.value : undefined;
  const any = (sign: number) =>
    cells.some((cell) => cell.games !== 0 && sign * ((measure.read(cell)?.reading.value ?? 0) - (even ?? 0)) > 0);
  return any(1) && any(-1) ? even : undefined;
}

/** The maps share their colours and their order, so that they can be compared. */
function heatMapsOf(slices: readonly CellView[][], x: Factor, y: Factor, measure: Measure): Spec[] {
  const { title, format } = measure;
  const maps = slices.map((cells) =>
    cells.flatMap((cell) => {
      const measured = measure.read(cell);
      if (measured === null) return [];
      const { value, text, mark } = measured.reading;
      return { x: x.of(cell), y: y.of(cell), value, text, mark, tip: cellTip(cell, title, measured) };
    }),
  );
  const cells = slices.flat();
  const [columns, rows] = [sideOf(x, cells), sideOf(y, cells)];
  const colours = { title, format, centre: centreOf(cells, measure), covering: maps.flat() };
  return maps.map((tiles) => heatMap(tiles, columns, rows, colours));
}

const tilesNote = (view: ResultView): string =>
  intervalTitle(view) ? 'The figures are estimates, so a small difference may be luck.' : 'The values are exact.';

/** One chart, whose menu offers each of `measures` in each setting of the factors that are not drawn. */
export function overviewChart(
  view: ResultView,
  layout: Layout,
  subject: string,
  measures: readonly Measure[],
): Chart[] {
  if (measures.length === 0) return [];
  const { kind, x, y, rest } = layout;
  const slices = groupBy(view.cells, (cell) => settingLabel(rest, cell));
  const shown = slices.slice(0, MOST_VIEWS);
  const views = measures.flatMap((measure) => {
    const specs =
      kind === 'heat map' && y
        ? heatMapsOf(shown, x, y, measure)
        : shown.map((cells) => linesOf(cells, layout, measure));
    const name = measures.length > 1 && (measure.meaning ?? measure.title);
    return specs.map((spec, at) => ({
      spec,
      label: [name, settingLabel(rest, shown[at][0])].filter(Boolean).join(', '),
    }));
  });
  const isShare = measures[0].ofWins === true;
  const caption = sentences(
    kind === 'lines' ? intervalNote(view, 'bands') : sentences(tilesNote(view), openNote(view)),
    kind === 'lines' && isShare && view.cells.some((cell) => cell.players > 1) && 'The dashed line is an even share.',
    kind === 'heat map' && [x, y].some((side) => side?.kind === 'strategy') && 'The strongest strategies come first.',
    kind === 'lines' && measures.some(({ read }) => view.cells.some((cell) => read(cell)?.exact)) && exactNote(view),
    isShare && shareNote(view),

    slices.length > MOST_VIEWS && `The menu has the first ${MOST_VIEWS} of ${grouped(slices.length)} settings.`,
  );
  const names = [y, x].flatMap((side) => (side ? [side.kind === 'sweep' ? side.title : side.kind] : []));
  const wide = subject === scaleOf(view).title || (x.levels.length > 8 && kind === 'heat map');
  return chart(`${subject} by ${names.join(' and ')}`, caption, views, wide);
}
