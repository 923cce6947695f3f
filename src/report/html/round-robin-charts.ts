import { isClear } from '../../analysis/compare/groups.js';
import { meanFigure } from '../../analysis/compare/player-figures.js';
import { type Meeting, meetingOf, rankedFigure, type Standings } from '../../analysis/compare/round-robin.js';
import { capitalised, grouped } from '../../engine/words.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import { type Colours, heatMap, type Tile } from '../charts/heat-map.js';
import { lines } from '../charts/lines.js';
import { hasRate, hasTellingRate, isCutShort, type ResultView } from '../view.js';
import { basisOf } from '../words/basis.js';
import { rulesLabel } from '../words/labels.js';
import { cycleText, rulesOf } from '../words/lineups.js';
import { scaleOf } from '../words/scale.js';
import {
  evenShare,
  intervalNote,
  lengthMeasure,
  type Measured,
  markOf,
  measuredText,
  ofMean,
  ofRate,
  openNote,
  sentences,
  shareNote,
} from './measures.js';
import { MOST_SERIES } from './overview-charts.js';
import { rowViews } from './ranking-charts.js';

const MOST_RULE_SETS = 100;
const MOST_FOR_LENGTHS = 2000;
const MOST_CYCLES = 3;

/** The objective as these charts show it. */
function drawnScale(view: ResultView) {
  const { name, isRate, measure } = scaleOf(view);
  const isShare = measure === 'share';
  const format: Colours['format'] = isRate ? '%' : ',f';
  const even = isShare ? evenShare(view.cells) : undefined;
  return {
    name,
    isShare,
    even,
    measured: isRate ? ofRate : ofMean,
    colours: { title: capitalised(name), format, ...(even && { centre: even.value }) },
    axis: { title: `Mean ${name} against all rivals`, format },
  };
}

/** Two tiles for each match-up, one from each side. Those of the `ranked` figure show which match-ups are close. */
function tilesOf(
  view: ResultView,
  { matchups }: Standings,
  title: string,
  read: (meeting: Meeting, side: number) => Measured | null,
  ranked: boolean,
): Tile[] {
  const { closeMark, close, someOpen } = basisOf(view);
  return matchups.flatMap((matchup) => {
    const meeting = meetingOf(matchup, view.cells);
    const tables = meeting.cells.map((number) => view.cells[number - 1]);
    const open = tables.length === 1 && tables[0].outcomes.open > 0 && someOpen(tables[0].outcomes.open);
    const mark = tables.map(markOf).find(Boolean);
    return [0, 1].flatMap((side) => {
      const measured = tables.every(ranked ? hasTellingRate : hasRate) ? read(meeting, side) : null;
      if (measured === null) return [];
      const [y, x] = [meeting.strategies[side], meeting.strategies[1 - side]];
      const undecided = ranked && !isClear(matchup.verdict) ? closeMark : undefined;
      const { value, text } = measured.reading;
      const notes = [measuredText(title, measured), undecided && capitalised(close), open];
      return { x, y, value, text, mark, undecided, tip: tip(`${y} against ${x}`, ...notes) };
    });
  });
}

const unendedNote = (view: ResultView): string | false =>
  scaleOf(view).isRate &&
  view.cells.some(isCutShort) &&
  'A game without an end counts as 0 for both sides, which lowers their means.';

/** How the standings move along a single swept number. */
function standingsChart(view: ResultView): Chart[] {
  const { experiment, roundRobins, cells } = view;
  const [[name, values] = ['', []], ...others] = Object.entries(experiment.sweep).filter(([key]) => !key.includes('.'));
  const single = others.length === 0 && experiment.variants.length === 0 && typeof values[0] === 'number';
  if (!single || values.length < 2 || experiment.strategies.length > MOST_SERIES) return [];
  const scale = drawnScale(view);
  const rows = roundRobins.flatMap(({ ranking, matchups }) => {
    const cell = cells[matchups[0].cell - 1];
    return ranking.flatMap((row) => {
      const [{ strategy }, figure] = [row, rankedFigure(row)];
      if (figure === null) return [];
      const measured = scale.measured(figure);
      const reference = scale.isShare ? 1 / cell.players : undefined;
      const text = tip(`${strategy}, ${rulesLabel(cell)}`, measuredText(`Mean ${scale.name}`, measured));
      return { ...measured.reading, x: Number(cell.swept[name]), series: strategy, reference, tip: text };
    });
  });
  const spec = lines(rows, scale.axis, { xTitle: name, seriesTitle: 'Strategy' });
  return chart(`The standings by ${name}`, intervalNote(view, 'bands', unendedNote(view)), spec, true);
}

