/** What a finding says where the objective is not the largest share, or where it should not be. */
import { type CellView, objectiveOf } from '../../analysis/cell-view.js';
import { differenceFor, isClear } from '../../analysis/compare/groups.js';
import type { Group } from '../../analysis/results.js';
import { metricIn } from '../../engine/objective.js';
import { capitalised, listed } from '../../engine/words.js';
import { hasRate, type ResultView } from '../view.js';
import { basisOf } from './basis.js';
import { edgeText, level, meanText, unsigned, widthOf } from './figures.js';
import { bracketed, cellLabel, companyOf, groupSetting, labelInGroup, relationIn, subjectOf } from './labels.js';
import { type Scale, scaleOf } from './scale.js';

export const spaced = (text: string): string => text && ` ${text}`;

/** Cells go by number. */
const comparisonOf = ({ comparisons }: ResultView, one: number, other: number) =>
  comparisons.find(({ cell, baseline }) => cell + baseline === one + other && [cell, baseline].includes(one));

/** How far one cell is from another, without a sign. */
export function gapText(view: ResultView, ahead: number, behind: number): string {
  const { gap, gapRange, gapUnit } = scaleOf(view);
  const [first, second] = [ahead, behind].map((number) => objectiveOf(view.cells[number - 1])?.value ?? 0);
  const found = comparisonOf(view, ahead, behind);
  if (found === undefined) return unsigned(gap({ value: Math.abs(first - second) })) + gapUnit;
  const estimate = differenceFor(found, first >= second ? ahead : behind);
  return unsigned(`${gap(estimate)}${gapUnit} (${gapRange(estimate)})`);
}

/** There is no gap to give between two that cannot be told apart. */
export function gapClause(view: ResultView, ahead: number, behind: number): string {
  const found = comparisonOf(view, ahead, behind);
  return found === undefined || isClear(found.verdict) ? `, a gap of ${gapText(view, ahead, behind)}` : '';
}

/** The cells that the leader cannot be told from, as the end of a sentence. */
export function tiedText(view: ResultView, { differsIn, tiedWithLeader }: Group): string {
  const labels = tiedWithLeader.map((number) => bracketed(labelInGroup(view.cells[number - 1], differsIn)));
  return `${basisOf(view).tied} ${listed(labels, 'or', 4)}`;
}

export const whyUndecided = ({ comparisons }: ResultView): string =>
  comparisons.some(({ verdict }) => verdict === 'undecided') ? ' while so many games are unfinished' : '';

/** Why no cell has the objective. */
export function noFigure(view: ResultView, { measure, noun }: Scale): string {
  if (!view.cells.some(hasRate)) return `${capitalised(basisOf(view).allOpen)}, so there is no ${noun} to give.`;
  if (measure === 'score' || measure === 'margin') return `No game ended with scores, so there is no ${noun} to give.`;
  return basisOf(view).lacking(noun);
}

function valueText(cell: CellView, { measure, withRange }: Scale): string {
  const [figure, edge] = [objectiveOf(cell), measure === 'seatEdge' && cell.seatEdge()];
  return edge ? edgeText(edge) : figure === null ? 'none' : withRange(figure);
}

/** A mean leaves out the games that lack it. */
function leftOut(cells: readonly CellView[], { measure, isRate }: Scale): string {
  const lacksScores = ({ scores, outcomes: { win, draw, loss } }: CellView) =>
    Object.values(scores[0]?.weights ?? {}).reduce((sum, weight) => sum + weight, 0) < win + draw + loss - 1e-9;
  if ((measure === 'score' || measure === 'margin') && cells.some(lacksScores))
    return ' Only games that end with scores count.';
  return !isRate && cells.some((cell) => cell.outcomes.open > 0) ? ' Only games that finish count.' : '';
}

