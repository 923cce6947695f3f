import { playerIn } from '../../engine/ask.js';
import { COUNTERS_PER_METRIC, type MetricLayout, WHOLE_GAME } from '../../engine/metrics.js';
import type { MetricSums } from './parts/metrics.js';

/** Values below this are counted in a histogram, one increment each, and summed at the end. */
const SMALL = 64;

export interface MetricColumn {
  name: string;
  player: number | null;
}

export function metricColumns(metrics: readonly MetricLayout[], players: number): MetricColumn[] {
  return metrics.flatMap(({ name, perPlayer }): MetricColumn[] =>
    perPlayer
      ? Array.from({ length: players }, (_, player) => ({ name, player: player + 1 }))
      : [{ name, player: null }],
  );
}

/** Sums each game's metrics and their squares, by player. */
export class MetricTotals {
  private readonly columns: MetricColumn[];
  private readonly width: number;
  /** By seat rotation, then column: the counter that holds the value. */
  private readonly sources: Int32Array;
  private readonly histograms: Int32Array;
  private readonly sums: bigint[];
  private readonly squares: bigint[];

  constructor(
    metrics: readonly MetricLayout[],
    private readonly players: number,
    private readonly counters: Int32Array,
  ) {
    this.columns = metricColumns(metrics, players);
    this.width = this.columns.length;
    const seats = Array.from({ length: players }, (_, seat) => seat);
    const sources = seats.flatMap((rotation) =>
      this.columns.map(({ name, player }) => {
        const first = metrics.findIndex((metric) => metric.name === name) * COUNTERS_PER_METRIC;
        if (player === null) return first + WHOLE_GAME;
        return first + seats.findIndex((seat) => playerIn(seat, rotation, players) === player - 1);
      }),
    );
    // With a buffer of its own an array has a fixed address, which V8 compiles in.
    this.sources = new Int32Array(Int32Array.from(sources).buffer);
    this.histograms = new Int32Array(this.width * SMALL);
    this.sums = this.columns.map(() => 0n);
    this.squares = this.columns.map(() => 0n);
  }

  /** This game's values, as CSV fields for `players` players, who may be more than this game has. */
  peek(rotation: number, players: number): string {
    let fields = '';
    for (let column = 0; column < this.width; column++) {
      fields += `${this.counters[this.sources[rotation * this.width + column]]},`;
      if (this.columns[column].player === this.players) fields += ','.repeat(players - this.players);
    }
    return fields;
  }

  /** Adds this game's values and clears the counters. */
  collect(rotation: number): void {
    const { counters, histograms, sources, width } = this;
    for (let column = 0; column < width; column++) {
      const source = sources[(rotation * width + column) | 0];
      const value = counters[source];
      counters[source] = 0;
      if (value >>> 0 < SMALL) histograms[(column * SMALL) | value]++;
      else this.add(column, value, 1);
    }
  }

  discard(): void {
    for (let column = 0; column < this.width; column++) this.counters[this.sources[column]] = 0;
  }

  /** The totals since the last call. */
  take(): MetricSums[] {
    this.histograms.forEach((games, slot) => {
      if (games > 0) this.add(Math.floor(slot / SMALL), slot % SMALL, games);
    });
    const totals = this.columns.map(({ name, player }, column) => {
      return { name, player, sum: String(this.sums[column]), sumOfSquares: String(this.squares[column]) };
    });
    this.histograms.fill(0);
    this.sums.fill(0n);
    this.squares.fill(0n);
    return totals;
  }

  private add(column: number, value: number, games: number): void {
    const sum = BigInt(value) * BigInt(games);
    this.sums[column] += sum;
    this.squares[column] += sum * BigInt(value);
  }
}
