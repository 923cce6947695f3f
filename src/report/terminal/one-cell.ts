import type { CellView, SpreadView } from '../../analysis/cell-view.js';
import { groupBy } from '../../analysis/compare/groups.js';
import type { CellResult } from '../../analysis/results.js';
import { grouped, plural } from '../../engine/words.js';
import type { Spread } from '../../stats/intervals.js';
import type { ResultView } from '../view.js';
import {
  averageText,
  chance,
  exactText,
  level,
  meanRange,
  meanText,
  percent,
  percentRange,
  percentWithRange,
} from '../words/figures.js';
import { playerName } from '../words/labels.js';
import type { Block, Pair } from './blocks.js';
import { pairs } from './blocks.js';

const errorsText = (errors: number | null): string =>
  errors === null ? '' : ` (the estimate is ${Math.abs(errors).toFixed(1)} standard errors off)`;

/** The lines that follow the outcomes. `spread` is given the unit, if there is one. */
function lengthAndScores<Of>(
  { length, scores }: { length: Of | null; scores: Of[] },
  unit: string,
  endless: string,
  spread: (of: Of, unit: string) => string,
): Pair[] {
  return [
    ['Length', length === null ? endless : spread(length, ` ${unit}s`)],
    ...scores.map((score, at): Pair => [scores.length > 1 ? `Score of player ${at + 1}` : 'Score', spread(score, '')]),
  ];
}

const shareLine = ({ outcomes, playerShares }: CellView): Pair | false =>
  outcomes.draw > 0 && ['Share', `${percentWithRange(playerShares[0])}, with a k-way draw as 1/k`];

const seatsLine = ({ players, seatShares }: CellView): Pair | false =>
  players > 1 && ['Share by seat', seatShares.map((share, seat) => `${seat + 1}: ${percent(share)}`).join(', ')];

function sampledSpread(spread: Spread, unit: string): string {
  const { median, p99, min, max } = spread;
  return `${meanText(spread)}${unit} on average (${meanRange(spread)}); median ${grouped(median)}, 99% within ${grouped(p99)}, from ${grouped(min)} to ${grouped(max)}`;
}

function metricsTable(cell: CellView): Block {
  const { metrics } = cell;
  const players = cell.playerShares.map((_, player) => `>${playerName(cell, player)}`);
  const rows = groupBy(metrics, (metric) => metric.name).map((own) => {
    const means = own.map(averageText);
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
  const [length, ...scores] = lengthAndScores(cell, facts.unit, 'no game finished', sampledSpread);
  const figures = pairs([
    ['Win rate', cell.length === null ? 'none, as no game finished' : rate],
    exact !== undefined && ['  exact', chance(exact.winRate) + errorsText(exact.winRateErrors)],
    shareLine(view),
    ['Games', `${grouped(cell.games)}: ${counts.join(', ')}, ${grouped(cell.unfinished)} unfinished`],
    cell.length !== null && seatsLine(view),
    length,
    typeof exact?.meanLength === 'number' && ['  exact', exactText(exact.meanLength) + errorsText(exact.lengthErrors)],
    ...scores,
  ]);
  return [figures, metricsTable(view)];
}

export function exactCell({ cells: [cell], facts }: ResultView): Block {
  const { win, draw, loss, open } = cell.outcomes;
  const outcomes = Object.entries({ Win: win, Draw: draw, Loss: loss, 'Never ends': open });
  const spread = ({ value, sd, median, p99 }: SpreadView, unit: string) =>
    `${exactText(value)}${unit} on average, sd ${sd?.toFixed(3)}${median === null ? '' : `; median ${median}, 99% within ${p99}`}`;
  return pairs([
    ...outcomes.map(([name, value]): Pair => [name, chance(value)]),
    shareLine(cell),
    seatsLine(cell),
    ...lengthAndScores(cell, facts.unit, 'the game never ends', spread),
  ]);
}
