import { UNDER_WAY } from '../../engine/ending.js';
import { LENGTH, RESULT } from '../sheet.js';
import type { Counter } from './counter.js';
import { Histogram, intoCounts } from './histogram.js';

export function lengthCounter(): Counter {
  const lengths = new Histogram();
  return {
    count({ first, games, numbers, width }, tally) {
      const into = intoCounts(tally.lengthCounts);
      let [least, most] = [tally.shortest?.length ?? 2 ** 30, tally.longest?.length ?? -1];
      for (let row = 0; row < games; row++) {
        if (numbers[row * width + RESULT] === UNDER_WAY) continue;
        const length = numbers[row * width + LENGTH];
        lengths.add(length, into);
        if (length >= least && length <= most) continue;
        if (length < least) tally.shortest = { game: first + row, length };
        if (length > most) tally.longest = { game: first + row, length };
        [least, most] = [Math.min(least, length), Math.max(most, length)];
      }
    },
    finish: (tally) => lengths.empty(intoCounts(tally.lengthCounts)),
  };
}
