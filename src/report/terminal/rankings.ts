import { type CellView, figureOf, objectiveOf } from '../../analysis/cell-view.js';
import { isClear } from '../../analysis/compare/groups.js';
import { showsSeats, tablesDiffer } from '../../analysis/compare/seats.js';
import type { Group, RoundRobin } from '../../analysis/results.js';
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
import { cycleText } from '../words/finding.js';
import { cellLabel, groupSetting, labelInGroup, rulesLabel } from '../words/labels.js';
import { tableMeanText } from '../words/seat-finding.js';
import { type Block, firstRows, type Grid } from './blocks.js';

const MOST_GROUPS = 6;
const MOST_IN_MATRIX = 12;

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

function matrix({ cells }: ResultView, { ranking, matchups }: RoundRobin): Block {
  if (ranking.length > MOST_IN_MATRIX) return false;
  const order = ranking.map(({ strategy }) => strategy);
  const rows = order.map((strategy) => [strategy, ...order.map(() => '-')]);
  for (const { cell, verdict } of matchups) {
    const { strategies, playerShares } = cells[cell - 1];
    const mark = isClear(verdict) ? '' : '~';
    playerShares.forEach((share, player) => {
      rows[order.indexOf(strategies[player])][order.indexOf(strategies[1 - player]) + 1] = mark + percent(share);
    });
  }
  const below = rows.flat().some((text) => text.startsWith('~')) && '~ neither is clearly ahead';
  return { headings: ['Row against column', ...order.map((strategy) => `>${strategy}`)], rows, below };
}

function roundRobinTables(view: ResultView): Block[] {
  const { roundRobins, cells } = view;
  const more = roundRobins.length - MOST_GROUPS;
  const tables = roundRobins.slice(0, MOST_GROUPS).flatMap((roundRobin) => {
    const rules = rulesLabel(cells[roundRobin.matchups[0].cell - 1]);
    return [
      rules && `With ${rules}:`,
      matrix(view, roundRobin),
      firstRows(
        ['>Rank', 'Strategy', '>Mean share', '>Beats', '>Loses to'],
        roundRobin.ranking,
        ({ strategy, share, beats, losesTo }, index) => [index + 1, strategy, percent(share), beats, losesTo],
        'ranking.csv',
      ),
      roundRobin.cycles
        .slice(0, 3)
        .map((cycle) => `Cycle: ${cycleText(cycle)}`)
        .join('\n'),
    ];
  });
  return [...tables, more > 0 && `... and ${grouped(more)} more rule sets in ranking.csv`];
}

/** None for a lone cell. */
export function comparedCells(view: ResultView): Block[] | undefined {
  if (view.roundRobins.length > 0) return roundRobinTables(view);
  if (view.groups.length > 0) return groupTables(view);
  return view.cells.length > 1 ? [cellTable(view, view.cells)] : undefined;
}
