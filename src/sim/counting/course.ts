import { DRAWN, UNDER_WAY } from '../../engine/ending.js';
import { type Courses, lengthAt, pointsIn } from '../courses.js';
import { LENGTH, RESULT, type Sheet } from '../sheet.js';
import { addedCourses, type CourseCounts } from '../tally/parts/course.js';
import { zeros } from '../tally/parts/part.js';
import type { Tally } from '../tally/tally.js';
import type { Counter } from './counter.js';
import { MOST_VALUES, TrackTotals } from './track-totals.js';

const MOST_POINTS = pointsIn(2 ** 31 - 1);

/** Sums the tracked values of the games that finished, by who won. */
export class CourseCounter implements Counter {
  private readonly totals: TrackTotals[];
  private games = 0;
  /** By point: player 1's games that ended there or before the next, and the wins among them. */
  private readonly ended = { games: zeros(MOST_POINTS), wins: zeros(MOST_POINTS) };
  private kept: CourseCounts | undefined;

  constructor(private readonly courses: Courses) {
    this.totals = courses.columns.map(() => new TrackTotals());
  }

  count(sheet: Sheet): void {
    if (this.games + sheet.games > MOST_VALUES) this.empty();
    this.games += sheet.games;
    for (let row = 0; row < sheet.games; row++) this.credit(sheet, row);
  }

  finish(tally: Tally): void {
    this.empty();
    tally.course = this.kept;
    this.kept = undefined;
  }

  private credit(sheet: Sheet, row: number): void {
    const { courses, ended } = this;
    const { columns, values } = courses;
    const result = sheet.numbers[row * sheet.width + RESULT];
    if (result === UNDER_WAY) return;
    const points = pointsIn(sheet.numbers[row * sheet.width + LENGTH]);
    const rotation = sheet.rotations > 1 ? sheet.rotationAt(row) : 0;
    const winners = (result & DRAWN) === 0 ? result : 0;
    ended.games[points - 1]++;
    ended.wins[points - 1] += (winners >> sheet.seatOf(0, rotation)) & 1;
    for (let column = 0; column < columns.length; column++) {
      const { player } = columns[column];
      const seat = sheet.seatOf((player ?? 1) - 1, rotation);
      const won = ((winners >> seat) & 1) === 1;
      const totals = this.totals[column];
      const first = courses.placeOf(row, 0) + (player === null ? column : column - (player - 1) + seat);
      for (let point = 0; point < points; point++) {
        const value = values[first + point * columns.length];
        if (!Number.isNaN(value)) totals.add(point, value, won);
      }
    }
  }

  private empty(): void {
    const { ended } = this;
    const lasted: CourseCounts['lasted'] = [];
    for (let point = MOST_POINTS - 1, games = 0, wins = 0; point >= 0; point--) {
      games += ended.games[point];
      wins += ended.wins[point];
      if (games > 0) lasted.push({ length: lengthAt(point), games, wins });
    }
    const tracks = this.courses.columns.map(({ name, player }, at) => ({
      name,
      player,
      points: this.totals[at].take(lengthAt),
    }));
    this.kept = addedCourses(this.kept, { games: this.games, lasted, tracks });
    ended.games.fill(0);
    ended.wins.fill(0);
    this.games = 0;
  }
}
