/** The figures that go beyond a mean: how each metric is distributed, and the course of the games. */
import { type CourseCounts, type Lasted, TRACK_SCALE, type TrackSums } from '../../sim/tally/parts/course.js';
import { gamesInBins, type MetricCounts } from '../../sim/tally/parts/distributions.js';
import type { MetricSums } from '../../sim/tally/parts/metrics.js';
import type { Tally } from '../../sim/tally/tally.js';
import { type Estimate, type Mean, meanOfSums, wilson } from '../../stats/intervals.js';

export interface MeanOfGames extends Mean {
  games: number;
}

export interface MetricDistribution extends MetricCounts {
  /** Each is null where there are no such games. A draw is not won. */
  won: MeanOfGames | null;
  notWon: MeanOfGames | null;
}

export interface TrackPoint extends TrackSums, Mean {
  meanInWins: number | null;
  meanOtherwise: number | null;
}

/** Every point is of the games that reached its length, and not of those that were over. */
export interface Course extends CourseCounts {
  lasted: (Lasted & { winRate: Estimate })[];
  tracks: { name: string; player: number | null; points: TrackPoint[] }[];
}

/** Each is there only if it covers all the games of the cell. */
export interface Details {
  distributions: MetricDistribution[] | undefined;
  course: Course | undefined;
}

function distributionOf(counts: MetricCounts, all: MetricSums, tally: Tally, confidence: number): MetricDistribution {
  const wins = tally.wins[(counts.player ?? 1) - 1];
  const [sum, squares] = [BigInt(counts.sumInWins), BigInt(counts.sumOfSquaresInWins)];
  const meanOf = (games: number, total: bigint, totalOfSquares: bigint) =>
    games === 0 ? null : { games, ...meanOfSums(total, totalOfSquares, games, confidence) };
  return {
    ...counts,
    won: meanOf(wins, sum, squares),
    notWon: meanOf(tally.games - tally.unfinished - wins, BigInt(all.sum) - sum, BigInt(all.sumOfSquares) - squares),
  };
}

function trackPoint(sums: TrackSums, confidence: number): TrackPoint {
  const { games, wins } = sums;
  const [sum, inWins] = [BigInt(sums.sum), BigInt(sums.sumInWins)];
  const { mean, low, high, sd } = meanOfSums(sum, BigInt(sums.sumOfSquares), games, confidence);
  const scaled = (figure: number | null) => (figure === null ? null : figure / TRACK_SCALE);
  const meanOver = (count: number, total: bigint) => (count === 0 ? null : Number(total) / count / TRACK_SCALE);
  return {
    ...sums,
    ...{ mean: mean / TRACK_SCALE, low: scaled(low), high: scaled(high), sd: scaled(sd) },
    meanInWins: meanOver(wins, inWins),
    meanOtherwise: meanOver(games - wins, sum - inWins),
  };
}

const courseOf = ({ games, lasted, tracks }: CourseCounts, confidence: number): Course => ({
  games,
  lasted: lasted.map((point) => ({ ...point, winRate: wilson(point.wins, point.games, confidence) })),
  tracks: tracks.map((track) => ({ ...track, points: track.points.map((sums) => trackPoint(sums, confidence)) })),
});

/** A run that began without these counts has them for its later games only, which must not pass for all. */
export function detailsOf(tally: Tally, confidence: number): Details {
  const { distributions, course, metrics, games, unfinished } = tally;
  const isWhole = distributions?.every(({ bins }) => gamesInBins(bins) === games - unfinished);
  return {
    distributions: isWhole
      ? distributions?.map((counts, at) => distributionOf(counts, metrics[at], tally, confidence))
      : undefined,
    course: course?.games === games ? courseOf(course, confidence) : undefined,
  };
}
