import { type CellView, figureOf, objectiveOf } from '../../analysis/cell-view.js';
import { showsSeats, tablesDiffer } from '../../analysis/compare/seats.js';
import type { Group } from '../../analysis/results.js';
import { capitalised, grouped, plural } from '../../engine/words.js';
import type { Estimate } from '../../stats/intervals.js';
import { objectiveTitle, outcomeColumns, type ResultView } from '../view.js';
import {
  chance,
  edgeFigure,
  level,
  meanText,
  percent,
  percentRange,
  points,
  pointsRange,
  pText,
} from '../words/figures.js';
import { cellLabel, groupSetting, labelInGroup } from '../words/labels.js';
import { tableMeanText } from '../words/seat-finding.js';
import { type Block, firstRows, type Grid, MOST_GROUPS } from './blocks.js';
import { roundRobinBlocks } from './round-robin.js';

type Column = [heading: string, read: (cell: CellView) => string | number];

/** Blank in a cell that has no such figure. */
const column = <Of>(heading: string, read: (cell: CellView) => Of | null, text: (of: Of) => string): Column => [
  heading,
  (cell) => {
    const figure = read(cell);
    return figure === null ? '' : text(figure);
  },
];

function figureColumns(view: ResultView, shown: readonly CellView[]): Column[] {
  const { cells, sampled, experiment, facts } = view;
  const amount = (value: number) => (sampled ? grouped(value) : chance(value));
  const exact = (cell: CellView) => {
    const value = objectiveOf(cell)?.exact;
    return value === undefined ? '' : `${cell.flagged ? '! ' : ''}${chance(value)}`;
  };
  const edge = (estimate: Estimate) => edgeFigure(estimate, sampled);
  const alike = showsSeats(shown);
  const all: (Column | false)[] = [
    sampled && column(objectiveTitle(view), objectiveOf, percent),
    sampled && column(`${level(experiment.confidence)} interval`, objectiveOf, percentRange),
    cells.some((cell) => cell.flagged !== undefined) && ['Exact', exact],
    column(sampled ? 'Wins' : 'Win rate', (cell) => cell.outcomes.win, amount),
    ...outcomeColumns(view).map(([heading, read]) => column(heading, read, amount)),
    column(`${capitalised(facts.unit)}s`, (cell) => cell.length, meanText),
    cells.some((cell) => cell.scores.length) && column('Score', (cell) => figureOf(cell, 'score'), meanText),
    alike && column('Seat edge, points', (cell) => cell.seatEdge(), edge),
    !alike && tablesDiffer(shown) && ["Table's mean", (cell) => (cell.games === 0 ? '' : tableMeanText(cell))],
  ];
  return all.filter((each) => each !== false);
}

function cellTable(view: ResultView, cells: readonly CellView[], differsIn?: Group['differsIn']): Grid {
  const figures = figureColumns(view, cells);
  const names = differsIn ? ['>Rank', capitalised(differsIn)] : ['Setting'];
  const row = (cell: CellView, rank: number) => {
    const name = differsIn ? [rank + 1, labelInGroup(cell, differsIn)] : [cellLabel(cell)];
    return [...name, String(cell.number), ...figures.map(([, read]) => read(cell))];
  };
  return firstRows([...names, '>Cell', ...figures.map(([heading]) => `>${heading}`)], cells, row, 'summary.csv');
}

function comparisonTable({ cells, comparisons, experiment }: ResultView, { ranking, differsIn }: Group): Block {
  const members = new Set(ranking);
  const label = (number: number) => labelInGroup(cells[number - 1], differsIn);
  const own = comparisons.filter(
    ({ cell, baseline }) => members.has(cell) && cells[cell - 1].players === cells[baseline - 1].players,
  );
  if (own.length === 0) return false;
  // In a long table, the leader's closest rivals are what matters.
  const shown =
    own.length <= 25
      ? own
      : own
          .filter(({ kind }) => kind !== 'baseline')
          .sort((a, b) => Math.abs(a.difference.value) - Math.abs(b.difference.value));
  return firstRows(
    ['Comparison', '>Points', `>${level(experiment.confidence)} interval`, '>p (Holm)', 'Verdict'],
    shown,
    ({ cell, baseline, difference, pHolm, verdict }) => [
      `${label(cell)} vs ${label(baseline)}`,
      points(difference),
      pointsRange(difference),
      pText(pHolm),
      verdict === 'undecided'
        ? 'undecided: unfinished games could reverse it'
        : differsIn === 'strategy'
          ? verdict
          : verdict.replace('better', 'higher').replace('worse', 'lower'),
    ],
    'comparisons.csv',
  );
}

function groupTables(view: ResultView): Block[] {
  const { groups, cells } = view;
  if (groups[0].differsIn === 'rules' && tablesDiffer(cells))
    return [cellTable(view, cells), groups.length === 1 && comparisonTable(view, groups[0])];
  if (groups.length > MOST_GROUPS) {
    const row = ({ ranking: [number], differsIn, tiedWithLeader }: Group) => {
      const leader = cells[number - 1];
      const alike = view.sampled ? 'cannot be told from' : 'level with';
      const verdict = tiedWithLeader.length === 0 ? 'best' : `${alike} ${plural(tiedWithLeader.length, 'other')}`;
      const figure = percent(objectiveOf(leader) ?? { value: 0 });
      return [groupSetting(leader, differsIn), labelInGroup(leader, differsIn), String(number), figure, verdict];
    };
    return [firstRows(['Setting', 'Leader', '>Cell', '>Share', 'Verdict'], groups, row, 'summary.csv')];
  }
  return groups.flatMap((group) => {
    const ranked = group.ranking.map((number) => cells[number - 1]);
    const setting = capitalised(groupSetting(ranked[0], group.differsIn));
    const table = { ...cellTable(view, ranked, group.differsIn), above: setting && `${setting}:` };
    return [table, comparisonTable(view, group)];
  });
}

/** None for a lone cell. */
export function comparedCells(view: ResultView): Block[] | undefined {
  if (view.roundRobins.length > 0) return roundRobinBlocks(view);
  if (view.groups.length > 0) return groupTables(view);
  return view.cells.length > 1 ? [cellTable(view, view.cells)] : undefined;
}
