import type { CellView, SpreadView } from '../../analysis/cell-view.js';
import { figureOf, objectiveOf } from '../../analysis/cell-view.js';
import { hasRivalSeats } from '../../analysis/compare/seats.js';
import type { CellResult } from '../../analysis/results.js';
import { grouped, plural } from '../../engine/words.js';
import { objectiveFor } from '../../experiment/objective.js';
import type { ResultView } from '../view.js';
import { showsWins } from '../view.js';
import { basisOf } from '../words/basis.js';
import { chance, level, meanRange, meanText, percent, percentRange, percentWithRange } from '../words/figures.js';
import { scaleOf } from '../words/scale.js';
import { type Block, type Pair, pairs } from './blocks.js';
import { metricsTable } from './metrics.js';

const errorsText = (errors: number | null): string =>
  errors === null ? '' : ` (the estimate is ${Math.abs(errors).toFixed(1)} standard errors off)`;

function spreadText(spread: SpreadView, unit = ''): string {
  const { sd, median, p99, min, max } = spread;
  const range = meanRange(spread);
  const doubt = range === '' ? `, sd ${sd?.toFixed(3)}` : ` (${range})`;
  const middle = median === null || p99 === null ? '' : `; median ${grouped(median)}, 99% within ${grouped(p99)}`;
  const ends = min !== undefined && max !== undefined ? `, from ${grouped(min)} to ${grouped(max)}` : '';
  return `${meanText(spread)}${unit} on average${doubt}${middle}${ends}`;
}

function lengthLine(cell: CellView, unit: string): Pair {
  const { length } = cell;
  return [
    'Length',
    length === null ? basisOf(cell).allOpen : spreadText({ ...length, ...figureOf(cell, 'length') }, ` ${unit}s`),
  ];
}

/** Player 1's score has the objective's interval if it is the objective, so that one figure has one interval. */
const scoreLines = (cell: CellView): Pair[] =>
  cell.scores.map((score, at) => [
    cell.scores.length > 1 ? `Score of player ${at + 1}` : 'Score',
    spreadText({ ...score, ...(at === 0 && figureOf(cell, 'score')) }),
  ]);

/** The objective comes first, unless it is the usual one. */
function objectiveLines(view: ResultView): (Pair | false)[] {
  const [{ usual, title, text, withRange }, figure] = [scaleOf(view), objectiveOf(view.cells[0])];
  const { measure } = objectiveFor(view);
  if (usual || figure === null) return [];
  const shownBelow = ['win', 'share', 'length', 'score'].includes(measure) && figure.exact === undefined;
  return [
    !shownBelow && [title, withRange(figure)],
    figure.exact !== undefined && ['  exact', text({ value: figure.exact })],
  ];
}

const shareLine = ({ outcomes, playerShares }: CellView): Pair | false =>
  outcomes.draw > 0 && ['Share', `${percentWithRange(playerShares[0])}, with a k-way draw as 1/k`];

const seatsLine = (cell: CellView): Pair | false =>
  hasRivalSeats(cell) && [
    'Share by seat',
    cell.seatShares.map((share, seat) => `${seat + 1}: ${percent(share)}`).join(', '),
  ];

export function sampledCell(cell: CellResult, whole: ResultView): Block[] {
  const { facts, experiment } = whole;
  const [view, wins] = [whole.cells[0], showsWins(whole)];
  const { winRate, exact } = cell;
  if (winRate === null) return [];
  const counts = [plural(cell.wins[0], 'win'), plural(cell.losses, 'loss', 'losses'), plural(cell.draws, 'draw')];
  const rate = `${percent(winRate)} (${level(experiment.confidence)} interval ${percentRange(winRate)})`;

  const figures = pairs([
    ...objectiveLines(whole),
    wins && ['Win rate', cell.length === null ? 'none, as no game finished' : rate],
    wins && exact !== undefined && ['  exact', chance(exact.winRate) + errorsText(exact.winRateErrors)],
    shareLine(view),
    [
      'Games',
      `${grouped(cell.games)}: ${wins ? counts.join(', ') : `${grouped(cell.games - cell.unfinished)} finished`}, ${grouped(cell.unfinished)} unfinished`,
    ],
    cell.length !== null && seatsLine(view),
    lengthLine(view, facts.unit),
    typeof exact?.meanLength === 'number' && [
      '  exact',
      meanText({ value: exact.meanLength }) + errorsText(exact.lengthErrors),
    ],
    ...scoreLines(view),
  ]);
  return [figures, metricsTable(whole)];
}

export function exactCell(view: ResultView): Block {
  const {
    cells: [cell],
    facts,
  } = view;
  const { win, draw, loss, open } = cell.outcomes;
  const outcomes = Object.entries({ ...(showsWins(view) && { Win: win, Draw: draw, Loss: loss }), 'Never ends': open });
  return pairs([
    ...objectiveLines(view),
    ...outcomes.map(([name, value]): Pair => [name, chance(value)]),
    shareLine(cell),
    seatsLine(cell),
    lengthLine(cell, facts.unit),
    ...scoreLines(cell),
  ]);
}
