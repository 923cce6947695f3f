import type { MetricColumn } from '../../../engine/metrics.js';
import { type TallyPart, UNSOUND } from './part.js';

/** Tracked values are counted in millionths, since sums of decimals would depend on their order. */
export const TRACK_SCALE = 1e6;

/** The finished games that reached a length, and how many of them the player went on to win. */
export interface Lasted {
  length: number;
  games: number;
  wins: number;
}

/** Of the games that had a value by then. The sums are of millionths, in decimal text. */
export interface TrackSums extends Lasted {
  min: number;
  max: number;
  sum: string;
  sumOfSquares: string;
  sumInWins: string;
}

export interface CourseCounts {
  /** The games that were followed, finished or not. */
  games: number;
  /** For player 1. Like a track's points, in ascending order of length. */
  lasted: Lasted[];
  tracks: (MetricColumn & { points: TrackSums[] })[];
}

function byLength<Point extends Lasted>(
  some: readonly Point[],
  more: readonly Point[],
  add: (a: Point, b: Point) => Point,
): Point[] {
  const points = new Map(some.map((point) => [point.length, point]));
  for (const point of more) {
    const known = points.get(point.length);
    points.set(point.length, known === undefined ? point : add(known, point));
  }
  return [...points.values()].sort((a, b) => a.length - b.length);
}

const addLasted = (a: Lasted, b: Lasted): Lasted => ({
  length: a.length,
  games: a.games + b.games,
  wins: a.wins + b.wins,
});

const addSums = (a: TrackSums, b: TrackSums): TrackSums => ({
  ...addLasted(a, b),
  min: Math.min(a.min, b.min),
  max: Math.max(a.max, b.max),
  sum: String(BigInt(a.sum) + BigInt(b.sum)),
  sumOfSquares: String(BigInt(a.sumOfSquares) + BigInt(b.sumOfSquares)),
  sumInWins: String(BigInt(a.sumInWins) + BigInt(b.sumInWins)),
});

export const addedCourses = (a: CourseCounts | undefined, b: CourseCounts): CourseCounts => ({
  games: (a?.games ?? 0) + b.games,
  lasted: byLength(a?.lasted ?? [], b.lasted, addLasted),
  tracks: b.tracks.map((track, at) => ({
    ...track,
    points: byLength(a?.tracks[at]?.points ?? [], track.points, addSums),
  })),
});

const bareCourse = ({ games, lasted, tracks }: CourseCounts): CourseCounts => ({
  games,
  lasted: lasted.map(({ length, games, wins }) => ({ length, games, wins })),
  tracks: tracks.map(({ name, player, points }) => ({
    name,
    player,
    points: points.map(({ length, games, wins, min, max, sum, sumOfSquares, sumInWins }) => ({
      ...{ length, games, wins, min, max, sum, sumOfSquares, sumInWins },
    })),
  })),
});

export const course: TallyPart<{ course?: CourseCounts }> = {
  empty: () => ({ course: undefined }),
  add(total, more) {
    if (more.course !== undefined) total.course = addedCourses(total.course, more.course);
  },
  schema(z, count) {
    const whole = z.string().regex(/^-?\d+$/);
    const lasted = z.object({ length: count, games: count.min(1), wins: count });
    const sums = lasted.extend({ min: z.number(), max: z.number(), sum: whole, sumOfSquares: whole, sumInWins: whole });
    const track = z.object({ name: z.string(), player: count.nullable(), points: z.array(sums) });
    return { course: z.object({ games: count, lasted: z.array(lasted), tracks: z.array(track) }).optional() };
  },
  flaw({ course, games, unfinished }) {
    if (course === undefined) return false;
    const points = [...course.lasted, ...course.tracks.flatMap((track) => track.points)];
    const sound = points.every((point) => point.wins <= point.games && point.games <= games - unfinished);
    return !(sound && course.games === games) && UNSOUND;
  },
  bare: ({ course }) => (course === undefined ? {} : { course: bareCourse(course) }),
};
