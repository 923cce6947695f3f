import { expect, test } from 'vitest';
import { meanRange, meanText, percentWithRange, pText } from '../../src/report/words/figures.js';
import { wilson } from '../../src/stats/intervals.js';

test('figures show only the digits that their intervals support', () => {
  expect(percentWithRange(wilson(630_214, 1e6, 0.95))).toBe('63.02% (62.93% to 63.12%)');
  expect(percentWithRange(wilson(63, 100, 0.95))).toBe('63% (53% to 72%)');
  expect(percentWithRange(wilson(999_999, 1e6, 0.95))).toBe('99.99990% (99.99943% to 99.99998%)');
  const mean = { value: 1234.5678, low: 1234.1, high: 1235.04 };
  expect([meanText(mean), meanRange(mean)]).toEqual(['1,234.6', '1,234.1 to 1,235.0']);
  expect([0.5, 0.0312, 0.00123, 1e-9].map(pText)).toEqual(['0.50', '0.031', '0.0012', '<0.0001']);
});

test('an exact mean has six decimals and no range', () => {
  expect([meanText({ value: 1234.5 }), meanRange({ value: 1234.5 })]).toEqual(['1,234.500000', '']);
});
