/** The difference between two means of a bounded figure, whatever luck their games share. */

import type { Estimate } from './intervals.js';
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
  /** The bounds of the figure in one game. */
  least: number;
  most: number;
  /** How many games in a row share a bucket: one rotation of the seats. Only samples that agree on this are paired. */
  together: number;
  /** For each bucket that has games: its total less what the mean expects of it, over all the games. */
  residuals: readonly number[];
}

interface Noise {
  method: Difference['method'];
  variance: number;
  degrees: number;
}

function noiseOf(a: Sample, b: Sample): Noise {
  const buckets = Math.min(a.residuals.length, b.residuals.length);
  if (a.together !== b.together || buckets < LEAST_BUCKETS) {
    // The errors add in full, as they do when one sample's good luck is the other's bad luck.
    return { method: 'unpaired', variance: (a.error + b.error) ** 2, degrees: Math.min(a.games, b.games) - 1 };
  }
  let squares = 0;
  for (let bucket = 0; bucket < Math.max(a.residuals.length, b.residuals.length); bucket++) {
    squares += ((a.residuals[bucket] ?? 0) - (b.residuals[bucket] ?? 0)) ** 2;
  }
  return { method: 'paired', variance: (squares * buckets) / (buckets - 1), degrees: buckets - 1 };
}

/** The most by which a last, incomplete rotation of the seats can tilt the mean. */
function tiltOf({ games, together, least, most }: Sample): number {
  const extra = games % together;
  return ((most - least) * extra * (1 - extra / together)) / games;
}

/**
 * A t test that allows for games too rare to have shown up. A true difference that lies `shift` from the estimate,
 * towards a bound `room` away, may be owed to games at that bound, which add shift × (room - shift) to a game's
 * variance. That keeps the level where games are few or nearly all alike, and fades as they grow many.
 * The interval holds the differences that the test accepts, so it leaves out 0 exactly when p is small enough.
 */
export function differenceOf(cell: Sample, baseline: Sample, confidence: number): Difference {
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
