import fc from 'fast-check';
import { expect, test } from 'vitest';
import { always, combine, die } from '../../src/engine/dice/dice.js';
import { longSum } from '../../src/engine/dice/long-sum.js';
import { dice } from '../../src/engine/dice/notation/written-dice.js';
import { pool } from '../../src/engine/dice/pool.js';
import { rollToTell } from '../../src/engine/dice/telling.js';
import { enterGame } from '../support/chance.js';
import { sum } from '../support/simulate.js';

const moments = (text) => {
  const chances = dice(text).chances();
  const mean = sum(chances.map(([total, chance]) => total * chance));
  return [mean, sum(chances.map(([total, chance]) => (total - mean) ** 2 * chance))];
};

test('a long sum has the weights that listing every pair gives', () => {
  const faces = fc.uniqueArray(fc.integer({ min: -150, max: 150 }), { minLength: 150, maxLength: 200 });
  fc.assert(
    fc.property(faces, faces, (first, second) => {
      const parts = [die([...first, ...first.slice(0, 40)]), die(second)];
      expect(longSum(...parts.map((part) => part.distribution()))).toEqual(
        combine(parts, (a, b) => a + b).distribution(),
      );
    }),
    { seed: 1, numRuns: 10 },
  );
});

test('a long difference has them too', () => {
  const listed = combine([dice('40d6'), dice('30d8kh25')], (a, b) => a - b);
  expect(dice('40d6-30d8kh25').distribution()).toEqual(listed.distribution());
});

// An exploding d6 has a mean of 4.2 and a variance of 10.64.
test.each([
  ['500d6+500d8', 4000, (500 * (35 + 63)) / 12],
  ['100d6!', 420, 1064],
])('%s is within the limit of work', (text, mean, variance) => {
  expect(moments(text)).toEqual([expect.closeTo(mean, 8), expect.closeTo(variance, 7)]);
});

test('many exploding dice have the chances of their full table, to within the cut', () => {
  const chances = new Map(dice('12d6!').chances());
  const full = pool(12, die(6).explode(25)).sum().chances();
  expect(chances.size).toBeLessThan(300);
  expect(sum(full.map(([total, chance]) => Math.abs(chance - (chances.get(total) ?? 0))))).toBeLessThan(1e-12);
});

test('the faces that are told of many exploding dice add up to the roll', () => {
  enterGame('faces');
  const { outcome, groups } = rollToTell(dice('100d6!'), 2);
  expect(sum(groups[0].faces)).toBe(outcome);
  expect(groups[0].faces.filter((face) => face < 6)).toHaveLength(100);
});

test('dice know the chance that their explosions were cut short, however they are combined', () => {
  const endless = die(6).explode();
  const once = 6 ** -16;
  const relative = (each) => each.cut() / once;
  expect(relative(endless)).toBeCloseTo(1, 9);
  expect(relative(pool(3, endless).keepHighest(1).sum().named('best'))).toBeCloseTo(3, 9);
  expect(relative(pool([endless, die(4), endless]).sum())).toBeCloseTo(2, 9);
  expect(relative(die(4).chain((face) => (face === 4 ? endless : always(0))))).toBeCloseTo(1 / 4, 9);
  expect(dice('d6!+2', { about: 'A rule' }).cut()).toBe(2.5e-13);
  for (const finite of [die(6).explode(3), dice('4d6r1kh3'), dice('d6!>6')]) expect(finite.cut()).toBe(0);
});
