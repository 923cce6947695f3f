/** A race on the page. Nothing here sets the objective of one cell beside another's over different games. */
import { type CellView, objectiveOf } from '../../analysis/cell-view.js';
import { capitalised, grouped } from '../../engine/words.js';
import { bars } from '../charts/bars.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { type Dot, dots } from '../charts/dots.js';
import { numberColumn } from '../html/cell-table.js';
import { factorsOf } from '../html/factors.js';
import { lengthMeasure, type Measure, metricMeasures, scoreMeasure, sentences, winMeasure } from '../html/measures.js';
import { layoutOf, overviewChart } from '../html/overview-charts.js';
import type { TableColumn } from '../html/page-data.js';
import { playersChart } from '../html/players-chart.js';
import { type Field, measuresChart, rowViews } from '../html/ranking-charts.js';
import type { Outline } from '../presenters/outline.js';
import { showsWins } from '../view.js';
import { nounFor } from '../words/settings.js';
import { intervalHeading, type Placed, type RacesView, type RaceView, UNEVEN_GAMES, WIDENED } from './view.js';

/** A longer label would be cut short in a chart of half the page's width. */
const LONGEST_NARROW_LABEL = 20;
/** Past these, more drawings would only make the page heavy. */
const MOST = { races: 40, cellsWithMeasures: 130, cellsInOverview: 5000 };

const SAME_GAMES =
  'Each is set against the leader over the games that both played, so one that left early is known only roughly.';

function gapMeasure({ scale, races }: RacesView): Measure {
  const { gap: text, gapRange, gapFactor } = scale;
  const gaps = new Map(races.flatMap(({ placed }) => placed.map(({ cell, gap }) => [cell.number, gap])));
  const leaders = new Set(races.map(({ placed }) => placed[0].cell.number));
  const read = ({ number }: CellView) => {
    const gap = gaps.get(number);
    if (leaders.has(number)) return { reading: { value: 0, low: 0, high: 0, text: 'leader' }, range: '' };
    if (!gap) return null;
    const [value, low, high] = [gap.value, gap.low, gap.high].map((each) => each * gapFactor);
    return { reading: { value, low, high, text: text(gap) }, range: gapRange(gap) };
  };
  return {
    title: scale.isRate ? `${scale.title}, points from the leader` : `${scale.title}, less the leader's`,
    format: '+f',
    read,
  };
}

/** One chart, whose menu has each race. */
function byRace(
  { races }: RacesView,
  title: string,
  caption: string,
  draw: (race: RaceView, label: string) => Chart['views'],
): Chart[] {
  const views = races.slice(0, MOST.races).flatMap((race) => draw(race, races.length > 1 ? race.setting : ''));
  return chart(
    title,
    sentences(caption, races.length > MOST.races && `The menu has the first ${MOST.races} settings.`),
    views,
  );
}

function gapChart(all: RacesView, measure: Measure): Chart[] {
  const dotOf = ({ cell, label, outcome, droppedAt }: Placed): Dot[] => {
    const measured = measure.read(cell);
    if (measured === null) return [];
    const lines = tip(label, `${measured.reading.text}${all.scale.gapUnit} (${measured.range})`, capitalised(outcome));
    return [{ ...measured.reading, label, look: droppedAt === null ? 'ring' : undefined, tip: lines }];
  };
  const caption = `${SAME_GAMES} A full dot was dropped; a ring was not. Lines are ${intervalHeading(all.view)}s.`;
  return byRace(all, 'Distance from the leader', caption, ({ placed: [leader, ...others] }, label) =>
    rowViews(label, others.flatMap(dotOf), (rows) =>
      dots(rows, capitalised(all.differsIn), measure, { value: 0, label: leader.label }),
    ),
  );
}

function exitChart(all: RacesView): Chart[] {
  const barOf = ({ label, games, outcome, droppedAt }: Placed) => ({
    ...{ label, value: games, low: null, high: null, tip: tip(label, capitalised(outcome)) },
    text: droppedAt === null ? outcome.replace(/ after .*/, '') : grouped(games),
    family: droppedAt === null ? 'not dropped' : 'dropped',
  });
  const caption = 'A bar ends at the drop, or where the race ended.';
  return byRace(all, 'When each was dropped', caption, ({ placed }, label) =>
    rowViews(label, placed.map(barOf), (rows) =>
      bars(rows, capitalised(all.differsIn), { title: 'Games played', format: ',f' }),
    ),
  );
}