export function aimedCell(view: ResultView): string {
  const { cells, experiment, facts } = view;
  const [cell, scale] = [cells[0], scaleOf(view)];
  const { measure, noun, text, range } = scale;
  const figure = objectiveOf(cell);
  if (figure === null) return noFigure(view, scale);
  const doubt = widthOf(figure) > 0 ? ` (${level(experiment.confidence)} interval ${range(figure)})` : '';
  const value = measure === 'seatEdge' ? valueText(cell, scale) : text(figure) + doubt;
  const against = spaced(companyOf(cell));
  const ofGame =
    ['draw', 'length', 'seatEdge'].includes(measure) || facts.metrics[metricIn(measure) ?? '']?.perPlayer === false;
  const subject = subjectOf(cell, experiment.swapSeats);
  const said = ofGame
    ? `The ${noun} is ${value}${cell.strategies.length > 0 ? ` with ${cellLabel({ ...cell, variant: null, swept: {} })}` : ''}`
    : `${subject} has a ${noun} of ${value}${against}`;
  return `${said}.${leftOut(cells, scale)}`;
}

export function aimedGroup(view: ResultView, group: Group): string {
  const { differsIn, ranking, tiedWithLeader } = group;
  const scale = scaleOf(view);
  const { noun, best } = scale;
  const cellAt = (number: number) => view.cells[number - 1];
  const label = (number: number) => labelInGroup(cellAt(number), differsIn);
  const [leader, setting] = [cellAt(ranking[0]), spaced(groupSetting(cellAt(ranking[0]), differsIn))];
  const [value, rest] = [valueText(leader, scale), leftOut(view.cells, scale)];
  const tied = tiedWithLeader.length > 0 && tiedText(view, group) + whyUndecided(view);
  if (differsIn === 'strategy' || differsIn === 'line-up') {
    return tied
      ? `${label(ranking[0])} leads${setting}, with a ${noun} of ${value}, but ${tied}.${rest}`
      : `${label(ranking[0])} is best${setting}, with the ${best} ${noun}, ${value}, ahead of ${label(ranking[1])} by ${gapText(view, ranking[0], ranking[1])}.${rest}`;
  }
  const where = (number: number) => `${differsIn === 'rules' ? 'with' : relationIn(leader)} ${label(number)}`;
  const last = ranking.findLast((number) => objectiveOf(cellAt(number)) !== null) ?? ranking[0];
  const lead = `The ${noun}${setting} is ${best} ${where(ranking[0])}, at ${value}`;
  if (tiedWithLeader.length === ranking.length - 1) return `${lead}, but that ${tied}.${rest}`;
  const far = `${where(last)} it is ${valueText(cellAt(last), scale)}${gapClause(view, ranking[0], last)}`;
  return `${lead}${tied ? `, which ${tied}` : ''}; ${far}.${rest}`;
}

const ENDINGS = { win: 'a win', draw: 'a draw', loss: 'a loss' } as const;

/** Where wins cannot tell anything apart but scores can, the sentences that say so. */
export function endsAlike(view: ResultView): string | undefined {
  const { cells, facts } = view;
  const outcomes = (['win', 'draw', 'loss'] as const).filter((name) =>
    cells.some((cell) => cell.outcomes[name] > 1e-12),
  );
  const scores = new Set(cells.flatMap((cell) => Object.keys(cell.scores[0]?.weights ?? {}).slice(0, 2)));
  if (!scaleOf(view).ofWins || outcomes.length !== 1 || scores.size < 2) return undefined;
  const scored = cells.flatMap((cell) => (cell.scores.length > 0 ? { cell, mean: cell.scores[0] } : []));
  const at = ({ cell, mean }: (typeof scored)[number]) => `${meanText(mean)} (${cellLabel(cell)})`;
  const [least, ...others] = scored.toSorted((a, b) => a.mean.value - b.mean.value);
  const means =
    others.length > 0
      ? `their means run from ${at(least)} to ${at(others[others.length - 1])}`
      : `their mean is ${meanText(least.mean)}`;
  const games = cells.some((cell) => cell.outcomes.open > 0) ? 'finished game' : 'game';
  const whose = cells.some((cell) => cell.players > 1) ? ' for player 1' : '';
  const flag =
    facts.objective?.direction === 'minimize' ? '--minimize score' : '--maximize score (or --minimize score)';
  return `Every ${games} ends alike, in ${ENDINGS[outcomes[0]]}${whose}, but the scores differ: ${means}. To judge by score, pass ${flag}.`;
}
