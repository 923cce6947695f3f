import type { CellView } from '../../analysis/cell-view.js';
import { isClear } from '../../analysis/compare/groups.js';
import type { RoundRobin } from '../../analysis/results.js';
import { grouped } from '../../engine/words.js';
import { type Chart, chart, tip } from '../charts/chart.js';
import { dots } from '../charts/dots.js';
import { type Colours, heatMap, MOST_LABELLED, type Tile } from '../charts/heat-map.js';
import { lines } from '../charts/lines.js';
import type { ResultView } from '../view.js';
import { cycleText } from '../words/finding.js';
import { rulesLabel } from '../words/labels.js';
import {
  hasRate,
  intervalNote,
  lengthMeasure,
  type Measured,
  measuredText,
  ofRate,
  sentences,
  shareNote,
} from './measures.js';
import { MOST_SERIES } from './overview-charts.js';
import { rowViews } from './ranking-charts.js';

const MOST_RULE_SETS = 100;
const MOST_FOR_LENGTHS = 2000;
const SHARE: Colours = { title: 'Share', format: '%', centre: 0.5 };
const MEAN_SHARE = { title: 'Mean share against all rivals', format: '%' } as const;

/** Two tiles for each match-up, one from each side. */
function tilesOf(
  { cells }: ResultView,
  { matchups }: RoundRobin,
  title: string,
  read: (cell: CellView, player: number) => Measured | null,
): Tile[] {
  return matchups.flatMap(({ cell: number, verdict }) =>
    [0, 1].flatMap((player) => {
      const cell = cells[number - 1];
      const measured = hasRate(cell) ? read(cell, player) : null;
      if (measured === null) return [];
      const [y, x] = [cell.strategies[player], cell.strategies[1 - player]];
      const close = title === 'Share' && !isClear(verdict);
      const { value, text } = measured.reading;
      const notes = [measuredText(title, measured), close && 'Neither is clearly ahead', `Cell ${number}`];
      return { x, y, value, text: close ? `~${text}` : text, tip: tip(`${y} against ${x}`, ...notes) };
    }),
  );
}

/** How the standings move along a single swept number. */
function standingsChart(view: ResultView): Chart[] {
  const { experiment, roundRobins, cells } = view;
  const [[name, values] = ['', []], ...others] = Object.entries(experiment.sweep).filter(([key]) => !key.includes('.'));
  const single = others.length === 0 && experiment.variants.length === 0 && typeof values[0] === 'number';
  if (!single || values.length < 2 || experiment.strategies.length > MOST_SERIES) return [];
  const rows = roundRobins.flatMap(({ ranking, matchups }) => {
    const cell = cells[matchups[0].cell - 1];
    return ranking.map(({ strategy, share }) => {
      const measured = ofRate(share);
      const text = tip(`${strategy}, ${rulesLabel(cell)}`, measuredText('Mean share', measured));
      return { ...measured.reading, x: Number(cell.swept[name]), series: strategy, reference: 0.5, tip: text };
    });
  });
  const spec = lines(rows, MEAN_SHARE, { xTitle: name, seriesTitle: 'Strategy' });
  return chart(`The standings by ${name}`, intervalNote(view, 'bands'), spec, true);
}

export function roundRobinCharts(view: ResultView): Chart[] {
  const all = view.roundRobins;
  const tables = all
    .slice(0, MOST_RULE_SETS)
    .map((table) => ({ table, label: rulesLabel(view.cells[table.matchups[0].cell - 1]) }));
  const length = lengthMeasure(view);
  const matrices = (colours: Colours, read: Parameters<typeof tilesOf>[3]) =>
    tables.map(({ table, label }) => {
      const side = (title: string) => ({ title, levels: table.ranking.map(({ strategy }) => strategy) });
      return {
        label,
        spec: heatMap(tilesOf(view, table, colours.title, read), side('Opponent'), side('Strategy'), colours),
      };
    });
  const rankings = tables.flatMap(({ table, label }) => {
    const rows = table.ranking.map(({ strategy, share, beats, losesTo }) => {
      const measured = ofRate(share);
      const record = `Clearly beats ${grouped(beats)} and loses to ${grouped(losesTo)}`;
      return { ...measured.reading, label: strategy, tip: tip(strategy, measuredText('Mean share', measured), record) };
    });

    return rowViews(label, rows, (shown) => dots(shown, 'Strategy', MEAN_SHARE, { value: 0.5, label: 'even, 50%' }));
  });
  const caption = sentences(
    "The row's share against the column, both in order of rank: blue above 50%, orange below.",
    tables.some(
      ({ table }) => table.ranking.length <= MOST_LABELLED && table.matchups.some(({ verdict }) => !isClear(verdict)),
    ) && 'A tilde marks a match-up in which neither is clearly ahead.',
    shareNote(view),
    all.length === 1 && all[0].cycles.length > 0 && `A cycle: ${cycleText(all[0].cycles[0])}.`,
    all.length > MOST_RULE_SETS && `The menu has the first ${MOST_RULE_SETS} of ${grouped(all.length)} rule sets.`,
  );
  const shares = matrices(SHARE, (cell, player) => ofRate(cell.playerShares[player]));
  const lengths = view.cells.length > MOST_FOR_LENGTHS ? [] : matrices(length, length.read);
  return [
    ...standingsChart(view),
    ...chart('Who beats whom', caption, shares, true),
    ...chart('The strategies, ranked', intervalNote(view, 'lines'), rankings),
    ...chart('How long each match-up takes', 'The mean over the games that end.', lengths, all[0].ranking.length > 8),
  ];
}
