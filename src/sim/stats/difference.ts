import type { Comparison } from '../results.js';
import { BUCKETS, bucketSizes, type Tally } from '../tally/tally.js';
import { playerRate } from './cell-result.js';
import { type Rate, wilsonAt } from './intervals.js';
import { normalP, tFor, tP, zFor } from './tails.js';

/** With fewer buckets than this away from the commonest difference, their spread says too little and t collapses. */
const LEAST_INFORMATIVE_BUCKETS = 12;

export type Difference = Pick<Comparison, 'difference' | 'method' | 'p'>;

/** A cell as a comparison sees it. */
export interface Sample {
  rate: Rate;
  /** How many games in a row share a bucket. Only cells that agree on this can be paired. */
  together: number;
  /** By bucket: player 1's share there, and that bucket's part of the cell's error. Empty if a bucket has no games. */
  shares: number[];
  residuals: number[];
}

export function sampleOf(tally: Tally, swapSeats: boolean): Sample {
  const rate = playerRate(tally, 0);
  const together = swapSeats ? tally.wins.length : 1;
  const sizes = bucketSizes(tally.games, together);
  if (sizes.includes(0)) return { rate, together, shares: [], residuals: [] };
  const byWays = Object.entries(tally.buckets);
  const credits = sizes.map((_, bucket) =>
    byWays.reduce((sum, [ways, games]) => sum + games[bucket] / Number(ways), 0),
  );
  return {
    rate,
    together,
    shares: credits.map((credit, bucket) => credit / sizes[bucket]),
    residuals: credits.map((credit, bucket) => (credit - rate.value * sizes[bucket]) / tally.games),
  };
}

function informative(cell: Sample, baseline: Sample): boolean {
  if (cell.together !== baseline.together || cell.shares.length === 0 || baseline.shares.length === 0) return false;
  const gaps = cell.shares.map((share, bucket) => share - baseline.shares[bucket]);
  // A value held by all but a few buckets is among the first few.
  return gaps.slice(0, LEAST_INFORMATIVE_BUCKETS).every((candidate) => {
    let others = 0;
    for (let bucket = 0; bucket < BUCKETS && others < LEAST_INFORMATIVE_BUCKETS; bucket++) {
      if (Math.abs(gaps[bucket] - candidate) > 1e-13) others++;
    }
    return others >= LEAST_INFORMATIVE_BUCKETS;
  });
}

/** How far Newcombe's interval for `upper - lower` reaches down. */
function reachDown(upper: Rate, lower: Rate, z: number): number {
  return Math.hypot(
    upper.value - wilsonAt(upper.value, upper.trials, z).low,
    wilsonAt(lower.value, lower.trials, z).high - lower.value,
  );
}

/** The p-value is the level at which the interval just touches 0, so that the two always agree. */
function newcombe(cell: Rate, baseline: Rate, confidence: number): Difference {
  const value = cell.value - baseline.value;
  const z = zFor(confidence);
  const [upper, lower] = value >= 0 ? [cell, baseline] : [baseline, cell];
  let [inside, outside] = [0, 40];
  for (let halvings = 0; halvings < 44 && value !== 0; halvings++) {
    const middle = (inside + outside) / 2;
    if (reachDown(upper, lower, middle) < Math.abs(value)) inside = middle;
    else outside = middle;
  }
  const difference = { value, low: value - reachDown(cell, baseline, z), high: value + reachDown(baseline, cell, z) };
  return { difference, method: 'newcombe', p: normalP(inside) };
}

/** Game g of both cells met the same luck, so the difference gets a t interval over buckets of games. */
export function differenceOf(cell: Sample, baseline: Sample, confidence: number): Difference {
  if (!informative(cell, baseline)) return newcombe(cell.rate, baseline.rate, confidence);
  const value = cell.rate.value - baseline.rate.value;
  const squares = cell.residuals.reduce(
    (sum, residual, bucket) => sum + (residual - baseline.residuals[bucket]) ** 2,
    0,
  );
  const error = Math.sqrt((squares * BUCKETS) / (BUCKETS - 1));
  const reach = tFor(confidence, BUCKETS - 1) * error;
  const difference = { value, low: Math.max(-1, value - reach), high: Math.min(1, value + reach) };
  return { difference, method: 'paired', p: tP(value / error, BUCKETS - 1) };
}

/** Holm's step-down adjustment, in the order given. */
export function holm(pValues: readonly number[]): number[] {
  const adjusted: number[] = new Array(pValues.length);
  let floor = 0;
  const order = pValues.map((_, index) => index).sort((a, b) => pValues[a] - pValues[b]);
  order.forEach((index, rank) => {
    floor = Math.max(floor, Math.min(1, pValues[index] * (pValues.length - rank)));
    adjusted[index] = floor;
  });
  return adjusted;
}
