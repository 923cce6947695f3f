import { playersOf, seatEdge, showsSeats, tablesDiffer } from '../../analysis/compare/seats.js';
import type { CellResult, ExactCell, ExactResult, Group, RoundRobin, RunResult } from '../../analysis/results.js';
import { capitalised, grouped, plural } from '../../engine/words.js';
import type { Estimate } from '../../stats/intervals.js';
import {
  exactText,
  level,
  meanText,
  percent,
  percentRange,
  points,
  pointsRange,
  pText,
  unsigned,
} from '../words/figures.js';
import { cycleText } from '../words/finding.js';
import { cellLabel, groupSetting, labelInGroup, rulesLabel } from '../words/labels.js';
import { tableMeanText } from '../words/seat-finding.js';
import { columns, firstRows, sections } from './layout.js';

const MOST_GROUPS = 6;
const MOST_IN_MATRIX = 12;

type Compared = RunResult | ExactResult;
type AnyCell = CellResult | ExactCell;
type Column<Cell> = [heading: string, read: (cell: Cell) => string | number];

function sampledColumns({ cells, experiment, facts }: RunResult): Column<CellResult>[] {
  const any = (holds: (cell: CellResult) => unknown) => cells.some(holds);
  const all: (Column<CellResult> | false)[] = [
    [any((cell) => cell.draws) ? '>Share' : '>Win rate', ({ share }) => (share ? percent(share) : '')],
    [`>${level(experiment.confidence)} interval`, ({ share }) => (share ? percentRange(share) : '')],
    any((cell) => cell.exact) && [
      '>Exact',
      ({ exact }) => (exact ? `${exact.flagged ? '! ' : ''}${percent({ value: exact.share })}` : ''),
    ],
    ['>Wins', (cell) => cell.wins[0]],
    any((cell) => cell.draws) && ['>Draws', (cell) => cell.draws],
    any((cell) => cell.unfinished) && ['>Unfinished', (cell) => cell.unfinished],
    ['>Games', (cell) => cell.games],
    [`>${capitalised(facts.unit)}s`, ({ length }) => (length ? meanText(length) : '')],
    any((cell) => cell.scores.length) && ['>Score', ({ scores: [score] }) => (score ? meanText(score) : '')],
  ];
  return all.filter((column) => column !== false);
}

function exactColumns({ cells, facts }: ExactResult): Column<ExactCell>[] {
  const all: (Column<ExactCell> | false)[] = [
    ['>Win rate', (cell) => percent(cell.winRate)],
    cells.some((cell) => cell.drawChance) && ['>Draws', (cell) => percent({ value: cell.drawChance })],
    cells.some((cell) => cell.neverEnds) && ['>Never ends', (cell) => percent({ value: cell.neverEnds })],
    [`>${capitalised(facts.unit)}s`, ({ length }) => (length ? exactText(length.mean) : '')],
    cells.some((cell) => cell.scores.length) && [
      '>Score',
      ({ scores: [score] }) => (score ? exactText(score.mean) : ''),
    ],
  ];
  return all.filter((column) => column !== false);
}

function seatColumns({ kind, experiment }: Compared, cells: readonly AnyCell[]): Column<AnyCell>[] {
  if (!showsSeats(cells)) {
    return tablesDiffer(cells) ? [[">Table's mean", (cell) => (cell.share ? tableMeanText(cell) : '')]] : [];
  }
  const ofEdge = (text: (edge: Estimate) => string) => (cell: AnyCell) => {
    const edge = seatEdge(cell, experiment.confidence);
    return edge === null ? '' : unsigned(text(edge));
  };
  return [['>Seat edge, points', ofEdge(kind === 'run' ? pointsRange : points)]];
}

