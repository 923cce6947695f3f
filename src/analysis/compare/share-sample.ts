import { joined } from '../../engine/joined.js';
import { bucketSizes } from '../../sim/tally/parts/buckets.js';
import type { Sample } from '../../stats/difference.js';
import type { Rate } from '../../stats/intervals.js';
import { playerRate } from '../sampled/rates.js';
import type { Scorecard } from './scorecard.js';

/** A share that has no buckets, and so cannot be paired. */
export function rateSample({ value, trials }: Rate, games: number): Sample {
  const error = Math.sqrt((value * (1 - value)) / trials);
  return { mean: value, games, error, least: 0, most: 1, together: 1, residuals: [] };
}

/** Player 1's share, as a comparison sees it. `together` is the count of the cell's seatings. */
export function shareSample(tally: Scorecard, together: number): Sample {
  const sample = rateSample(playerRate(tally, 0), tally.games);
  const byWays = Object.entries(tally.buckets).map(([ways, games]) => ({ ways: Number(ways), games }));
  const residuals = bucketSizes(tally.games, together)
    .filter((size) => size > 0)
    .map((size, bucket) => {
      const credit = byWays.reduce((sum, { ways, games }) => sum + games[bucket] / ways, 0);
      return (credit - sample.mean * size) / tally.games;
    });
  return joined(sample, { together, residuals });
}
