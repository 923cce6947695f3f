import { isClear } from '../../analysis/compare/groups.js';
import type { RoundRobin } from '../../analysis/results.js';
import { grouped } from '../../engine/words.js';
import type { ResultView } from '../view.js';
import { percent } from '../words/figures.js';
import { cycleText } from '../words/finding.js';
import { rulesLabel } from '../words/labels.js';
import type { Block } from './blocks.js';
import { firstRows, MOST_GROUPS } from './blocks.js';

const MOST_IN_MATRIX = 12;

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

export function roundRobinBlocks(view: ResultView): Block[] {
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
