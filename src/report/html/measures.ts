/** A cell's figures as a page shows them. */

import { type CellView, type Figure, figureOf, objectiveOf } from '../../analysis/cell-view.js';
import { isRate, measureOfMetric } from '../../engine/objective.js';
import { capitalised, grouped, plural } from '../../engine/words.js';
import { type Axis, type Reading, type Reference, tip } from '../charts/chart.js';
import { hasDraws, type ResultView } from '../view.js';
import { chance, level, meanRange, meanText, percent, percentRange, widthOf } from '../words/figures.js';
import { cellLabel } from '../words/labels.js';
import { scaleOf } from '../words/scale.js';

export interface Measured {
  reading: Reading;
  /** The interval in words; empty for an exact figure. */
  range: string;
  exact?: string;
}

export interface Measure extends Axis {
  /** What a menu calls it, where the title does not say enough. */
  meaning?: string;
  /** Whether it is a part of the wins, and so has an even value. */
  ofWins?: boolean;

  /** Null in a cell that has no such figure. */
  read(cell: CellView): Measured | null;
}

/** Where no game finished, the 0% of wins would read as a rout. */
export const hasRate = (cell: CellView): boolean => cell.games === null || cell.length !== null;

export function ofRate(figure: Figure): Measured {
  const { value, exact } = figure;
  const { low = null, high = null } = widthOf(figure) > 0 ? figure : {};
  return {
    reading: { value, low, high, text: percent(figure), exact },
    range: low === null ? '' : percentRange(figure),
    exact: exact === undefined ? undefined : chance(exact),
  };
}

export function ofMean(figure: Figure): Measured {
  const { value, low = null, high = null, exact } = figure;
  return {
    reading: { value, low, high, text: meanText(figure), exact },
    range: meanRange(figure),
    exact: exact === undefined ? undefined : meanText({ value: exact }),
  };
}

function measure(title: string, format: '%' | ',f', figureIn: (cell: CellView) => Figure | null): Measure {
  const read = (cell: CellView) => {
    const figure = hasRate(cell) ? figureIn(cell) : null;
    return figure && (format === '%' ? ofRate : ofMean)(figure);
  };
  return { title, format, read };
}

const meanMeasure = (title: string, name: string): Measure => measure(title, ',f', (cell) => figureOf(cell, name));

export function objectiveMeasure(view: ResultView): Measure {
  const { title, isRate, ofWins } = scaleOf(view);
  return { ...measure(title, isRate ? '%' : ',f', objectiveOf), ofWins };
}

/** For a result whose objective is something else. */
export const winMeasure: Measure = { ...measure('Win rate', '%', (cell) => cell.rate('win')), ofWins: true };
export const lengthMeasure = ({ facts }: ResultView): Measure => meanMeasure(`Mean ${facts.unit}s`, 'length');
export const scoreMeasure = meanMeasure('Mean score', 'score');

export const metricMeasures = ({ facts }: ResultView): Measure[] =>
  Object.entries(facts.metrics).map(([name, { about, perPlayer }]) => ({
    ...meanMeasure(`${name} per game${perPlayer ? ', player 1' : ''}`, measureOfMetric(name)),
    meaning: about && `${name}: ${about}`,
  }));

export const measuredText = (title: string, { reading, range, exact }: Measured): string =>
  tip(`${title}: ${reading.text}${range && ` (${range})`}`, exact && `Exact: ${exact}`);

export function cellTip(cell: CellView, title: string, measured: Measured): string {
  const { number, games, outcomes } = cell;
  const allWon = !isRate(cell.objective?.measure ?? 'share') && outcomes.loss + outcomes.draw === 0;
  const counts =
    games === null ? '' : `: ${allWon ? '' : `${plural(outcomes.win, 'win')} in `}${plural(games, 'game')}`;
  const unfinished = games !== null && outcomes.open > 0 ? `, ${grouped(outcomes.open)} unfinished` : '';
  return tip(cellLabel(cell), measuredText(title, measured), `Cell ${number}${counts}${unfinished}`);
}

/** What each player would get if none had an edge; there is none for one player, a team, or tables of several sizes. */
export function evenShare(cells: readonly CellView[]): Reference | undefined {
  const [players, ...others] = new Set(cells.map((cell) => cell.players));
  if (others.length > 0 || !(players > 1) || cells[0].team) return undefined;
  return { value: 1 / players, label: `even, ${Number((100 / players).toFixed(1))}%` };
}

export const intervalNote = ({ sampled, experiment }: ResultView, shapes: string): string =>
  sampled ? `${capitalised(shapes)} are ${level(experiment.confidence)} intervals.` : 'The values are exact.';

export const exactNote = ({ cells }: ResultView): string =>
  cells.some((cell) => cell.flagged !== undefined) ? 'Diamonds are exact values.' : '';

/** For a chart of the objective, or else `ofShares`. */
export const shareNote = (view: ResultView, ofShares = false): string =>
  sentences(
    hasDraws(view.cells) &&
      (ofShares || scaleOf(view).measure === 'share') &&
      'A share counts a win as 1 and a k-way draw as 1/k.',
    !view.cells.every(hasRate) && 'Cells in which no game finished are left out.',
  );

export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
