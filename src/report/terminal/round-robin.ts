import { isClear } from '../../analysis/compare/groups.js';
import { meetingOf, rankedFigure, type Standings } from '../../analysis/compare/round-robin.js';
import { grouped, plural } from '../../engine/words.js';
import { hasRate, intervalTitle, type ResultView } from '../view.js';
import { basisOf } from '../words/basis.js';
import { rulesLabel } from '../words/labels.js';
import { cycleText, seatingText } from '../words/lineups.js';
import { scaleOf } from '../words/scale.js';
import type { Block } from './blocks.js';
import { firstRows, MOST_GROUPS } from './blocks.js';

const MOST_IN_MATRIX = 12;

function matrix(view: ResultView, { ranking, matchups }: Standings, players: number): Block {
  if (ranking.length > MOST_IN_MATRIX) return false;
  const [{ text }, { closeMark, close, allOpen }] = [scaleOf(view), basisOf(view)];
  const order = ranking.map(({ strategy }) => strategy);
  const rows = order.map((strategy) => [strategy, ...order.map(() => '-')]);
  const notes = new Set<string>();
  for (const matchup of matchups) {
    const { strategies, objectives, cells } = meetingOf(matchup, view.cells);
    const ends = cells.every((number) => hasRate(view.cells[number - 1]));
    const mark = isClear(matchup.verdict) ? '' : closeMark;
    notes.add(ends ? mark && `${mark} ${close}` : `Blank: ${allOpen}`);
    objectives.forEach((figure, side) => {
      rows[order.indexOf(strategies[side])][order.indexOf(strategies[1 - side]) + 1] =
        figure && ends ? mark + text(figure) : '';
    });
  }
  const below = [...notes].filter(Boolean).join('\n');
  const corner = players > 2 ? 'Row, at tables with column' : 'Row against column';
  return { headings: [corner, ...order.map((strategy) => `>${strategy}`)], rows, below };
}

function design(view: ResultView, { matchups }: Standings, players: number): string {
  const tables = new Set(matchups.flatMap((matchup) => meetingOf(matchup, view.cells).cells)).size;
  const even =
    scaleOf(view).measure === 'share' && !view.facts.cooperative
      ? ` An even share is ${Number((100 / players).toFixed(1))}%.`
      : '';
  return `${plural(tables, 'table')} of ${players}, played ${seatingText(view, players)}.${even}`;
}

function ranks(view: ResultView, { ranking }: Standings, players: number): Block {
  const { name, measure, text, range } = scaleOf(view);
  // Between two, the matrix of shares already shows how sure the order is.
  const ranged = (players > 2 || measure !== 'share') && intervalTitle(view);
  const interval = ranged ? [`>${ranged}`] : [];
  return firstRows(
    ['>Rank', 'Strategy', `>Mean ${name}`, ...interval, '>Beats', '>Loses to'],
    ranking,
    (row, index) => {
      const figure = rankedFigure(row);
      const figures = (ranged ? [text, range] : [text]).map((write) => (figure ? write(figure) : ''));
      return [index + 1, row.strategy, ...figures, row.beats, row.losesTo];
    },
    'ranking.csv',
  );
}

export function roundRobinBlocks(view: ResultView): Block[] {
  const { roundRobins, cells } = view;
  const more = roundRobins.length - MOST_GROUPS;
  const tables = roundRobins.slice(0, MOST_GROUPS).flatMap((roundRobin) => {
    const cell = cells[roundRobin.matchups[0].cell - 1];
    const [rules, { players }] = [rulesLabel(cell), cell];
    return [
      rules && `With ${rules}:`,
      players > 2 && design(view, roundRobin, players),
      matrix(view, roundRobin, players),
      ranks(view, roundRobin, players),
      roundRobin.cycles
        .slice(0, 3)
        .map((cycle) => `Cycle: ${cycleText(cycle)}`)
        .join('\n'),
    ];
  });
  return [...tables, more > 0 && `... and ${grouped(more)} more rule sets in ranking.csv`];
}
