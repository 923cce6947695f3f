import { MOST_GAMES } from '../compile/emit/memory.js';
import { UNDER_WAY } from '../engine/ending.js';
import { type MetricColumn, metricColumns } from '../engine/metrics.js';
import type { RuleSet } from '../engine/ruleset.js';
import type { Seatings } from '../engine/seatings.js';
import { tracksOf } from '../engine/tracks.js';
import { Courses } from './courses.js';

/** Where a row holds the game's result (see `endingOf`), its length, and the first of its metrics. */
export const [RESULT, LENGTH, METRICS] = [0, 1, 2];

const isSame = (a: number, b: number): boolean => a === b || (Number.isNaN(a) && Number.isNaN(b));

/** Some games in a row, as plain numbers by seat. A cell player writes them down, and the counters read them. */
export class Sheet {
  /** The number of the game in row 0, and how many rows are filled. */
  first = 1;
  games = 0;
  readonly players: number;
  /** Players move through this many seatings, game by game. */
  readonly rotations: number;
  /** Here a column's `player` is a seat, from 1. */
  readonly columns: readonly MetricColumn[];
  readonly width: number;
  /** `width` to a row. */
  readonly numbers: Int32Array;
  /** `players` to a row. The first is NaN in a game that ended without scores. */
  readonly scores: Float64Array;
  /** False spares a counter the search for a game with scores. */
  mayHaveScores = true;
  readonly courses: Courses | undefined;
  /** How many games it has room for. */
  readonly rows: number;

  constructor(
    { game, play, metrics }: RuleSet,
    readonly seatings: Seatings,
    followsTracks: boolean,
  ) {
    const tracks = followsTracks ? metricColumns(tracksOf(game), play.players) : [];
    this.courses = tracks.length > 0 ? new Courses(tracks) : undefined;
    this.rows = this.courses?.rows ?? MOST_GAMES;
    this.players = play.players;
    this.rotations = seatings.count;
    this.columns = metricColumns(metrics, play.players);
    this.width = METRICS + this.columns.length;
    this.numbers = new Int32Array(MOST_GAMES * this.width);
    this.scores = new Float64Array(MOST_GAMES * this.players);
  }

  /** Takes over the first game of a sheet like this one. */
  copyFirst({ numbers, scores, courses }: Sheet, row: number): void {
    const { width, players } = this;
    for (let at = 0; at < width; at++) this.numbers[row * width + at] = numbers[at];
    for (let seat = 0; seat < players; seat++) this.scores[row * players + seat] = scores[seat];
    if (courses !== undefined) this.courses?.of(row, numbers[LENGTH]).set(courses.of(0, numbers[LENGTH]));
  }

  /** Whether a sheet like this one has the same in this row. */
  agreesWith(other: Sheet, row: number): boolean {
    const { numbers, scores, courses, width, players } = this;
    for (let at = row * width; at < (row + 1) * width; at++) if (numbers[at] !== other.numbers[at]) return false;
    for (let at = row * players; at < (row + 1) * players; at++) {
      if (!isSame(scores[at], other.scores[at])) return false;
      if (Number.isNaN(scores[at])) break;
    }
    if (!courses || !other.courses || numbers[row * width + RESULT] === UNDER_WAY) return true;
    const [own, others] = [courses, other.courses].map((each) => each.of(row, numbers[row * width + LENGTH]));
    return own.every((value, at) => isSame(value, others[at]));
  }

  rotationAt(row: number): number {
    return this.seatings.rotationOf(this.first + row) | 0;
  }

  /** The first row with this rotation. The others follow every `rotations` rows. */
  firstRowWith(rotation: number): number {
    return (rotation + this.rotations - this.rotationAt(0)) % this.rotations;
  }

  /** The seat of a player, both from 0. */
  seatOf(player: number, rotation: number): number {
    return this.seatings.seatOf(player, rotation);
  }

  /** Where a row has the metric that column `column` has when nobody has moved. */
  placeOf(column: number, rotation: number): number {
    const { player } = this.columns[column];
    return METRICS + (player === null ? column : column - (player - 1) + this.seatOf(player - 1, rotation));
  }
}