function otherMeasuresChart({ view, scale, differsIn, races }: RacesView): Chart[] {
  if (view.cells.length > MOST.cellsWithMeasures) return [];
  const fields = races.map(({ setting, placed }): Field => {
    const entries = placed.filter(({ games }) => games > 0).map(({ cell, label }) => ({ ...cell, label }));
    return { setting: races.length > 1 ? setting : '', differsIn, entries };
  });
  const measures = [
    !scale.ofWins && showsWins(view) && winMeasure,
    scale.measure !== 'length' && lengthMeasure(view),
    scale.measure !== 'score' && scoreMeasure,
    ...metricMeasures(view).filter((_, at) => scale.isRate || Object.keys(view.facts.metrics)[at] !== scale.name),
  ].filter((measure) => measure !== false);
  return withNote(
    measuresChart(view, fields, 'Other figures', measures),
    'Each row is over its own games, so go by the lines, which are long for one that left early.',
  );
}

const withNote = (charts: readonly Chart[], note: string): Chart[] =>
  charts.map((each) => ({ ...each, caption: sentences(each.caption, note) }));

export function raceCharts(all: RacesView): Chart[] {
  const { view } = all;
  const [measure, layout] = [gapMeasure(all), layoutOf(factorsOf(view))];
  // Distances from the leaders of different races are not on one scale.
  const overview =
    layout && all.races.length === 1 && view.cells.length <= MOST.cellsInOverview
      ? overviewChart(view, layout, 'Distance from the leader', [measure])
      : [];
  const hasLongLabels = all.races.some(({ placed }) => placed.some(({ label }) => label.length > LONGEST_NARROW_LABEL));
  const inRows = [...gapChart(all, measure), ...exitChart(all), ...otherMeasuresChart(all)];
  return [
    ...withNote(overview, SAME_GAMES).map((each) => ({ ...each, wide: true })),
    ...inRows.map((each) => ({ ...each, wide: hasLongLabels })),
    ...playersChart(view),
  ];
}

export function raceTable({ view, scale, differsIn, races }: RacesView): Outline['table'] {
  const rows = races.flatMap(({ setting, placed }) =>
    placed.map((each, at) => ({ ...each, setting, leads: at === 0 })),
  );
  type Row = (typeof rows)[number];
  const words = (heading: string, text: (row: Row) => string): TableColumn => ({ heading, texts: rows.map(text) });
  const names = (heading: string, text: (row: Row) => string): TableColumn => ({ ...words(heading, text), prefix: '' });
  const figures = (heading: string, unit: string, read: (row: Row) => [key: number | null, text: string] | null) => ({
    ...words(heading, (row) => read(row)?.[1] ?? ''),
    unit,
    keys: rows.map((row) => read(row)?.[0] ?? null),
  });
  const gapUnit = scale.isRate ? 'percentage points' : scale.unit;
  const exact = figures(`Exact ${scale.title.toLowerCase()}`, scale.unit, ({ cell }) => {
    const value = objectiveOf(cell)?.exact;
    return value === undefined ? null : [value, scale.text({ value })];
  });
  const columns = [
    names(capitalised(differsIn), ({ label }) => label),
    ...(races.length > 1 ? [names('Setting', ({ setting }) => setting)] : []),
    words('Outcome', ({ outcome }) => outcome),
    figures('Games', 'played', ({ games }) => [games, grouped(games)]),
    figures('From the leader', gapUnit, ({ gap, leads }) => (leads ? [0, ''] : gap && [gap.value, scale.gap(gap)])),
    figures(intervalHeading(view), gapUnit, ({ gap }) => gap && [gap.low, scale.gapRange(gap)]),
    figures(scale.title, scale.unit, ({ cell }) => {
      const own = objectiveOf(cell);
      return own && [own.low ?? null, scale.range(own)];
    }),
    ...(exact.texts.some(Boolean) ? [exact] : []),
    numberColumn(rows.map(({ cell }) => cell)),
  ];
  const note = `The figures of one that left early are rough. ${UNEVEN_GAMES} ${WIDENED}`;
  return { columns, note, rows: nounFor(view.cells)[1], file: 'race.csv' };
}
