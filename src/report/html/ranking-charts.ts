/** Charts with a row for each of some cells that differ in one respect. */

import { type CellView, meritOf } from '../../analysis/cell-view.js';
import { comparable } from '../../analysis/compare/groups.js';
import type { Group } from '../../analysis/results.js';
import { capitalised, grouped } from '../../engine/words.js';
import { quantile } from '../../stats/intervals.js';
import { boxes } from '../charts/boxes.js';
import { type Chart, chart, type Spec, tip, type View } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import type { ResultView } from '../view.js';
import { basisOf } from '../words/basis.js';
import { groupSetting, labelInGroup } from '../words/labels.js';
import {
  cellTip,
  evenShare,
  exactNote,
  intervalNote,
  lengthMeasure,
  type Measure,
  measuredText,
  objectiveMeasure,
  openNote,
  sentences,
  shareNote,
} from './measures.js';
import { distributionOf } from './one-cell-charts.js';

const FIRST_ROWS = 20;
const MOST_ROWS = 300;

export type Entry = CellView & { label: string };

export interface Field {
  /** What sets this field apart from the others; empty if it is the only one. */
  setting: string;
  differsIn: Group['differsIn'];
  /** Strategies and opponents go by the objective; rules stay in the user's order, the baseline first. */
  entries: Entry[];
}

export function fieldsOf({ cells }: ResultView): Field[] {
  const { differsIn, groups } = comparable(cells);
  return groups.map((members) => {
    const entries = members
      .map((index) => ({ ...cells[index], label: labelInGroup(cells[index], differsIn) }))
      .filter(({ games }) => games !== 0);
    if (differsIn !== 'rules') entries.sort((a, b) => meritOf(b) - meritOf(a));
    return { setting: groups.length > 1 ? groupSetting(cells[members[0]], differsIn) : '', differsIn, entries };
  });
}

/** A long list is offered twice: its start, and all of it that a page can hold. */
export function rowViews<Row>(setting: string, rows: readonly Row[], draw: (rows: readonly Row[]) => Spec): View[] {
  const view = (count: number) => ({
    label: [setting, count === rows.length ? `all ${count}` : `first ${count} of ${grouped(rows.length)}`]
      .filter(Boolean)
      .join(': '),
    spec: draw(rows.slice(0, count)),
  });
  if (rows.length <= FIRST_ROWS + 10) return [{ label: setting, spec: draw(rows) }];
  return [view(FIRST_ROWS), view(Math.min(rows.length, MOST_ROWS))];
}

function measureViews(fields: readonly Field[], measure: Measure, prefix: string, beaten?: Set<number>): View[] {
  return fields.flatMap(({ setting, differsIn, entries }) => {
    const rows = entries.flatMap((entry) => {
      const measured = measure.read(entry);
      if (measured === null) return [];
      const look = beaten?.has(entry.number) ? ('faded' as const) : undefined;
      return { ...measured.reading, label: entry.label, look, tip: cellTip(entry, measure.title, measured) };
    });
    const even = measure.ofWins ? evenShare(entries) : undefined;
    const label = [prefix, setting].filter(Boolean).join(', ');
    return rowViews(label, rows, (shown) => dots(shown, capitalised(differsIn), measure, even));
  });
}

export function rankingChart(view: ResultView, fields: readonly Field[]): Chart[] {
  const measure = objectiveMeasure(view);
  const [{ differsIn }] = fields;
  const ranked = differsIn === 'strategy' && view.ranked;
  const beaten = (ranked ? view.groups : []).flatMap(({ ranking, tiedWithLeader }) => {
    const tied = new Set(tiedWithLeader);
    return ranking.slice(1).filter((number) => !tied.has(number));
  });
  const caption = sentences(
    ranked && `A large blue dot is the leader, or ${basisOf(view).tied} it.`,
    intervalNote(view, 'lines'),
    view.comparisons.length > 0 && 'Two whose lines overlap may still differ: the comparisons say which do.',
    exactNote(view),
    shareNote(view),
  );
  const title = ranked
    ? 'The strategies, ranked'
    : `${measure.title} ${differsIn === 'rules' ? 'under each set of rules' : `by ${differsIn}`}`;
  return chart(title, caption, measureViews(fields, measure, '', new Set(beaten)));
}

export function measuresChart(view: ResultView, fields: readonly Field[], title: string, measures: Measure[]): Chart[] {
  const views = measures.flatMap((measure) =>
    measureViews(fields, measure, measures.length > 1 ? (measure.meaning ?? measure.title) : ''),
  );
  return chart(title, intervalNote(view, 'lines'), views);
}

export function lengthsChart(view: ResultView, fields: readonly Field[]): Chart[] {
  const measure = lengthMeasure(view);
  const axis = { title: `${capitalised(view.facts.unit)}s`, format: ',f' } as const;
  const views = fields.flatMap(({ setting, differsIn, entries }) => {
    const rows = entries.flatMap(({ label, ...cell }) => {
      const measured = measure.read(cell);
      if (measured === null) return [];
      const { weights, total } = distributionOf(cell, cell.length);
      const { value: mean, text, mark } = measured.reading;
      const [p1, p25, p50, p75, p99] = [1, 25, 50, 75, 99].map((part) => quantile(weights, total, part) ?? Number.NaN);
      const spread =
        p99 >= 0 && `Median ${grouped(p50)}; half from ${grouped(p25)} to ${grouped(p75)}; 99% within ${grouped(p99)}`;
      const lines = tip(label, measuredText(measure.title, measured), spread);
      return { label, p1, p25, p50, p75, p99, mean, text, mark, tip: lines };
    });
    return rowViews(setting, rows, (shown) => boxes(shown, capitalised(differsIn), axis));
  });
  const caption =
    'The box holds the middle half of the games that end, and the line all but 1% on each side. ' +
    'The stroke is the median; the dot and the figure are the mean.';
  return chart('How long the games take', sentences(caption, openNote(view)), views);
}
