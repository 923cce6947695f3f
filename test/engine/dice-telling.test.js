import fc from 'fast-check';
import { expect, test } from 'vitest';
import { combine, die } from '../../src/engine/dice/dice.js';
import { dice } from '../../src/engine/dice/notation/written-dice.js';
import { pool } from '../../src/engine/dice/pool.js';
import { describeFaces, rollToTell } from '../../src/engine/dice/telling.js';
import { notationOf } from '../../src/engine/dice/written.js';
import { nextWord, rollFrom } from '../../src/engine/random/stream.js';
import { enterGame, times } from '../support/chance.js';
import { sum } from '../support/simulate.js';

const STREAM = 2;
const [d4, d6, d8] = [4, 6, 8].map((sides) => die(sides));
const told = (...all) => describeFaces(all.flatMap((each) => rollToTell(each, STREAM).groups));

test.each([
  [
    '2d6+3',
    pool(2, d6)
      .sum()
      .map((x) => x + 3),
  ],
  ['d8-2*d6-1', combine([d8, d6], (a, b) => a - 2 * b - 1)],
  ['2*(d4+1)', dice('d4+1').map((x) => 2 * x)],
  ['2d6kh1', combine([d6, d6], Math.max)],
  ['4d6kh3', pool(4, d6).keepHighest(3).sum()],
  ['5d4dl1dh1', pool(5, d4).keepHighest(4).keepLowest(3).sum()],
  ['{d4,d6,d8}kh2', pool([d4, d6, d8]).keepHighest(2).sum()],
  ['d4+d8', pool([d4, d8]).sum()],
  ['d6!', d6.explode()],
  ['3d6!!kl2', pool(3, d6.explode()).keepLowest(2).sum()],
])('dice built in code are written %s, and have those odds', (text, built) => {
  expect(notationOf(built)).toBe(text);
  const chances = new Map(dice(text).chances());
  for (const [total, chance] of built.chances())
    expect(Math.abs(chance - (chances.get(total) ?? 0))).toBeLessThan(1e-11);
});

test('other readings are told by their dice and what they give', () => {
  enterGame('told');
  expect(
    told(
      pool(2, d6)
        .sum()
        .map((x) => (x === 12 ? 20 : x)),
    ),
  ).toMatch(/^2d6: \d \d gives \d+$/);
  expect(told(d6, d6, d8, dice('d20'))).toMatch(/^2d6: \d \d, d8: \d, d20: \d+$/);
  expect(told(die(['hit']), die(['miss']), d4.named('luck'))).toMatch(/^hit miss, luck \d$/);
});

const highest = (count) => (faces) => sum(faces.toSorted((a, b) => b - a).slice(0, count));
test.each([
  ['2d6+3', (faces) => sum(faces) + 3],
  ['4d6!kh3', highest(3)],
  ['{d4,d6,d8}kh2', highest(2)],
  ['12d20kh5', highest(5)],
  ['200d6', sum],
])('%s takes one word, and shows faces that give its total', (text, read) => {
  enterGame('faces');
  const unseen = times(20, () => rollFrom(STREAM, dice(text)));
  const after = nextWord(STREAM);
  enterGame('faces');
  for (const total of unseen) {
    const { outcome, groups } = rollToTell(dice(text), STREAM);
    expect([outcome, groups[0].written, read(groups[0].faces)]).toEqual([total, text, total]);
  }
  enterGame('faces');
  expect(times(21, () => nextWord(STREAM)).at(-1)).toBe(after);
});

test('a pool of mixed dice has the odds of counting every face', () => {
  const faces = fc.array(fc.integer({ min: -3, max: 6 }), { minLength: 1, maxLength: 4 });
  const kinds = fc.array(fc.tuple(faces, fc.integer({ min: 1, max: 2 })), { minLength: 1, maxLength: 3 });
  const property = fc.property(kinds, fc.nat(6), fc.nat(6), (all, high, low) => {
    const hand = all.flatMap(([each, count]) => Array(count).fill(die(each)));
    const kept = pool(hand).keepHighest(high).keepLowest(low);
    const counted = (read) =>
      combine(hand, (...shown) =>
        read(
          shown
            .sort((a, b) => b - a)
            .slice(0, high)
            .reverse()
            .slice(0, low),
        ),
      ).chances();
    expect(kept.sum().chances()).toEqual(counted(sum));
    expect(kept.count((face) => face > 1).chances()).toEqual(
      counted((shown) => shown.filter((face) => face > 1).length),
    );
    expect(kept.sorted().chances()).toEqual(counted((shown) => shown));
  });
  fc.assert(property, { seed: 15, numRuns: 100 });
});

test('explode() with no depth goes on until less than 1e-12 is left', () => {
  const mean = (each) => sum(each.chances().map(([total, chance]) => total * chance));
  expect(mean(d6.explode())).toBeCloseTo(4.2, 10);
  expect(mean(d6.explode((face) => face > 4))).toBeCloseTo(5.25, 10);
  expect(() => die(1).explode()).toThrow('Give explode() a depth');
});
