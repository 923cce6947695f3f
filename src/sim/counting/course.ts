import { DRAWN, UNDER_WAY } from '../../engine/ending.js';
import type { AnyPlay } from '../../engine/game.js';
import type { Match } from '../../engine/match.js';
import { type MetricColumn, metricColumns } from '../../engine/metrics.js';
import { tracksOf } from '../../engine/tracks.js';
import { addedCourses, type CourseCounts } from '../tally/parts/course.js';
import { zeros } from '../tally/parts/part.js';
import type { Tally } from '../tally/tally.js';
import type { Counter } from './counter.js';
import { MOST_VALUES, TrackTotals } from './track-totals.js';

/** The lengths at which games are looked at: each up to 64, then 32 in every doubling, so that a long game costs little. */
const LENGTHS = [0];
for (let length = 1; length < 2 ** 40; length += 2 ** Math.max(0, length.toString(2).length - 6)) LENGTHS.push(length);

/**
 * Follows the tracked values of a match's games. A game's value at a length is the last that was tracked before the
 * game grew longer. It counts only once the game has finished, and it is known who won.
 */
export class CourseCounter implements Counter {
  /** To be played in place of the match's own. */
  readonly step: AnyPlay['step'];
  private readonly columns: MetricColumn[];
  private readonly totals: TrackTotals[];
  /** By column, where a player stands for a seat. NaN until the game tracks a value. */
  private readonly latest: Float64Array;
  /** What `latest` was as this step began. */
  private readonly opening: Float64Array;
  /** What `latest` was at each point that this game has passed. */
  private readonly passed: Float64Array;
  private points = 0;
  private steps = 0;
  private games = 0;
  /** By point: player 1's games that ended there or before the next, and the wins among them. */
  private readonly ended = { games: zeros(LENGTHS.length), wins: zeros(LENGTHS.length) };
  private kept: CourseCounts | undefined;
  private lengthBefore = 0;

  constructor(
    private readonly match: Match,
    maxSteps: number,
  ) {
    this.columns = metricColumns(tracksOf(match.ruleSet.game), match.players);
    this.totals = this.columns.map(() => new TrackTotals());
    this.latest = new Float64Array(this.columns.length).fill(Number.NaN);
    this.opening = this.latest.slice();
    this.passed = new Float64Array(this.columns.length * LENGTHS.length);
    match.onTrack = (column, value) => this.track(column, value);
    const { step } = match;
    this.step = (state, table, notes) => {
      step(state, table, notes);
      this.steps++;
      this.closeStep(match.countsLength ? match.ticks : this.steps);
      if (match.result !== UNDER_WAY || this.steps >= maxSteps) this.closeGame();
    };
  }

  count(): void {
    // The games are counted as they are played, since a sheet has no room for their course.
  }

  finish(tally: Tally): void {
    this.empty();
    tally.course = this.kept;
    this.kept = undefined;
  }

  private track(column: number, value: number): void {
    this.passTo(this.match.ticks);
    this.latest[column] = value;
  }

  /** Keeps the values at every point below this length. What a step tracks before its first tick goes with that tick. */
  private passTo(length: number): void {
    const { passed } = this;
    for (; LENGTHS[this.points] < length; this.points++) {
      const values = LENGTHS[this.points] <= this.lengthBefore ? this.opening : this.latest;
      for (let column = 0; column < values.length; column++)
        passed[this.points * values.length + column] = values[column];
    }
  }

  private closeStep(length: number): void {
    const { latest, opening } = this;
    this.passTo(length);
    for (let column = 0; column < latest.length; column++) opening[column] = latest[column];
    this.lengthBefore = length;
  }

  private closeGame(): void {
    if (this.match.result !== UNDER_WAY) {
      this.passTo(this.lengthBefore + 1);
      this.credit();
    }
    this.latest.fill(Number.NaN);
    this.opening.fill(Number.NaN);
    this.points = this.steps = this.lengthBefore = 0;
    if (++this.games === MOST_VALUES) this.empty();
  }

  private credit(): void {
    const { columns, passed, points, ended } = this;
    const { result, rotation, seatings } = this.match;
    const winners = (result & DRAWN) === 0 ? result : 0;
    ended.games[points - 1]++;
    ended.wins[points - 1] += (winners >> seatings.seatOf(0, rotation)) & 1;
    for (let column = 0; column < columns.length; column++) {
      const { player } = columns[column];
      const seat = seatings.seatOf((player ?? 1) - 1, rotation);
      const place = player === null ? column : column - (player - 1) + seat;
      for (let point = 0; point < points; point++) {
        const value = passed[point * columns.length + place];
        if (!Number.isNaN(value)) this.totals[column].add(point, value, ((winners >> seat) & 1) === 1);
      }
    }
  }

  private empty(): void {
    const { ended } = this;
    const lasted: CourseCounts['lasted'] = [];
    for (let point = LENGTHS.length - 1, games = 0, wins = 0; point >= 0; point--) {
      games += ended.games[point];
      wins += ended.wins[point];
      if (games > 0) lasted.push({ length: LENGTHS[point], games, wins });
    }
    const tracks = this.columns.map((column, at) => ({
      ...column,
      points: this.totals[at].take((point) => LENGTHS[point]),
    }));
    this.kept = addedCourses(this.kept, { games: this.games, lasted, tracks });
    ended.games.fill(0);
    ended.wins.fill(0);
    this.games = 0;
  }
}

/** None for a game that tracks nothing, whose steps so cost no more. */
export const courseCounter = (match: Match, maxSteps: number): CourseCounter | undefined =>
  tracksOf(match.ruleSet.game).length > 0 ? new CourseCounter(match, maxSteps) : undefined;
