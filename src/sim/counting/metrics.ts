import type { MetricColumn } from '../../engine/metrics.js';
import type { Sheet } from '../sheet.js';
import { addedCounts, type Bin, binned, type MetricCounts } from '../tally/parts/distributions.js';
import type { Counter } from './counter.js';
import { SplitHistogram } from './split-histogram.js';

function sumsOf(bins: readonly Bin[], gamesIn: (bin: Bin) => number): [sum: bigint, squares: bigint] {
  let [sum, squares] = [0n, 0n];
  for (const bin of bins) {
    const value = BigInt(bin[0]);
    const part = value * BigInt(gamesIn(bin));
    sum += part;
    squares += part * value;
  }
  return [sum, squares];
}

function countsOf(column: MetricColumn, bins: readonly Bin[]): MetricCounts {
  const [min, max] = [bins[0], bins[bins.length - 1]].map(([value, won, notWon]) => ({ value, games: won + notWon }));
  const [sumInWins, sumOfSquaresInWins] = sumsOf(bins, ([, won]) => won).map(String);
  return { name: column.name, player: column.player, ...binned(bins, 1), min, max, sumInWins, sumOfSquaresInWins };
}

/** Sums each game's metrics and their squares, by player. Unless it is `brief`, it keeps their distributions too. */
export function metricCounter({ columns, rotations }: Sheet, brief = false): Counter {
  const histograms = columns.map(() => new SplitHistogram());
  const afresh = () =>
    columns.map((): { sum: bigint; squares: bigint; counts?: MetricCounts } => ({ sum: 0n, squares: 0n }));
  let totals = afresh();
  const empty = (column: number): void => {
    const [bins, total] = [histograms[column].take(), totals[column]];
    const [sum, squares] = sumsOf(bins, ([, won, notWon]) => won + notWon);
    total.sum += sum;
    total.squares += squares;
    if (!brief && bins.length > 0) total.counts = addedCounts(total.counts, countsOf(columns[column], bins));
  };
  return {
    count(sheet) {
      for (let column = 0; column < columns.length; column++) {
        const player = (columns[column].player ?? 1) - 1;
        for (let rotation = 0; rotation < rotations; rotation++)
          histograms[column].count(sheet, rotation, sheet.placeOf(column, rotation), sheet.seatOf(player, rotation));
        if (histograms[column].isFull) empty(column);
      }
    },
    finish(tally) {
      for (const column of columns.keys()) empty(column);
      tally.metrics = totals.map(({ sum, squares }, column) => ({
        name: columns[column].name,
        player: columns[column].player,
        sum: String(sum),
        sumOfSquares: String(squares),
      }));
      if (totals[0]?.counts !== undefined) tally.distributions = totals.flatMap(({ counts }) => counts ?? []);
      totals = afresh();
    },
  };
}
