/** A cell's figures as a page shows them. */

import { type CellView, type Figure, figureOf, objectiveOf } from '../../analysis/cell-view.js';
import { isRate, measureOfMetric } from '../../engine/objective.js';
import { capitalised, plural } from '../../engine/words.js';
import { type Axis, type Reading, type Reference, tip } from '../charts/chart.js';
import { hasDraws, hasRate, hasTellingRate, intervalTitle, isCutShort, type ResultView } from '../view.js';
import { basisOf } from '../words/basis.js';
import { chance, meanRange, meanText, percent, percentRange, widthOf } from '../words/figures.js';
import { cellLabel } from '../words/labels.js';
import { scaleOf } from '../words/scale.js';
import { whereAmong } from '../words/settings.js';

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

/** Follows a figure in a chart where many of its games have no end. */
const CUT_SHORT = '*';

export const markOf = (cell: CellView): string => (isCutShort(cell) ? CUT_SHORT : '');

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
    const figure = (format === '%' ? hasTellingRate : hasRate)(cell) ? figureIn(cell) : null;
    if (figure === null) return null;
    const measured = (format === '%' ? ofRate : ofMean)(figure);
    return isCutShort(cell) ? { ...measured, reading: { ...measured.reading, mark: CUT_SHORT } } : measured;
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
  const { games, outcomes } = cell;
  const allWon = !isRate(cell.objective?.measure ?? 'share') && outcomes.loss + outcomes.draw === 0;
  const counts = games !== null && `${allWon ? '' : `${plural(outcomes.win, 'win')} in `}${plural(games, 'game')}`;
  const open = outcomes.open > 0 && basisOf(cell).someOpen(outcomes.open);
  return tip(cellLabel(cell), measuredText(title, measured), counts, open);
}

/** What each player would get if none had an edge; there is none for one player, a team, or tables of several sizes. */
export function evenShare(cells: readonly CellView[]): Reference | undefined {
  const [players, ...others] = new Set(cells.map((cell) => cell.players));
  if (others.length > 0 || !(players > 1) || cells[0].team) return undefined;
  return { value: 1 / players, label: `even, ${Number((100 / players).toFixed(1))}%` };
}

/** Says which figures are missing, and which are marked. */
export function openNote(view: ResultView): string {
  const { cells } = view;
  if (cells.length < 2) return '';
  const blank = cells.filter((cell) => cell.games !== 0 && !hasRate(cell));
  const cut = cells.filter((cell) => hasRate(cell) && isCutShort(cell));
  const { allOpen, openTitle } = basisOf(view);
  return sentences(
    blank.length > 0 && `Nothing is drawn${whereAmong(cells, blank)}: ${allOpen}.`,
    cut.length > 0 &&
      `${openTitle} (${CUT_SHORT}): over 1% of the games${whereAmong(cells, cut)}. They lower a rate, and a mean leaves them out.`,
    !cut.every(hasTellingRate) && 'Where they are most of the games, no rate is drawn.',
  );
}

export function intervalNote(view: ResultView, shapes: string, open: string | false = openNote(view)): string {
  const interval = intervalTitle(view);
  return sentences(interval ? `${capitalised(shapes)} are ${interval}s.` : 'The values are exact.', open);
}

export const exactNote = ({ cells }: ResultView): string =>
  cells.some((cell) => cell.flagged !== undefined) ? 'Diamonds are exact values.' : '';

/** For a chart of the objective, or else `ofShares`. */
export const shareNote = (view: ResultView, ofShares = false): string =>
  sentences(
    hasDraws(view.cells) &&
      (ofShares || scaleOf(view).measure === 'share') &&
      'A share counts a win as 1 and a k-way draw as 1/k.',
  );

export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