export function roundRobinCharts(view: ResultView): Chart[] {
  const all = view.roundRobins;
  const tables = all.slice(0, MOST_RULE_SETS).map((table) => ({ table, label: rulesOf(view, table) }));
  const { clearly, close, closeMark } = basisOf(view);
  const [length, scale] = [lengthMeasure(view), drawnScale(view)];
  const matrices = (colours: Colours, read: Parameters<typeof tilesOf>[3]) =>
    tables.map(({ table, label }) => {
      const side = (title: string) => ({ title, levels: table.ranking.map(({ strategy }) => strategy) });
      const cycles = table.cycles.slice(0, MOST_CYCLES).map((cycle) => `A cycle: ${cycleText(cycle)}.`);
      return {
        label,
        note: colours === length ? undefined : sentences(...cycles),
        spec: heatMap(
          tilesOf(view, table, colours.title, read, colours !== length),
          side('Opponent'),
          side('Strategy'),
          colours,
        ),
      };
    });
  const rankings = tables.flatMap(({ table, label }) => {
    const rows = table.ranking.flatMap((row) => {
      const [{ strategy, beats, losesTo }, figure] = [row, rankedFigure(row)];
      if (figure === null) return [];
      const measured = scale.measured(figure);
      const record = capitalised(`${clearly}beats ${grouped(beats)} and loses to ${grouped(losesTo)}`);
      return {
        ...measured.reading,
        label: strategy,
        tip: tip(strategy, measuredText(`Mean ${scale.name}`, measured), record),
      };
    });

    return rowViews(label, rows, (shown) => dots(shown, 'Strategy', scale.axis, scale.even));
  });
  const meets = view.cells.some(({ players }) => players > 2) ? 'at the tables where it sits with' : 'against';
  const colours = scale.even ? `: blue above ${Number((100 * scale.even.value).toFixed(1))}%, orange below` : '';
  const ends = (matchup: Standings['matchups'][number]) =>
    meetingOf(matchup, view.cells).cells.every((number) => hasTellingRate(view.cells[number - 1]));
  const caption = sentences(
    `The row's ${scale.name} ${meets} the column, both in order of rank${colours}.`,
    tables.some(({ table }) => table.matchups.some((each) => ends(each) && !isClear(each.verdict))) &&
      `A grey tile, marked ${closeMark} where there is room, means that ${close}.`,
    shareNote(view),
    openNote(view),
    all.length > MOST_RULE_SETS && `The menu has the first ${MOST_RULE_SETS} of ${grouped(all.length)} rule sets.`,
  );
  const shares = matrices(
    scale.colours,
    ({ objectives }, side) => objectives[side] && scale.measured(objectives[side]),
  );
  const lengthAt = ({ cells }: Meeting) => {
    const tables = cells.map((number) => view.cells[number - 1].length);
    const mean = tables.length === 1 ? tables[0] : meanFigure(tables);
    return mean && ofMean(mean);
  };
  const lengths = view.cells.length > MOST_FOR_LENGTHS ? [] : matrices(length, lengthAt);
  return [
    ...standingsChart(view),
    ...chart('Who beats whom', caption, shares, true),
    ...chart('The strategies, ranked', intervalNote(view, 'lines', unendedNote(view)), rankings),
    ...chart(
      'How long each match-up takes',
      sentences('The mean over the games that end.', openNote(view)),
      lengths,
      all[0].ranking.length > 8,
    ),
  ];
}
