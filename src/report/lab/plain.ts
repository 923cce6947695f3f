/** The top of an answer, for a reader who has never heard of a confidence interval. */
import { type CellView, type Figure, objectiveOf } from '../../analysis/cell-view.js';
import { grouped, plural } from '../../engine/words.js';
import { lengthMeasure, type Measure, objectiveMeasure, scoreMeasure } from '../html/measures.js';
import type { KeyFigure } from '../presenters/outline.js';
import { hasRate, type ResultView, showsWins } from '../view.js';
import { endsAlike } from '../words/aimed-finding.js';
import { basisOf } from '../words/basis.js';
import { level, percent, widthOf } from '../words/figures.js';
import { companyOf } from '../words/labels.js';
import { scaleOf } from '../words/scale.js';

/** With fewer, the estimate is too rough to put into round numbers. */
export const FEWEST_GAMES = 100;

const loneCell = ({ cells }: ResultView): CellView | undefined =>
  cells.length === 1 && hasRate(cells[0]) ? cells[0] : undefined;

const onlyScoresDiffer = (view: ResultView): boolean => endsAlike(view) !== undefined;

function playerTitle({ strategies, players, team }: CellView, player: number): string {
  if (team) return 'The team';
  const name = players === 1 ? 'The player' : `Player ${player + 1}`;
  return strategies.length > 0 ? `${name} (${strategies[player]})` : name;
}

/** Rounding never makes a chance into a certainty, nor a few games into none. */
function inAHundred({ value }: Figure, sampled: boolean): string {
  if (value === 0 || value === 1) return `${value === 0 ? 'none' : 'all'} of the games${sampled ? ' played' : ''}`;
  const count = Math.round(100 * value);
  if (count === 0 || count === 100) return `${count === 0 ? 'less than 1 game' : 'more than 99 games'} in 100`;
  return `about ${plural(count, 'game')} in 100`;
}

export function plainFinding(view: ResultView): string | undefined {
  const cell = loneCell(view);
  const figure = cell && objectiveOf(cell);
  if (!cell || !figure || (cell.games ?? Infinity) < FEWEST_GAMES) return undefined;
  const { measure, ofWins } = scaleOf(view);
  const about = ({ value }: Figure) => `about ${grouped(Number(value.toPrecision(3)))}`;
  if (measure === 'score' || onlyScoresDiffer(view))
    return `${playerTitle(cell, 0)} scores ${about(cell.scores[0])} on average.`;
  const against = !cell.team && companyOf(cell) && ` ${companyOf(cell)}`;
  const win = cell.rate('win');
  if (ofWins && win !== null) return `${playerTitle(cell, 0)} wins ${inAHundred(win, view.sampled)}${against || ''}.`;
  return measure === 'length' ? `A game lasts ${about(figure)} ${view.facts.unit}s on average.` : undefined;
}

export function mainFigures(view: ResultView): KeyFigure[] {
  const cell = loneCell(view);
  const figure = ({ title, read }: Measure): KeyFigure[] => {
    const measured = cell && read(cell);
    if (!measured) return [];
    const { reading, range } = measured;
    const detail = reading.low === null ? range : reading.low === reading.high ? 'in every game' : `likely ${range}`;
    return [[title.replace(/^Mean /, 'Average '), reading.text, view.sampled ? detail : 'exact']];
  };
  const first = onlyScoresDiffer(view) ? scoreMeasure : objectiveMeasure(view);
  const measures = [first, lengthMeasure(view), scoreMeasure];
  return measures.filter(({ title }, at) => at === 0 || title !== measures[0].title).flatMap(figure);
}

/** Who wins, as parts of all games that add up to 1. */
export function endingsOf(view: ResultView): { label: string; part: number; text: string; player?: number }[] {
  const cell = loneCell(view);
  if (!cell || !showsWins(view) || onlyScoresDiffer(view)) return [];
  const part = (label: string, figure: Figure | null, player?: number) =>
    figure && figure.value > 1e-12 ? [{ label, part: figure.value, text: percent(figure), player }] : [];
  const open = part(basisOf(view).openTitle, cell.rate('open'));
  const shared = cell.playerShares.reduce((sum, { value }) => sum + value, open[0]?.part ?? 0);
  // Shares are the wins only where every game that ends has one winner.
  if (cell.players > 1 && !cell.team && cell.outcomes.draw === 0 && Math.abs(shared - 1) < 1e-9)
    return [...cell.playerShares.flatMap((share, player) => part(playerTitle(cell, player), share, player)), ...open];
  const who = cell.players === 1 ? 'The player' : playerTitle(cell, 0);
  return [
    ...part(`${who} wins`, cell.rate('win'), 0),
    ...part('A draw', cell.rate('draw')),
    ...part(`${who} loses`, cell.rate('loss'), 1),
    ...open,
  ];
}

export function trustText({ sampled, cells, experiment }: ResultView): string {
  if (!sampled)
    return 'These figures are exact: every way that the dice can fall was counted, so luck has no part in them.';
  const games = cells.reduce((sum, cell) => sum + (cell.games ?? 0), 0);
  const from =
    games > 0 ? `from ${plural(games, 'game')} that the computer played` : 'from games that the computer played';
  const uncertain = cells.length === 0 || cells.some((cell) => widthOf(objectiveOf(cell) ?? { value: 0 }) > 0);
  const range =
    `luck moves them a little. Each comes with a likely range, its “${level(experiment.confidence)} interval”: such ranges hold ` +
    `the true figure ${Number((100 * experiment.confidence).toPrecision(12))} times in 100. More games make them narrower.`;
  return `These figures are ${from}${uncertain ? `, so ${range}` : '.'}`;
}
