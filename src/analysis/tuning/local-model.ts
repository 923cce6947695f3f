import type { Point, Space } from './space.js';
import type { Trial } from './trials.js';

/** Keeps a slope near 0 until the neighbours have something to say about it. */
const RIDGE = 1e-3;
/** Past this many games, a plane is further off than the figures are. */
const MOST_WEIGHT = 3000;

/** How far apart two points are, with each range as 1. */
function distance({ axes }: Space, a: Point, b: Point): number {
  const gaps = axes.map((axis, at) =>
    axis.ordered ? axis.placeOf(a[at]) - axis.placeOf(b[at]) : Number(a[at] !== b[at]) / 4,
  );
  return Math.sqrt(gaps.reduce((sum, gap) => sum + gap * gap, 0));
}

/** Solves in place a system whose matrix is positive definite, with its right-hand sides as further columns. */
function eliminate(rows: number[][]): void {
  for (const [pivot, leading] of rows.entries()) {
    const scale = leading[pivot];
    for (let column = 0; column < leading.length; column++) leading[column] /= scale;
    for (const row of rows) {
      const factor = row === leading ? 0 : row[pivot];
      for (let column = 0; factor !== 0 && column < row.length; column++) row[column] -= factor * leading[column];
    }
  }
}

/** Guesses each measure near a trial, by a plane through the trials around it. It only says what to try next. */
export function localModel(space: Space, centre: Trial, trials: readonly Trial[]): (point: Point) => number[] {
  const near = trials
    .map((trial) => ({ trial, away: distance(space, trial.point, centre.point) }))
    .sort((a, b) => a.away - b.away)
    .slice(0, centre.games === 0 ? 3 * space.axes.length + 4 : 8 * space.axes.length + 24);
  const reach = near[near.length - 1].away || 1;
  const terms = space.axes.flatMap((axis, at): ((point: Point) => number)[] => {
    const own = centre.point[at];
    if (axis.ordered) return [(point) => (axis.placeOf(point[at]) - axis.placeOf(own)) / reach];
    const others = new Set(near.map(({ trial }) => trial.point[at]).filter((index) => index !== own));
    return [...others].map((index) => (point) => Number(point[at] === index));
  });
  const termsAt = (point: Point) => [1, ...terms.map((term) => term(point))];
  const size = terms.length + 1;
  const rows = Array.from({ length: size }, (_, row) =>
    Array.from({ length: size + centre.figures.length }, (_, column): number => (row === column ? RIDGE : 0)),
  );
  for (const { trial, away } of near) {
    const weight = (Math.min(trial.games || MOST_WEIGHT, MOST_WEIGHT) / MOST_WEIGHT) * (1.1 - away / reach) ** 2;
    const given = termsAt(trial.point);
    const known = [...given, ...trial.figures.map(({ value }, at) => value - centre.figures[at].value)];
    for (const [at, row] of rows.entries())
      for (const [column, value] of known.entries()) row[column] += 30 * weight * given[at] * value;
  }
  eliminate(rows);
  return (point) => {
    const given = termsAt(point);
    // An exact centre is known for certain, so the plane goes through it.
    if (centre.games === 0) given[0] = 0;
    return centre.figures.map(({ value }, at) =>
      rows.reduce((sum, row, term) => sum + row[size + at] * given[term], value),
    );
  };
}
