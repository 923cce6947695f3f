/** The difference between two means, whatever luck their games share. */

import type { Estimate } from './intervals.js';
import { reachWith } from './leaning-mean.js';
import { tFor, tP } from './tails.js';

/** Fewer buckets than this say too little about how two samples vary together. */
const LEAST_BUCKETS = 10;

export interface Difference {
  difference: Estimate;
  method: 'paired' | 'unpaired';
  p: number;
}

/** A figure's mean over the games of a cell. */
export interface Sample {
  mean: number;
  games: number;
  /** The standard error of the mean. */
  error: number;
  /** The bounds of the figure in one game or, with `lean`, the ends of what was seen. */
  least: number;
  most: number;
  /** For a figure without known bounds: see `Moments`. Such a sample needs two games. */
  lean?: number;
  /** How many games in a row share a bucket: one rotation of the seats. Only samples that agree on this are paired. */
  together: number;
  /** For each bucket that has games: its total less what the mean expects of it, over all the games. */
  residuals: readonly number[];
}

interface Noise {
  method: Difference['method'];
  variance: number;
  degrees: number;
  /** The size of the rare games, if any, that most of the variance comes from. */
  lean: number;
}

function noiseOf(a: Sample, b: Sample): Noise {
  const games = Math.min(a.games, b.games);
  const buckets = Math.min(a.residuals.length, b.residuals.length, games);
  if (a.together !== b.together || buckets < LEAST_BUCKETS) {
    // The errors add in full, as they do when one sample's good luck is the other's bad luck.
    const lean = Math.abs(a.lean ?? 0) + Math.abs(b.lean ?? 0);
    return { method: 'unpaired', variance: (a.error + b.error) ** 2, degrees: games - 1, lean };
  }
  let [squares, cubes] = [0, 0];
  for (let bucket = 0; bucket < Math.max(a.residuals.length, b.residuals.length); bucket++) {
    const residual = (a.residuals[bucket] ?? 0) - (b.residuals[bucket] ?? 0);
    squares += residual ** 2;
    if (a.lean !== undefined) cubes += residual ** 3;
  }
  const lean = squares > 0 ? (Math.abs(cubes) / squares) * games : 0;
  return { method: 'paired', variance: (squares * buckets) / (buckets - 1), degrees: buckets - 1, lean };
}

/** The most by which a last, incomplete rotation of the seats can tilt the mean. */
function tiltOf({ games, together, least, most }: Sample): number {
  const extra = games % together;
  return ((most - least) * extra * (1 - extra / together)) / games;
}

/**
 * Without bounds, the games that did not show up are taken to be as far out as the rare ones that did. Where the
 * difference never varied, they may lie anywhere in the range seen.
 */
function unboundedDifference(cell: Sample, baseline: Sample, confidence: number): Difference {
  const value = cell.mean - baseline.mean;
  const { method, variance, degrees, lean } = noiseOf(cell, baseline);
  const span = Math.max(cell.most, baseline.most) - Math.min(cell.least, baseline.least) || 1;
  const growth = (variance > 0 ? lean : span) / Math.min(cell.games, baseline.games);
  const tilt = tiltOf(cell) + tiltOf(baseline);
  const reach = tilt + reachWith(tFor(confidence, degrees), variance, growth);
  const shift = Math.abs(value) - tilt;
  const p = shift > 0 ? tP(shift / Math.sqrt(variance + shift * growth), degrees) : 1;
  return { difference: { value, low: value - reach, high: value + reach }, method, p };
}

/**
 * A t test that allows for games too rare to have shown up. A true difference that lies `shift` from the estimate,
 * towards a bound `room` away, may be owed to games at that bound, which add shift × (room - shift) to a game's
 * variance. That keeps the level where games are few or nearly all alike, and fades as they grow many.
 * The interval holds the differences that the test accepts, so it leaves out 0 exactly when p is small enough.
 */
export function differenceOf(cell: Sample, baseline: Sample, confidence: number): Difference {
  if (cell.lean !== undefined) return unboundedDifference(cell, baseline, confidence);
  const value = cell.mean - baseline.mean;
  const [least, most] = [cell.least - baseline.most, cell.most - baseline.least];
  const { method, variance, degrees } = noiseOf(cell, baseline);
  if (degrees < 1) return { difference: { value, low: least, high: most }, method, p: 1 };
  const games = Math.min(cell.games, baseline.games);
  const tilt = tiltOf(cell) + tiltOf(baseline);

  const t = tFor(confidence, degrees);
  const weight = (t * t) / games;
  const reach = (room: number): number => {
    const half = (weight * room) / 2;
    return tilt + (half + Math.sqrt(half * half + (1 + weight) * t * t * variance)) / (1 + weight);
  };
  const [below, above] = [value - least, most - value];
  const difference = { value, low: Math.max(least, value - reach(below)), high: Math.min(most, value + reach(above)) };

  const shift = Math.abs(value) - tilt;
  const unseen = (shift * Math.max(0, (value > 0 ? below : above) - shift)) / games;
  return { difference, method, p: shift > 0 ? tP(shift / Math.sqrt(variance + unseen), degrees) : 1 };
}
