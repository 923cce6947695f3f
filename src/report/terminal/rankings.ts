import { type CellView, figureOf, objectiveOf } from '../../analysis/cell-view.js';
import { showsSeats, tablesDiffer } from '../../analysis/compare/seats.js';
import type { Group } from '../../analysis/results.js';
import { capitalised, plural } from '../../engine/words.js';
import { hasRate, intervalTitle, outcomeColumns, type ResultView, showsWins } from '../view.js';
import { basisOf } from '../words/basis.js';
import { comparisonColumns, comparisonsIn } from '../words/comparisons.js';
import { meanText } from '../words/figures.js';
import { cellLabel, groupSetting, labelInGroup } from '../words/labels.js';
import { scaleOf } from '../words/scale.js';
import { tableMeanText } from '../words/seat-finding.js';
import { type Block, firstRows, type Grid, MOST_GROUPS } from './blocks.js';
import { metricsTable } from './metrics.js';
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
  const { cells, facts } = view;
  const [scale, interval, { amount, edge, winsTitle }] = [scaleOf(view), intervalTitle(view), basisOf(view)];
  const objective = (cell: CellView) => (hasRate(cell) ? objectiveOf(cell) : null);
  const exact = (cell: CellView) => {
    const value = objectiveOf(cell)?.exact;
    return value === undefined ? '' : `${cell.flagged ? '! ' : ''}${scale.text({ value })}`;
  };
  const alike = showsSeats(shown);
  const all: (Column | false | '')[] = [
    (!scale.ofWins || scale.title !== winsTitle) && column(scale.title, objective, scale.text),
    interval && column(interval, objective, scale.range),
    cells.some((cell) => cell.flagged !== undefined) && ['Exact', exact],
    showsWins(view) && column(winsTitle, (cell) => (hasRate(cell) ? cell.outcomes.win : null), amount),
    ...outcomeColumns(view).map(([heading, read]) => column(heading, read, amount)),
    scale.measure !== 'length' && column(`${capitalised(facts.unit)}s`, (cell) => cell.length, meanText),
    scale.measure !== 'score' &&
      cells.some((cell) => cell.scores.length) &&
      column('Score', (cell) => figureOf(cell, 'score'), meanText),
    alike && scale.measure !== 'seatEdge' && column('Seat edge, points', (cell) => cell.seatEdge(), edge),
    !alike &&
      !facts.cooperative &&
      scale.ofWins &&
      tablesDiffer(shown) && ["Table's mean", (cell) => (cell.games === 0 ? '' : tableMeanText(cell))],
  ];
  return all.filter((each) => typeof each === 'object');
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

function comparisonTable(view: ResultView, group: Group): Block {
  const own = comparisonsIn(view, group);
  if (own.length === 0) return false;
  const { headings, row } = comparisonColumns(view, group.differsIn);
  return firstRows(headings, own, row, 'comparisons.csv');
}

function groupTables(view: ResultView): Block[] {
  const { groups, cells } = view;
  const scale = scaleOf(view);
  if (scale.ofWins && groups[0].differsIn === 'rules' && tablesDiffer(cells))
    return [cellTable(view, cells), groups.length === 1 && comparisonTable(view, groups[0])];
  if (groups.length > MOST_GROUPS) {
    const row = ({ ranking: [number], differsIn, tiedWithLeader }: Group) => {
      const leader = cells[number - 1];
      const alike = basisOf(view).tied.replace(/^is /, '');
      const verdict = tiedWithLeader.length === 0 ? 'best' : `${alike} ${plural(tiedWithLeader.length, 'other')}`;
      const found = objectiveOf(leader);
      const figure = found === null ? '' : scale.text(found);
      return [groupSetting(leader, differsIn), labelInGroup(leader, differsIn), String(number), figure, verdict];
    };
    return [
      firstRows(
        ['Setting', 'Leader', '>Cell', `>${scale.usual ? 'Share' : scale.title}`, 'Verdict'],
        groups,
        row,
        'summary.csv',
      ),
    ];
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
  if (view.groups.length > 0) return [...groupTables(view), metricsTable(view)];
  return view.cells.length > 1 ? [cellTable(view, view.cells), metricsTable(view)] : undefined;
}
