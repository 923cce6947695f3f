import { describe, expect, test } from 'vitest';
import { shareSample } from '../../src/analysis/compare/share-sample.js';
import { emptyTally } from '../../src/sim/tally/tally.js';
import { differenceOf } from '../../src/stats/difference.js';
import { holm } from '../../src/stats/holm.js';
import { meanOfSums, spreadOf, wilson } from '../../src/stats/intervals.js';
import { normalP, signP, tFor, tP, zFor } from '../../src/stats/tails.js';
import { times } from '../support/chance.js';
import { sum } from '../support/simulate.js';

const near = (value, digits) => expect.closeTo(value, digits);

test('quantiles and tails agree with the tables', () => {
  expect([0.95, 0.99, 0.999999].map(zFor)).toEqual([
    near(1.959963984540054, 13),
    near(2.575829303548901, 13),
    near(4.891638475699, 9),
  ]);
  expect([1, 10, 63, 1000, 1e12].map((degrees) => tFor(0.95, degrees))).toEqual(
    [12.706204736, 2.228138852, 1.998340543, 1.962339081, 1.959963985].map((t) => near(t, 8)),
  );
  expect([normalP(0), normalP(-3), normalP(99)]).toEqual([1, near(0.002699796063, 11), 0]);
  expect([tP(0, 63), tP(1.998340543, 63), tP(1e9, 63)]).toEqual([1, near(0.05, 8), 0]);
});

test.each([
  [81, 263, 0.2553, 0.3662],
  [15, 148, 0.0624, 0.1605],
  [0, 20, 0, 0.1611],
  [1, 29, 0.0061, 0.1718],
  [20, 20, 0.8389, 1],
])("Wilson's interval for %i of %i is %f to %f", (wins, games, low, high) => {
  expect(wilson(wins, games, 0.95)).toEqual({ value: wins / games, low: near(low, 4), high: near(high, 4) });
});

test('a spread comes straight from the counts', () => {
  // The values are 2, 4, 4, 4, 5, 5, 7 and 9, and t for seven degrees is 2.364624.
  const [sd, reach] = [Math.sqrt(32 / 7), 2.364624 * Math.sqrt(4 / 7)];
  const mean = { mean: 5, sd: near(sd, 12), low: near(5 - reach, 5), high: near(5 + reach, 5) };
  expect(spreadOf({ 2: 1, 4: 3, 5: 2, 7: 1, 9: 1 }, 0.95)).toEqual({ ...mean, median: 4, p99: 9, min: 2, max: 9 });
  expect(meanOfSums(40n, 232n, 8, 0.95)).toEqual(mean);
  expect([spreadOf({ 1: 99, 50: 1 }, 0.95).p99, spreadOf({ 1: 98, 50: 2 }, 0.95).p99]).toEqual([1, 50]);
  expect(spreadOf({ 10: 1, '-2': 1, 0.5: 1 }, 0.95)).toMatchObject({ min: -2, median: 0.5, max: 10 });
});

test('one game has no interval, and none has no mean', () => {
  expect(spreadOf({ 3: 1 }, 0.95)).toMatchObject({ mean: 3, low: null, high: null, sd: null });
  expect(spreadOf({}, 0.95)).toBeNull();
});

test('a small spread about a large mean loses no digits', () => {
  const big = 2_000_000_000n;
  expect(meanOfSums(3n * big, (big - 1n) ** 2n + big ** 2n + (big + 1n) ** 2n, 3, 0.95).sd).toBe(1);
});

test("Holm's correction steps down, never falls and stops at 1", () => {
  expect(holm([0.01, 0.04, 0.03, 0.005])).toEqual([0.03, 0.06, 0.06, 0.02]);
  expect(holm([0.6, 0.9])).toEqual([1, 1]);
  expect(holm([0.002, 0.001], 10)).toEqual([near(0.018, 12), near(0.01, 12)]);
});

test('the sign test is exact, and nears the normal tail over a million million games', () => {
  for (let tosses = 0; tosses <= 60; tosses++) {
    for (let few = 0, ways = 1, tail = 0; few <= tosses / 2; ways *= (tosses - few) / ++few) {
      tail += ways / 2 ** tosses;
      expect(signP(few, tosses - few) / Math.min(1, 2 * tail)).toBeCloseTo(1, 11);
    }
  }
  expect(signP(5e11 + 1e6, 5e11 - 1e6)).toBeCloseTo(normalP(2 - 1e-6), 8);
  expect([signP(1e12, 0), signP(1300, 0), signP(5e11, 5e11)]).toEqual([0, 0, 1]);
});

describe('a difference', () => {
  const sample = (games, buckets) =>
    shareSample({ ...emptyTally(1), games, wins: [sum(buckets)], buckets: { 1: buckets } }, 1);

  test('gets a t interval over the 64 buckets', () => {
    const baseline = times(64, (bucket) => 20 + bucket);
    const cell = baseline.map((wins, bucket) => wins + (bucket % 2 ? 3 : -1));
    // The gaps are 0.01 ± 0.02, whatever the buckets have in common.
    const variance = 0.02 ** 2 / 63;
    const found = differenceOf(sample(6400, cell), sample(6400, baseline), 0.95);
    expect(found.method).toBe('paired');
    const { value, low, high } = found.difference;
    const errors = (shift, room) => shift / Math.sqrt(variance + (shift * (room - shift)) / 6400);
    expect(value).toBeCloseTo(0.01, 12);
    expect([errors(0.01 - low, 1.01), errors(high - 0.01, 0.99)]).toEqual([near(1.998340543, 7), near(1.998340543, 7)]);
    expect(found.p).toBeCloseTo(tP(errors(0.01, 1.01), 63), 12);
  });

  test('is unpaired with too few games, and has a p-value that agrees with its interval', () => {
    const cells = [8, 1].map((wins) =>
      sample(
        9,
        times(64, (game) => Number(game < wins)),
      ),
    );
    const { method, p } = differenceOf(...cells, 0.95);
    expect(method).toBe('unpaired');
    expect(differenceOf(...cells, 1 - p).difference.low).toBeCloseTo(0, 8);
  });
});
