import { objectiveOf } from '../../analysis/cell-view.js';
import { capitalised, grouped, plural } from '../../engine/words.js';
import { type Block, firstRows, MOST_GROUPS } from '../terminal/blocks.js';
import { metricsTable } from '../terminal/metrics.js';
import {
  gapHeading,
  intervalHeading,
  type Placed,
  type RacesView,
  type RaceView,
  UNEVEN_GAMES,
  WIDENED,
} from './view.js';

const MOST_ROWS = 40;

function restOf(hidden: readonly Placed[]): string {
  const times = hidden.flatMap(({ droppedAt }) => droppedAt ?? []);
  const when = [...new Set([times.at(-1), times[0]])].map((games) => grouped(games ?? 0)).join(' to ');
  const dropped =
    times.length > 0
      ? `, ${times.length < hidden.length ? `${grouped(times.length)} of them ` : ''}dropped at ${when} games`
      : '';
  return `... and ${grouped(hidden.length)} more in race.csv${dropped}`;
}

/** A cell's own objective is given as an interval alone, since the estimate of one that left early may top the best's. */
function raceTable({ view, scale, differsIn }: RacesView, { setting, placed }: RaceView): Block {
  const hasExact = placed.some(({ cell }) => objectiveOf(cell)?.exact !== undefined);
  const row = ({ label, cell, gap, outcome }: Placed) => {
    const own = objectiveOf(cell);
    const gaps = gap === null ? ['', ''] : [scale.gap(gap), scale.gapRange(gap)];
    const exact = own?.exact === undefined ? '' : `${cell.flagged ? '! ' : ''}${scale.text({ value: own.exact })}`;
    return [
      label,
      String(cell.number),
      own === null ? '' : scale.range(own),
      ...(hasExact ? [exact] : []),
      ...gaps,
      outcome,
    ];
  };
  return {
    above: setting && `${capitalised(setting)}:`,
    headings: [
      capitalised(differsIn),
      '>Cell',
      `>${scale.title}`,
      ...(hasExact ? ['>Exact'] : []),
      `>${gapHeading(scale)}`,
      `>${intervalHeading(view)}`,
      'Outcome',
    ],
    rows: placed.slice(0, MOST_ROWS).map(row),
    below: placed.length > MOST_ROWS && restOf(placed.slice(MOST_ROWS)),
  };
}

function leadersTable({ scale, races }: RacesView): Block {
  const row = ({ setting, placed }: RaceView) => {
    const [{ label, cell, outcome }] = placed;
    const [own, dropped] = [objectiveOf(cell), placed.filter(({ droppedAt }) => droppedAt !== null).length];
    const figure = own === null ? '' : scale.withRange(own);
    return [setting, label, String(cell.number), figure, `${grouped(dropped)} of ${grouped(placed.length)}`, outcome];
  };
  return firstRows(['Setting', 'Leader', '>Cell', `>${scale.title}`, '>Dropped', 'Outcome'], races, row, 'race.csv');
}

export function raceBlocks(all: RacesView): Block[] {
  const { view, races } = all;
  const games = view.cells.reduce((sum, cell) => sum + (cell.games ?? 0), 0);
  const total = `${plural(games, 'game')} in all.`;
  const isUneven = view.cells.some((cell) => cell.games !== view.cells[0].games);
  const note = [isUneven ? `${total} ${UNEVEN_GAMES}` : total, WIDENED].join('\n');
  if (races.length > MOST_GROUPS) return [leadersTable(all), `${total} race.csv says when each was dropped.`];
  const cells = races.flatMap(({ placed }) => placed.map(({ cell }) => cell));
  return [...races.map((race) => raceTable(all, race)), metricsTable({ ...view, cells }), note];
}
