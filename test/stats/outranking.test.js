import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chanceAbove } from '../../src/stats/outranking.js';

const sample = fc.array(fc.integer({ min: -3, max: 3 }), { minLength: 1, maxLength: 12 });
const counted = (values) =>
  [...new Set(values)].sort((a, b) => a - b).map((value) => [value, values.filter((each) => each === value).length]);

test('the chance of lying above is that of comparing every pair', () => {
  const agrees = fc.property(sample, sample, (first, second) => {
    const points = first.flatMap((one) => second.map((other) => (Math.sign(one - other) + 1) / 2));
    const { value, trials } = chanceAbove(counted(first), counted(second));
    expect(value).toBeCloseTo(points.reduce((sum, each) => sum + each) / points.length, 12);
    expect(trials).toBe(Math.min(first.length, second.length));
  });
  fc.assert(agrees, { seed: 1 });
});
