import type { Rate } from './intervals.js';

type Counted = readonly (readonly [value: number, count: number])[];

/**
 * The chance that a value of the first sample lies above one of the second, with a tie as half (Mann and Whitney).
 * Its variance is at most that of a rate over the smaller sample (Birnbaum and Klose). Both are in rising order.
 */
export function chanceAbove(first: Counted, second: Counted): Rate {
  const [one, other] = [first, second].map((sample) => sample.reduce((sum, [, count]) => sum + count, 0));
  if (one === 0 || other === 0) return { value: 0.5, trials: 1 };
  let [pairs, below, at] = [0, 0, 0];
  for (const [value, count] of first) {
    for (; at < second.length && second[at][0] < value; at++) below += second[at][1];
    pairs += count * (below + (second[at]?.[0] === value ? second[at][1] / 2 : 0));
  }
  return { value: pairs / (one * other), trials: Math.min(one, other) };
}