/** A row for each of these cells, by number. */
export function cellTable(result: Compared, numbers: readonly number[], differsIn?: Group['differsIn']): string {
  const cells = numbers.map((number) => result.cells[number - 1]);
  const figures = [
    ...((result.kind === 'run' ? sampledColumns(result) : exactColumns(result)) as Column<AnyCell>[]),
    ...seatColumns(result, cells),
  ];
  const headings = [
    ...(differsIn ? ['>Rank'] : []),
    capitalised(differsIn ?? 'setting'),
    '>Cell',
    ...figures.map(([heading]) => heading),
  ];
  const row = (number: number, rank: number) => {
    const cell = result.cells[number - 1];
    const name = differsIn ? [rank + 1, labelInGroup(cell, differsIn)] : [cellLabel(cell)];
    return [...name, String(number), ...figures.map(([, read]) => read(cell))];
  };
  return firstRows(headings, numbers, row, 'summary.csv');
}

function comparisonTable({ cells, comparisons, experiment }: RunResult, { ranking, differsIn }: Group): string | false {
  const members = new Set(ranking);
  const label = (number: number) => labelInGroup(cells[number - 1], differsIn);
  const own = comparisons.filter(
    ({ cell, baseline }) => members.has(cell) && playersOf(cells[cell - 1]) === playersOf(cells[baseline - 1]),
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

export function groupTables(result: Compared): string {
  const { groups, cells } = result;
  if (groups[0].differsIn === 'rules' && tablesDiffer(cells)) {
    const unranked = cells.map((_, index) => index + 1);
    const compared = result.kind === 'run' && groups.length === 1 && comparisonTable(result, groups[0]);
    return sections([cellTable(result, unranked), compared]);
  }
  if (groups.length > MOST_GROUPS) {
    const row = ({ ranking: [number], differsIn, tiedWithLeader }: Group) => {
      const leader = cells[number - 1];
      const alike = result.kind === 'run' ? 'cannot be told from' : 'level with';
      const verdict = tiedWithLeader.length === 0 ? 'best' : `${alike} ${plural(tiedWithLeader.length, 'other')}`;
      return [
        groupSetting(leader, differsIn),
        labelInGroup(leader, differsIn),
        String(number),
        percent(leader.share ?? { value: 0 }),
        verdict,
      ];
    };
    return firstRows(['Setting', 'Leader', '>Cell', '>Share', 'Verdict'], groups, row, 'summary.csv');
  }
  return sections(
    groups.flatMap((group) => {
      const setting = capitalised(groupSetting(cells[group.ranking[0] - 1], group.differsIn));
      const table = cellTable(result, group.ranking, group.differsIn);
      return [setting ? `${setting}:\n${table}` : table, result.kind === 'run' && comparisonTable(result, group)];
    }),
  );
}

function matrix({ cells }: Compared, { ranking, matchups }: RoundRobin): string | false {
  if (ranking.length > MOST_IN_MATRIX) return false;
  const order = ranking.map(({ strategy }) => strategy);
  const rows = order.map((strategy) => [strategy, ...order.map(() => '-')]);
  for (const { cell, verdict } of matchups) {
    const { strategies, playerShares } = cells[cell - 1];
    const mark = verdict === 'better' || verdict === 'worse' ? '' : '~';
    playerShares.forEach((share, player) => {
      const text = mark + percent(typeof share === 'number' ? { value: share } : share);
      rows[order.indexOf(strategies[player])][order.indexOf(strategies[1 - player]) + 1] = text;
    });
  }
  const legend = rows.flat().some((text) => text.startsWith('~')) ? '\n~ neither is clearly ahead' : '';
  return columns(['Row against column', ...order.map((strategy) => `>${strategy}`)], rows) + legend;
}

export function roundRobinTables(result: Compared): string {
  const { roundRobins, cells } = result;
  const more = roundRobins.length - MOST_GROUPS;
  const tables = roundRobins.slice(0, MOST_GROUPS).flatMap((roundRobin) => {
    const rules = rulesLabel(cells[roundRobin.matchups[0].cell - 1]);
    return [
      rules && `With ${rules}:`,
      matrix(result, roundRobin),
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
  return sections([...tables, more > 0 && `... and ${grouped(more)} more rule sets in ranking.csv`]);
}
