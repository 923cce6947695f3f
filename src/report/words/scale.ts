/** How a result's objective is named, and how its figures are written. */
import type { Figure } from '../../analysis/cell-view.js';
import { isRate, metricIn, type Objective } from '../../engine/objective.js';
import { objectiveFor } from '../../experiment/objective.js';
import type { Estimate } from '../../stats/intervals.js';
import { hasDraws, type ResultView } from '../view.js';
import {
  meanRange,
  meanText,
  meanWithRange,
  percent,
  percentRange,
  percentWithRange,
  points,
  pointsRange,
  signedMean,
} from './figures.js';

export interface Writing {
  text(figure: Figure): string;
  range(figure: Figure): string;
  withRange(figure: Figure): string;
  /** A difference, with its sign. */
  gap(figure: Figure): string;
  gapRange(estimate: Estimate): string;
  /** What follows a difference, and what a chart multiplies one by. */
  gapUnit: string;
  gapFactor: number;
}

export interface Scale extends Objective, Writing {
  /** As a heading, and within a sentence. */
  title: string;
  noun: string;
  /** The measure itself, such as "share" or "score", for a figure that is no single cell's. */
  name: string;
  /** What its figures are counted in. */
  unit: string;
  /** "highest" or "lowest". */
  best: string;
  isRate: boolean;
  /** Whether it is player 1's part of the wins, which has an even value that depends on the size of the table. */
  ofWins: boolean;
  /** Whether the aim is the largest share. */
  usual: boolean;
}

export const RATES: Writing = {
  text: percent,
  range: percentRange,
  withRange: percentWithRange,
  gap: points,
  gapRange: pointsRange,
  gapUnit: ' points',
  gapFactor: 100,
};

export const MEANS: Writing = {
  text: meanText,
  range: meanRange,
  withRange: meanWithRange,
  gap: signedMean,
  gapRange: (estimate) => `${signedMean(estimate, estimate.low)} to ${signedMean(estimate, estimate.high)}`,
  gapUnit: '',
  gapFactor: 1,
};

function nounOf({ cells, facts }: ResultView, measure: string): string {
  if (measure === 'share') return hasDraws(cells) ? 'share' : 'win rate';
  if (measure === 'length') return `mean number of ${facts.unit}s`;
  if (isRate(measure)) return RATE_NAMES[measure];
  return `mean ${metricIn(measure) ?? measure}`;
}

export const RATE_NAMES: Record<string, string> = {
  share: 'share',
  win: 'win rate',
  draw: 'draw rate',
  seatEdge: 'seat edge',
};

export function scaleOf(view: ResultView): Scale {
  const { measure, direction } = objectiveFor(view);
  const noun = nounOf(view, measure);
  return {
    measure,
    direction,
    ...(isRate(measure) ? RATES : MEANS),
    title: measure === 'length' ? `Mean ${view.facts.unit}s` : noun[0].toUpperCase() + noun.slice(1),
    noun,
    name: isRate(measure) ? RATE_NAMES[measure] : (metricIn(measure) ?? measure),
    unit: measure === 'seatEdge' ? 'best seat less worst' : isRate(measure) ? '% of games' : 'per game',
    best: direction === 'maximize' ? 'highest' : 'lowest',
    isRate: isRate(measure),
    ofWins: measure === 'share' || measure === 'win',
    usual: measure === 'share' && direction === 'maximize',
  };
}
