import { MOST_GAMES } from '../compile/emit/memory.js';
import type { MetricColumn } from '../engine/metrics.js';

/** Of all rows together, so that a game with very many tracks gets a shorter sheet. */
const MOST_VALUES_A_POINT = 4096;

/** The lengths at which games are looked at: each up to 64, then 32 in every doubling, so that a long game costs little. */
export const lengthAt = (point: number): number => (point < 64 ? point : (32 + (point & 31)) * 2 ** ((point >> 5) - 1));

/** How many points a game of this length has reached. */
export function pointsIn(length: number): number {
  const shift = Math.max(0, 26 - Math.clz32(length));
  return (length >> shift) + 32 * shift + 1;
}

/**
 * The tracked values of the games on a sheet. A game's value at a point is the last that was tracked before the game
 * grew longer than that, and NaN if there was none.
 */
export class Courses {
  readonly rows: number;
  /** By row, point and column. */
  values: Float64Array;
  private room = 16;

  /** Here a column's `player` is a seat, from 1. */
  constructor(readonly columns: readonly MetricColumn[]) {
    this.rows = Math.max(1, Math.min(MOST_GAMES, Math.floor(MOST_VALUES_A_POINT / columns.length)));
    this.values = new Float64Array(this.rows * this.room * columns.length);
  }

  /** Where the values of a point begin. This may replace `values`. */
  placeOf(row: number, point: number): number {
    if (point >= this.room) this.grow(2 * point);
    return (row * this.room + point) * this.columns.length;
  }

  /** Where the values go that a game has at this length. */
  placeAt(row: number, length: number): number {
    return this.placeOf(row, length === 0 ? 0 : pointsIn(length - 1));
  }

  /** The values of a game that ended at this length. */
  of(row: number, length: number): Float64Array {
    const end = this.placeOf(row, pointsIn(length));
    return this.values.subarray(this.placeOf(row, 0), end);
  }

  private grow(room: number): void {
    const [before, after] = [this.room, room].map((points) => points * this.columns.length);
    const values = new Float64Array(this.rows * after);
    for (let row = 0; row < this.rows; row++)
      values.set(this.values.subarray(row * before, (row + 1) * before), row * after);
    [this.values, this.room] = [values, room];
  }
}

/** Writes down the course of one game after another, as the plain player plays them. */
export class CourseWriter {
  private readonly latest: Float64Array;
  /** What `latest` was as this step began. */
  private readonly opening: Float64Array;
  private row = 0;
  private points = 0;
  private lengthBefore = 0;

  constructor(private readonly courses: Courses) {
    this.latest = new Float64Array(courses.columns.length);
    this.opening = this.latest.slice();
  }

  begin(row: number): void {
    for (let column = 0; column < this.latest.length; column++) this.latest[column] = this.opening[column] = Number.NaN;
    this.row = row;
    this.points = this.lengthBefore = 0;
  }

  track(ticks: number, column: number, value: number): void {
    this.passTo(ticks);
    this.latest[column] = value;
  }

  closeStep(length: number, ended: boolean): void {
    const { latest, opening } = this;
    this.passTo(length);
    for (let column = 0; column < latest.length; column++) opening[column] = latest[column];
    this.lengthBefore = length;
    if (ended) this.passTo(length + 1);
  }

  /** Keeps the values at every point below this length. What a step tracks before its first tick goes with that tick. */
  private passTo(length: number): void {
    const { courses } = this;
    for (; lengthAt(this.points) < length; this.points++) {
      const values = lengthAt(this.points) <= this.lengthBefore ? this.opening : this.latest;
      const place = courses.placeOf(this.row, this.points);
      for (let column = 0; column < values.length; column++) courses.values[place + column] = values[column];
    }
  }
}
