/** How two sampled cells are set against each other, for each kind of objective. */

import { joined } from '../../engine/joined.js';
import { isRate } from '../../engine/objective.js';
import type { ResolvedExperiment } from '../../experiment/experiment.js';
import { seatingsFor } from '../../experiment/seating.js';
import { BUCKETS, bucketSizes } from '../../sim/tally/parts/buckets.js';
import type { ObjectiveSums } from '../../sim/tally/parts/objective.js';
import { zeros } from '../../sim/tally/parts/part.js';
import { type Difference, differenceOf, type Sample } from '../../stats/difference.js';
import { quotient } from '../../stats/exact-sums.js';

import { momentsIn } from '../sampled/objective.js';
import type { Scorecard } from './scorecard.js';
import { seatEdge, seatEdgeDifference } from './seats.js';
import { rateSample, shareSample } from './share-sample.js';

export interface Contest extends Difference {
  /** How far the unfinished games could move the difference towards 0, and past it. */
  leeway: number;
  /** The range of the measure, beside which a leeway is large or small. */
  span: number;
}

export function meanSample(sums: ObjectiveSums, played: number, together: number): Sample {
  const { games, mean, variance, lean } = momentsIn(sums);
  const [count, total] = [BigInt(games), sums.sums.reduce((sum, each) => sum + BigInt(each), 0n)];
  const residuals = bucketSizes(played, together)
    .filter((size) => size > 0)
    .map((_, bucket) => {
      const excess = BigInt(sums.sums[bucket]) * count - total * BigInt(sums.games[bucket]);
      return quotient(excess, (count * count) << BigInt(sums.bits));
    });
  const { least, most } = sums;
  return { mean, games, error: Math.sqrt(variance / games), least, most, lean, together, residuals };
}

function sampleOf(cell: Scorecard, measure: string, together: number): Sample | undefined {
  if (measure === 'share') return shareSample(cell, together);
  if (measure === 'win')
    return shareSample({ ...cell, sharedDraws: {}, buckets: { 1: cell.buckets[1] ?? zeros(BUCKETS) } }, together);
  if (cell.objectiveSums === undefined) return undefined;
  const sample = meanSample(cell.objectiveSums, cell.games, together);
  if (measure !== 'draw') return sample.games < 2 ? undefined : sample;
  return {
    ...rateSample({ value: sample.mean, trials: cell.games }, cell.games),
    together,
    residuals: sample.residuals,
  };
}

/** The objective's estimate, unless too few games have it for a comparison. */
export const valueIn = (cell: Scorecard, measure: string): number | undefined =>
  measure === 'seatEdge' ? seatEdge(cell, 0.95)?.value : sampleOf(cell, measure, 1)?.mean;

const open = (cell: Scorecard): number => cell.unfinished / cell.games;

/** Makes a function that compares two of `cells`. It gives nothing where too few games have the measure. */
export function contestsAmong(cells: readonly Scorecard[], measure: string, experiment: ResolvedExperiment) {
  const { confidence } = experiment;
  const together = (cell: Scorecard) => seatingsFor(experiment, cell.wins.length).count;
  const samples = cells.map((cell) => (measure === 'seatEdge' ? undefined : sampleOf(cell, measure, together(cell))));
  return (at: number, against: number): Contest | undefined => {
    if (measure === 'seatEdge') {
      // The edge's own interval allows for the unfinished games.
      const found = seatEdgeDifference(cells[at], cells[against], confidence);
      return found && { ...found, leeway: 0, span: 1 };
    }
    const [cell, baseline] = [samples[at], samples[against]];
    if (cell === undefined || baseline === undefined) return undefined;
    const found = differenceOf(cell, baseline, confidence);
    const { value } = found.difference;
    const [lower, higher] = (value > 0 ? [against, at] : [at, against]).map((index) => open(cells[index]));
    if (isRate(measure)) return joined(found, { leeway: value === 0 ? Math.max(lower, higher) : lower, span: 1 });
    // A mean leaves unfinished games out. They may end like any game seen, and their length has no bound at all.
    const span = Math.max(cell.most, baseline.most) - Math.min(cell.least, baseline.least) || 1;
    return joined(found, { leeway: measure === 'length' && lower > 0 ? Infinity : (lower + higher) * span, span });
  };
}
