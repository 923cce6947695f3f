/** What the terminal, the tables and the page all say of distributions and of the course of a game. */
import type { CellResult, RunResult } from '../../analysis/results.js';
import type { MetricDistribution } from '../../analysis/sampled/details.js';
import { limits } from '../../engine/limits.js';
import { listed } from '../../engine/words.js';
import type { Lasted } from '../../sim/tally/parts/course.js';
import type { Mean } from '../../stats/intervals.js';
import { meanText } from './figures.js';
import { countOf } from './settings.js';

const FEWEST_GAMES = 30;

/** The least and the greatest value that a bin can hold. */
export const valuesIn = ({ width, min, max }: MetricDistribution, from: number): [number, number] => [
  Math.max(from, min.value),
  Math.min(from + width - 1, max.value),
];

export const sampledMeanText = ({ mean, low, high }: Mean): string => meanText({ value: mean, low, high });

/** Leaves out the last thousandth of the games, and a last handful, whose figures are mostly luck. */
export function worthShowing<Point extends Lasted>(points: readonly Point[]): Point[] {
  const most = Math.max(...points.map(({ games }) => games));
  const fewest = Math.max(most / 1000, Math.min(FEWEST_GAMES, most / 2));
  return points.filter(({ games }) => games >= fewest);
}

/** Where every game is as long as the next, lasting says nothing about winning. */
export const lengthsVary = ({ length }: CellResult): boolean => length !== null && length.min < length.max;

const hasFinished = ({ games, unfinished }: CellResult): boolean => games > unfinished;

/** What a run cannot show, and why. */
function missingDetails({ cells, facts }: RunResult): string[] {
  const played = cells.filter(hasFinished);
  const noDistributions = played.some((cell) => cell.metrics.length > 0 && cell.distributions === undefined);
  const noCourse = Object.keys(facts.tracks ?? {}).length > 0 && played.some((cell) => cell.course === undefined);
  const lacking = [noDistributions && 'the distributions of metrics', noCourse && 'the course of the games'];
  const what = listed(
    lacking.filter((part) => part !== false),
    'or',
  );
  if (what === '') return [];
  return [
    cells.length > limits.cellsWithDetails
      ? `A run of more than ${countOf(cells, limits.cellsWithDetails)} does not keep ${what}. Run fewer to see that.`
      : `This run cannot show ${what}, which its record does not hold for every game. Run it again in a new folder to see that.`,
  ];
}

/** That a large run has only the means of its metrics is no cause for a warning, since nobody asked for more. */
export const detailWarnings = (result: RunResult): string[] =>
  result.cells.length > limits.cellsWithDetails && result.facts.tracks === undefined ? [] : missingDetails(result);

/** For the page: what is missing, and has no warning. */
export const detailRemarks = (result: RunResult): string[] =>
  detailWarnings(result).length > 0 ? [] : missingDetails(result);
