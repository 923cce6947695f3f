import { UNDER_WAY } from '../../engine/ending.js';
import { RESULT, type Sheet } from '../sheet.js';
import type { Counter } from './counter.js';
import { Histogram } from './histogram.js';

/** Sums each game's metrics and their squares, by player. */
export function metricCounter({ columns, rotations }: Sheet): Counter {
  const totals = columns.map(() => {
    const total = { sum: 0n, squares: 0n, histogram: new Histogram() };
    const into = (value: number, times: number): void => {
      const sum = BigInt(value) * BigInt(times);
      total.sum += sum;
      total.squares += sum * BigInt(value);
    };
    return Object.assign(total, { into });
  });
  return {
    count(sheet) {
      const { games, numbers, width } = sheet;
      for (const [column, { histogram, into }] of totals.entries()) {
        for (let rotation = 0; rotation < rotations; rotation++) {
          const place = sheet.placeOf(column, rotation);
          for (let row = sheet.firstRowWith(rotation); row < games; row += rotations)
            if (numbers[row * width + RESULT] !== UNDER_WAY) histogram.add(numbers[row * width + place], into);
        }
      }
    },
    finish(tally) {
      tally.metrics = totals.map((total, column) => {
        total.histogram.empty(total.into);
        const sums = { ...columns[column], sum: String(total.sum), sumOfSquares: String(total.squares) };
        total.sum = total.squares = 0n;
        return sums;
      });
    },
  };
}
