import { MOST_GAMES } from '../compile/emit/memory.js';
import { type MetricColumn, metricColumns } from '../engine/metrics.js';
import type { RuleSet } from '../engine/ruleset.js';
import type { Seatings } from '../engine/seatings.js';

/** Where a row holds the game's result (see `endingOf`), its length, and the first of its metrics. */
export const [RESULT, LENGTH, METRICS] = [0, 1, 2];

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

  constructor(
    { play, metrics }: RuleSet,
    readonly seatings: Seatings,
  ) {
    this.players = play.players;
    this.rotations = seatings.count;
    this.columns = metricColumns(metrics, play.players);
    this.width = METRICS + this.columns.length;
    this.numbers = new Int32Array(MOST_GAMES * this.width);
    this.scores = new Float64Array(MOST_GAMES * this.players);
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
