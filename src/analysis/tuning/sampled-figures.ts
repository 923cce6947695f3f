/** Any measure, from the tally of some games. */
import { metricIn } from '../../engine/objective.js';
import type { Tally } from '../../sim/tally/tally.js';
import { type Counts, type Estimate, meanOfSums, sortedCounts, wilson, wilsonAt } from '../../stats/intervals.js';
import { leaningInterval, type Moments } from '../../stats/leaning-mean.js';
import { zFor } from '../../stats/tails.js';
import { seatEdge } from '../compare/seats.js';
import { cellResult } from '../sampled/cell-result.js';
import { momentsIn } from '../sampled/objective.js';
import { playerRate } from '../sampled/rates.js';

const NAMELESS = { rules: {}, variant: null, swept: {}, strategies: [] };

interface Sample extends Moments {
  least: number;
}

function sampleOf(counts: readonly (readonly [value: number, games: number])[]): Sample {
  const total = (term: (value: number) => number) =>
    counts.reduce((sum, [value, games]) => sum + games * term(value), 0);
  const games = total(() => 1);
  const mean = total((value) => value) / games;
  const [second, third] = [2, 3].map((power) => total((value) => (value - mean) ** power));
  const variance = counts.length > 1 ? second / (games - 1) : 0;
  return { games, mean, variance, lean: variance > 0 ? third / second : 0, least: counts[0]?.[0] ?? 0 };
}

const sampleOfCounts = (counts: Counts = {}): Sample => sampleOf(sortedCounts(counts));

/** The sums give the mean and the variance exactly, and the bins how the values lean. */
function metricSample({ metrics, distributions, games, unfinished }: Tally, name: string): Sample | undefined {
  const column = metrics.findIndex((metric) => metric.name === name);
  const counts = distributions?.[column];
  if (counts === undefined) return undefined;
  const { sum, sumOfSquares } = metrics[column];
  const { mean, sd } = meanOfSums(BigInt(sum), BigInt(sumOfSquares), games - unfinished, 0.5);
  const binned = sampleOf(counts.bins.map(([from, won, notWon]) => [from, won + notWon]));
  return { ...binned, mean, variance: (sd ?? 0) ** 2, least: counts.min.value };
}

function sampleFor(tally: Tally, measure: string): Sample | undefined {
  const { objectiveSums, lengthCounts, scoreCounts } = tally;
  if (measure === 'length') return sampleOfCounts(lengthCounts);
  if (measure === 'score') return sampleOfCounts(scoreCounts[0]);
  if (measure === 'margin') return objectiveSums && { ...momentsIn(objectiveSums), least: -Infinity };
  return metricSample(tally, metricIn(measure) ?? '');
}

/** Undefined where too few of the games have the measure. A margin must have been the objective of the games. */
export function sampledFigure(tally: Tally, measure: string, confidence: number): Estimate | undefined {
  if (measure === 'win') return wilson(tally.wins[0], tally.games, confidence);
  if (measure === 'draw') return wilson(tally.draws, tally.games, confidence);
  if (measure === 'share') {
    const { value, trials } = playerRate(tally, 0);
    return wilsonAt(value, trials, zFor(confidence));
  }
  if (measure === 'seatEdge') {
    const bare = { ...tally, metrics: [], distributions: undefined, course: undefined, scoreCounts: [] };
    const cell = cellResult(NAMELESS, { tally: bare, stoppedBy: 'n', checkpoints: [] }, confidence);
    return seatEdge(cell, confidence) ?? undefined;
  }
  const sample = sampleFor(tally, measure);
  const { low = null, high = null } = (sample && leaningInterval(sample, confidence)) ?? {};
  if (sample === undefined || low === null || high === null) return undefined;
  // What was never negative is taken to be a count, whose mean cannot be.
  return { value: sample.mean, low: sample.least >= 0 ? Math.max(0, low) : low, high };
}
