import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { always, combine, die, weighted } from '../../src/engine/dice/dice.js';
import { pool } from '../../src/engine/dice/pool.js';
import { countsOf, everyRoll, times } from '../support/chance.js';
import { sum } from '../support/simulate.js';

const d6 = die(6);
const ascending = (faces) => faces.toSorted((a, b) => a - b);

/** Holds the exact weights against reading every one of the equally likely `rolls`. */
function expectCounted(dice, rolls, read) {
  const { outcomes, weights, total } = dice.distribution();
  const table = outcomes.map((outcome, at) => [JSON.stringify(outcome), weights[at] * BigInt(rolls.length)]);
  const counted = [...countsOf(rolls.map(read))].map(([outcome, count]) => [outcome, BigInt(count) * total]);
  expect(new Map(table)).toEqual(new Map(counted));
  expect(table).toHaveLength(counted.length);
}

describe('a table equals counting every face', () => {
  test('for pools of any faces, read in every way', () => {
    const anyFaces = fc.array(fc.integer({ min: -3, max: 12 }), { minLength: 1, maxLength: 4 });
    const property = fc.property(anyFaces, fc.nat(5), fc.nat(6), (faces, size, kept) => {
      const [dice, rolls] = [pool(size, die(faces)), everyRoll(size, faces)];
      const high = (face) => face > 4;
      const highest = (roll) => ascending(roll).slice(Math.max(0, size - kept));
      expectCounted(dice.sum(), rolls, sum);
      expectCounted(dice.count(high), rolls, (roll) => roll.filter(high).length);
      expectCounted(dice.sorted(), rolls, ascending);
      expectCounted(dice.keepHighest(kept).sum(), rolls, (roll) => sum(highest(roll)));
      expectCounted(dice.keepHighest(kept).count(high), rolls, (roll) => highest(roll).filter(high).length);
      expectCounted(dice.keepLowest(kept).sorted(), rolls, (roll) => ascending(roll).slice(0, kept));
      expectCounted(dice.keepLowest(kept).sum(), rolls, (roll) => sum(ascending(roll).slice(0, kept)));
      expectCounted(dice.keepHighest(kept).keepLowest(2).sum(), rolls, (roll) => sum(highest(roll).slice(0, 2)));
      expectCounted(
        dice.keepLowest(kept).keepHighest(1).count(high),
        rolls,
        (roll) => ascending(roll).slice(0, kept).slice(-1).filter(high).length,
      );
      expectCounted(dice.keepHighest(kept).keepLowest(1).sorted(), rolls, (roll) => highest(roll).slice(0, 1));
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  const exploded = (on) => (roll) => sum(roll.slice(0, roll.findIndex((face) => !on(face)) + 1 || roll.length));
  test.each([
    ['a reading', d6.map((face) => face % 4), 1, ([face]) => face % 4],
    ['one reroll', d6.reroll((face) => face < 3), 2, ([a, b]) => (a < 3 ? b : a)],
    ['three rerolls', d6.reroll((face) => face < 5, 3), 4, (roll) => roll.find((face) => face >= 5) ?? roll[3]],
    ['an exploding die', d6.explode(3), 4, exploded((face) => face === 6)],
    ['a die that explodes on 5 and 6', d6.explode(2, (face) => face > 4), 3, exploded((face) => face > 4)],
    ['a chain', d6.chain((face) => pool(face % 4, d6).sum()), 4, ([face, ...rest]) => sum(rest.slice(0, face % 4))],
    [
      'a combination',
      combine([d6, always(2), d6], (a, k, b) => ({ gap: k * a - b })),
      2,
      ([a, b]) => ({ gap: 2 * a - b }),
    ],
    [
      'a pool of rerolled dice',
      pool(
        2,
        d6.reroll((face) => face === 1),
      ).sum(),
      4,
      ([a, b, c, d]) => (a === 1 ? b : a) + (c === 1 ? d : c),
    ],
  ])('for %s', (_, dice, size, read) => expectCounted(dice, everyRoll(size), read));

  test('for a loaded die, whose decimal weights count as written', () => {
    const loaded = weighted([
      ['a', 0.1],
      ['b', 0.25],
      ['never', 0],
      ['a', 5e-2],
    ]);
    expectCounted(pool(2, loaded).sorted(), everyRoll(2, [...'aaabbbbb']), (roll) => roll.toSorted());
    expect(
      weighted([
        [1, 1e-7],
        [2, 3n],
      ]).distribution().weights,
    ).toEqual([1n, 30_000_000n]);
  });

  test('for poker dice, whose numbers and words rank in the order given', () => {
    const faces = [9, 10, 'J', 'Q', 'K', 'A'];
    const best = (roll) => [faces.findLast((face) => roll.includes(face))];
    expectCounted(pool(3, die(faces)).keepHighest(1).sorted(), everyRoll(3, faces), best);
  });
});

test('20d6 keep 3 equals counting how many dice show each face', () => {
  const factorial = (count) => (count < 2 ? 1n : BigInt(count) * factorial(count - 1));
  const ways = Array(16).fill(0n);
  const share = (face, left, kept, orders) => {
    if (face === 0) ways[sum(kept) - 3] += orders;
    for (let count = face === 1 ? left : 0; face > 0 && count <= left; count++) {
      share(face - 1, left - count, [...kept, ...Array(count).fill(face)].slice(0, 3), orders / factorial(count));
    }
  };
  share(6, 20, [], factorial(20));
  const outcomes = times(16, (index) => index + 3);
  expect(pool(20, d6).keepHighest(3).sum().distribution()).toEqual({ outcomes, weights: ways, total: 6n ** 20n });
});

test('kept dice with too many hands to list still have a sum and a count', () => {
  const kept = pool(4, die(100)).keepHighest(3);
  const chances = kept.sum().chances();
  // All four dice, less the lowest, which is at least k with a chance of ((101 - k) / 100) ** 4.
  const mean = 4 * 50.5 - sum(times(100, (below) => (1 - below / 100) ** 4));
  expect([chances.length, sum(chances.map(([total, chance]) => total * chance))]).toEqual([
    298,
    expect.closeTo(mean, 9),
  ]);
  expect(kept.count((face) => face > 50).chances()).toEqual([1, 4, 6, 5].map((ways, hits) => [hits, ways / 16]));
});

test('kept tenths add up as they do in a roll', () => {
  const faces = [0.1, 0.2, 0.7];
  expectCounted(pool(5, die(faces)).keepHighest(4).sum(), everyRoll(5, faces), (roll) => sum(ascending(roll).slice(1)));
});

test.each([
  [2, 316, 1, true],
  [2, 317, 1, false],
  [4, 24, 3, true],
  [4, 25, 3, false],
  [3, 58, 2, true],
  [3, 59, 2, false],
  [50, 6, 5, true],
  [50, 6, 6, false],
])('the sum of %id%i keep %i rolls whole just when its hands do', (size, sides, kept, whole) => {
  const dice = pool(size, die(sides)).keepHighest(kept);
  expect([dice.sum().rollsWhole(), dice.sorted().rollsWhole()]).toEqual([whole, whole]);
});

test('weights stay exact where doubles do not', () => {
  const { weights, total } = pool(100, die(2))
    .count((face) => face === 1)
    .distribution();
  expect([weights[0], weights[50], total]).toEqual([1n, 100891344545564193334812497256n, 2n ** 100n]);
  const chances = pool(1000, d6)
    .count((face) => face === 6)
    .chances();
  expect(sum(chances.map(([count, chance]) => count * chance))).toBeCloseTo(1000 / 6, 9);
});

test('numbers are in ascending order, and other outcomes in order of first appearance', () => {
  expect(die([10, -1, 9, 10]).chances()).toEqual([
    [-1, 0.25],
    [9, 0.25],
    [10, 0.5],
  ]);
  expect(die(['miss', 'hit', 'miss']).distribution().outcomes).toEqual(['miss', 'hit']);
});

test.each([
  [() => die(0), 'sides must be a whole number from 1 to 1,000; got 0'],
  [() => die(1001), 'from 1 to 1,000; got 1001'],
  [() => pool(1001, d6), 'from 0 to 1,000; got 1001'],
  [() => pool(2, 6), 'Expected dice'],
  [() => weighted([[1, -1]]), 'A weight must be a number of 0 or more'],
  [() => weighted([[1, 0]]), 'at least one face with a weight above 0'],
  [
    () =>
      pool(2, die(['a']))
        .sum()
        .chances(),
    'Only numbers can be summed',
  ],
  [() => d6.map(() => NaN).chances(), 'must be plain data'],
  [() => combine([die(1000), die(101)], (a, b) => a * 1000 + b).chances(), 'more than 100,000 outcomes'],
])('impossible dice are refused: %s', (build, message) => expect(build).toThrow(message));
