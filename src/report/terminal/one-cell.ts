import { groupBy } from '../../analysis/compare/groups.js';
import type { CellResult, ExactCell, Result, RunResult } from '../../analysis/results.js';
import { capitalised, grouped, plural } from '../../engine/words.js';
import type { Spread } from '../../stats/intervals.js';
import { exactText, level, meanRange, meanText, percent, percentRange, percentWithRange } from '../words/figures.js';
import { columns, pairs, sections } from './layout.js';

const chance = (value: number): string => percent({ value });
const bySeat = (shares: readonly string[]): string => shares.map((share, seat) => `${seat + 1}: ${share}`).join(', ');
const scoreLabel = (player: number, players: number): string =>
  players > 1 ? `Score of player ${player + 1}` : 'Score';

export const errorsText = (errors: number | null): string =>
  errors === null ? '' : ` (the estimate is ${Math.abs(errors).toFixed(1)} standard errors off)`;

function spreadText(spread: Spread, unit: string): string {
  const { median, p99, min, max } = spread;
  return `${meanText(spread)}${unit} on average (${meanRange(spread)}); median ${grouped(median)}, 99% within ${grouped(p99)}, from ${grouped(min)} to ${grouped(max)}`;
}

function metricsTable({ metrics, strategies, wins }: CellResult): string | false {
  const counted = metrics.flatMap(({ mean, ...metric }) => (mean === null ? [] : [{ ...metric, mean }]));
  if (counted.length === 0) return false;
  const headings = wins.map(
    (_, player) => `>${new Set(strategies).size === wins.length ? strategies[player] : `player ${player + 1}`}`,
  );
  const rows = groupBy(counted, (metric) => metric.name).map((own) => {
    const means = own.map(meanText);
    const blanks = wins.map(() => '');
    return [own[0].name, ...(own[0].player === null ? [...blanks, ...means] : [...means, ''])];
  });
  return columns(
    ['Mean per game', ...headings, counted.some(({ player }) => player === null) ? '>whole game' : ''],
    rows,
  );
}

export function sampledCell(cell: CellResult, { facts, experiment }: RunResult): string {
  const { winRate, share, length, exact } = cell;
  if (winRate === null || share === null) return '';
  const counts = [plural(cell.wins[0], 'win'), plural(cell.losses, 'loss', 'losses'), plural(cell.draws, 'draw')];
  const rate = `${percent(winRate)} (${level(experiment.confidence)} interval ${percentRange(winRate)})`;
  return sections([
    pairs([
      ['Win rate', length === null ? 'none, as no game finished' : rate],
      exact !== undefined && ['  exact', chance(exact.winRate) + errorsText(exact.winRateErrors)],
      cell.draws > 0 && ['Share', `${percentWithRange(share)}, with a k-way draw as 1/k`],
      ['Games', `${grouped(cell.games)}: ${counts.join(', ')}, ${grouped(cell.unfinished)} unfinished`],
      cell.wins.length > 1 && length !== null && ['Share by seat', bySeat(cell.seatShares.map(percent))],
      ['Length', length === null ? 'no game finished' : spreadText(length, ` ${facts.unit}s`)],
      typeof exact?.meanLength === 'number' && [
        '  exact',
        exactText(exact.meanLength) + errorsText(exact.lengthErrors),
      ],
      ...cell.scores.map((score, player) => [scoreLabel(player, cell.scores.length), spreadText(score, '')] as const),
    ]),
    metricsTable(cell),
  ]);
}

export function exactCell(cell: ExactCell, { facts }: Result): string {
  const spread = ({ mean, sd, median, p99 }: NonNullable<ExactCell['length']>, unit: string) =>
    `${exactText(mean)}${unit} on average, sd ${sd.toFixed(3)}${median === null ? '' : `; median ${median}, 99% within ${p99}`}`;
  const outcomes = {
    win: cell.winRate.value,
    draw: cell.drawChance,
    loss: cell.lossChance,
    'never ends': cell.neverEnds,
  };
  return pairs([
    ...Object.entries(outcomes).map(([name, value]) => [capitalised(name), chance(value)] as const),
    cell.drawChance > 0 && ['Share', `${percent(cell.share)}, with a k-way draw as 1/k`],
    cell.seatShares.length > 1 && ['Share by seat', bySeat(cell.seatShares.map(chance))],
    ['Length', cell.length === null ? 'the game never ends' : spread(cell.length, ` ${facts.unit}s`)],
    ...cell.scores.map((score, player) => [scoreLabel(player, cell.scores.length), spread(score, '')] as const),
  ]);
}
