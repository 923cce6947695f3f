import { UNDER_WAY } from '../../engine/ending.js';
import { LENGTH, RESULT, type Sheet } from '../sheet.js';
import type { Counter } from './counter.js';
import { Histogram, intoCounts, SMALL } from './histogram.js';

/**
 * Counts the games from `row` on, four at a time, for as long as they are finished and from `least` to `most` long.
 * Returns the row that it came to.
 */
function countUsual(sheet: Sheet, row: number, least: number, most: number, counts: Int32Array): number {
  const { numbers, width } = sheet;
  const last = (sheet.games - 3) * width;
  let at = row * width;
  while (at < last) {
    const second = (at + width) | 0;
    const third = (second + width) | 0;
    const fourth = (third + width) | 0;
    const a = numbers[(at + LENGTH) | 0];
    const b = numbers[(second + LENGTH) | 0];
    const c = numbers[(third + LENGTH) | 0];
    const d = numbers[(fourth + LENGTH) | 0];
    const results =
      numbers[at + RESULT] | numbers[second + RESULT] | numbers[third + RESULT] | numbers[fourth + RESULT];
    const below = (a - least) | (b - least) | (c - least) | (d - least);
    const above = (most - a) | (most - b) | (most - c) | (most - d);
    if ((results | below | above) < 0) break;
    counts[a]++;
    counts[b]++;
    counts[c]++;
    counts[d]++;
    at = (fourth + width) | 0;
  }
  return (at / width) | 0;
}

export function lengthCounter(): Counter {
  const lengths = new Histogram();
  return {
    count(sheet, tally) {
      const { first, games, numbers, width } = sheet;
      const into = intoCounts(tally.lengthCounts);
      let least = (tally.shortest?.length ?? 2 ** 30 - 1) | 0;
      let most = (tally.longest?.length ?? -1) | 0;
      for (let row = 0; row < games; ) {
        row = countUsual(sheet, row, least, Math.min(most, SMALL - 1), lengths.small);
        for (const end = Math.min(games, row + 4); row < end; row++) {
          if (numbers[row * width + RESULT] === UNDER_WAY) continue;
          const length = numbers[row * width + LENGTH];
          lengths.add(length, into);
          if (length < least) tally.shortest = { game: first + row, length };
          if (length > most) tally.longest = { game: first + row, length };
          least = Math.min(least, length);
          most = Math.max(most, length);
        }
      }
    },
    finish: (tally) => lengths.empty(intoCounts(tally.lengthCounts)),
  };
}
