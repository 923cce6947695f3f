/** The figures of a cell, read alike from sampled and from exact results. */

import type { CellResult, ExactCell, Result, Verdict } from '../../analysis/results.js';
import { capitalised, grouped, plural } from '../../engine/words.js';
import type { Mean } from '../../stats/intervals.js';
import { type Axis, type Reading, type Reference, tip } from '../charts/chart.js';
import { exactText, type Figure, level, meanRange, meanText, percent, percentRange } from '../words/figures.js';
import { cellLabel } from '../words/labels.js';

export type AnyCell = CellResult | ExactCell;

export interface Numbered {
  number: number;
  cell: AnyCell;
}

export interface Measured {
  reading: Reading;
  /** The interval in words; empty for an exact figure. */
  range: string;
  exact?: string;
}

export interface Measure extends Axis {
  /** What a menu calls it, where the title does not say enough. */
  meaning?: string;
  /** Null in a cell that has no such figure. */
  read(cell: AnyCell): Measured | null;
}

export const isSampled = (cell: AnyCell): cell is CellResult => 'games' in cell;
export const isClear = (verdict: Verdict): boolean => verdict === 'better' || verdict === 'worse';
/** Where no game finished, the 0% of wins would read as a rout. */
export const hasRate = (cell: AnyCell): boolean => !isSampled(cell) || cell.length !== null;
export const playersIn = (cell: AnyCell): number => (isSampled(cell) ? cell.wins : cell.winChances).length;
export const numbered = ({ cells }: Result): Numbered[] => cells.map((cell, index) => ({ cell, number: index + 1 }));
export const hasDraws = ({ cells }: Result): boolean =>
  cells.some((cell) => (isSampled(cell) ? cell.draws : cell.drawChance) > 0);

export function ofRate(rate: Figure | number, exact?: number): Measured {
  const figure = typeof rate === 'number' ? { value: rate } : rate;
  const open = 'low' in figure && figure.high > figure.low;
  const [low, high] = open ? [figure.low, figure.high] : [null, null];
  return {
    reading: { value: figure.value, low, high, text: percent(figure), exact },
    range: open ? percentRange(figure) : '',
    exact: exact === undefined ? undefined : percent({ value: exact }),
  };
}

export function ofMean(mean: Mean | { mean: number }, exact?: number): Measured {
  const value = mean.mean;
  if (!('low' in mean)) return { reading: { value, low: null, high: null, text: exactText(value) }, range: '' };
  return {
    reading: { value, low: mean.low, high: mean.high, text: meanText(mean), exact },
    range: meanRange(mean),
    exact: exact === undefined ? undefined : exactText(exact),
  };
}

export const shareMeasure = (result: Result): Measure => ({
  title: hasDraws(result) ? 'Share' : 'Win rate',
  format: '%',
  read: (cell) =>
    hasRate(cell) && cell.share ? ofRate(cell.share, isSampled(cell) ? cell.exact?.share : undefined) : null,
});

export const lengthMeasure = ({ facts }: Result): Measure => ({
  title: `Mean ${facts.unit}s`,
  format: ',f',
  read: (cell) => cell.length && ofMean(cell.length, (isSampled(cell) ? cell.exact?.meanLength : null) ?? undefined),
});

export const scoreMeasure: Measure = {
  title: 'Mean score',
  format: ',f',
  read: ({ scores }) => (scores.length > 0 ? ofMean(scores[0]) : null),
};

export const metricMeasures = ({ facts }: Result): Measure[] =>
  Object.entries(facts.metrics).map(([name, { about, perPlayer }]) => ({
    title: `${name} per game${perPlayer ? ', player 1' : ''}`,
    meaning: about && `${name}: ${about}`,
    format: ',f',
    read(cell) {
      const metric = isSampled(cell) ? cell.metrics.find((each) => each.name === name) : undefined;
      return metric === undefined || metric.mean === null ? null : ofMean({ ...metric, mean: metric.mean });
    },
  }));

export const measuredText = (title: string, { reading, range, exact }: Measured): string =>
  tip(`${title}: ${reading.text}${range && ` (${range})`}`, exact && `Exact: ${exact}`);

export function cellTip({ cell, number }: Numbered, title: string, measured: Measured): string {
  const counts = isSampled(cell) ? `: ${plural(cell.wins[0], 'win')} in ${plural(cell.games, 'game')}` : '';
  const unfinished = isSampled(cell) && cell.unfinished > 0 ? `, ${grouped(cell.unfinished)} unfinished` : '';
  return tip(cellLabel(cell), measuredText(title, measured), `Cell ${number}${counts}${unfinished}`);
}

/** What each player would get if none had an edge; there is none for one player, or for tables of several sizes. */
export function evenShare(cells: readonly AnyCell[]): Reference | undefined {
  const [players, ...others] = new Set(cells.map(playersIn));
  if (others.length > 0 || !(players > 1)) return undefined;
  return { value: 1 / players, label: `even, ${Number((100 / players).toFixed(1))}%` };
}

export const intervalNote = ({ kind, experiment }: Result, shapes: string): string =>
  kind === 'run' ? `${capitalised(shapes)} are ${level(experiment.confidence)} intervals.` : 'The values are exact.';

export const exactNote = ({ cells }: Result): string =>
  cells.some((cell) => isSampled(cell) && cell.exact) ? 'Diamonds are exact values.' : '';

export const shareNote = (result: Result): string =>
  sentences(
    hasDraws(result) && 'A share counts a win as 1 and a k-way draw as 1/k.',
    !result.cells.every(hasRate) && 'Cells in which no game finished are left out.',
  );

export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(' ');
