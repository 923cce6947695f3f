import type { CellView, SpreadView } from '../../analysis/cell-view.js';
import { groupBy } from '../../analysis/compare/groups.js';
import type { CellResult } from '../../analysis/results.js';
import { grouped, plural } from '../../engine/words.js';
import type { ResultView } from '../view.js';
import { chance, level, meanRange, meanText, percent, percentRange, percentWithRange } from '../words/figures.js';
import { playerName } from '../words/labels.js';
import { type Block, type Pair, pairs } from './blocks.js';

const errorsText = (errors: number | null): string =>
  errors === null ? '' : ` (the estimate is ${Math.abs(errors).toFixed(1)} standard errors off)`;

function spreadText(spread: SpreadView, unit = ''): string {
  const { sd, median, p99, min, max } = spread;
  const sampled = min !== undefined && max !== undefined;
  const doubt = sampled ? ` (${meanRange(spread)})` : `, sd ${sd?.toFixed(3)}`;
  const middle = median === null || p99 === null ? '' : `; median ${grouped(median)}, 99% within ${grouped(p99)}`;
  const ends = sampled ? `, from ${grouped(min)} to ${grouped(max)}` : '';
  return `${meanText(spread)}${unit} on average${doubt}${middle}${ends}`;
}

function lengthLine({ length, games }: CellView, unit: string): Pair {
  const none = games === null ? 'the game never ends' : 'no game finished';
  return ['Length', length === null ? none : spreadText(length, ` ${unit}s`)];
}

const scoreLines = ({ scores }: CellView): Pair[] =>
  scores.map((score, at) => [scores.length > 1 ? `Score of player ${at + 1}` : 'Score', spreadText(score)]);

const shareLine = ({ outcomes, playerShares }: CellView): Pair | false =>
  outcomes.draw > 0 && ['Share', `${percentWithRange(playerShares[0])}, with a k-way draw as 1/k`];

const seatsLine = ({ players, seatShares }: CellView): Pair | false =>
  players > 1 && ['Share by seat', seatShares.map((share, seat) => `${seat + 1}: ${percent(share)}`).join(', ')];

function metricsTable(cell: CellView): Block {
  const { metrics } = cell;
  const players = cell.playerShares.map((_, player) => `>${playerName(cell, player)}`);
  const rows = groupBy(metrics, (metric) => metric.name).map((own) => {
    const means = own.map(meanText);
    return [own[0].name, ...(own[0].player === null ? [...players.map(() => ''), ...means] : [...means, ''])];
  });
  const whole = metrics.some(({ player }) => player === null) ? '>whole game' : '';
  return rows.length > 0 && { headings: ['Mean per game', ...players, whole], rows };
}

export function sampledCell(cell: CellResult, { cells: [view], facts, experiment }: ResultView): Block[] {
  const { winRate, exact } = cell;
  if (winRate === null) return [];
  const counts = [plural(cell.wins[0], 'win'), plural(cell.losses, 'loss', 'losses'), plural(cell.draws, 'draw')];
  const rate = `${percent(winRate)} (${level(experiment.confidence)} interval ${percentRange(winRate)})`;

  const figures = pairs([
    ['Win rate', cell.length === null ? 'none, as no game finished' : rate],
    exact !== undefined && ['  exact', chance(exact.winRate) + errorsText(exact.winRateErrors)],
    shareLine(view),
    ['Games', `${grouped(cell.games)}: ${counts.join(', ')}, ${grouped(cell.unfinished)} unfinished`],
    cell.length !== null && seatsLine(view),
    lengthLine(view, facts.unit),
    typeof exact?.meanLength === 'number' && [
      '  exact',
      meanText({ value: exact.meanLength }) + errorsText(exact.lengthErrors),
    ],
    ...scoreLines(view),
  ]);
  return [figures, metricsTable(view)];
}

export function exactCell({ cells: [cell], facts }: ResultView): Block {
  const { win, draw, loss, open } = cell.outcomes;
  const outcomes = Object.entries({ Win: win, Draw: draw, Loss: loss, 'Never ends': open });
  return pairs([
    ...outcomes.map(([name, value]): Pair => [name, chance(value)]),
    shareLine(cell),
    seatsLine(cell),
    lengthLine(cell, facts.unit),
    ...scoreLines(cell),
  ]);
}
