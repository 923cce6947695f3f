import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { binsFor } from '../../src/report/charts/bins.js';
import { dots } from '../../src/report/charts/dots.js';
import { fitted } from '../../src/report/charts/fit.js';
import { histogram } from '../../src/report/charts/histogram.js';
import { lines } from '../../src/report/charts/lines.js';
import { wrapped } from '../../src/report/charts/wrap.js';

const ruler = (text) => [...text].length * 7;
const AXIS = { title: 'Win rate', format: '%' };
const reading = { value: 0.5, low: null, high: null, text: '', tip: '' };

describe('bars', () => {
  const flat = (count, step, first) => Array.from({ length: count }, (_, at) => [first + at * step, 1]);

  test.each([
    [58, 4, 96],
    [300, 3, -451],
    [141, 50, 7],
    [90, 0.5, 0.25],
    [700, 0.1, 0.3],
    [400, 7, 1e6],
  ])('of %i equally likely values in steps of %f are equally high', (count, step, first) => {
    const spec = histogram(
      { weights: flat(count, step, first), total: count, median: null, p99: null, describe: String },
      '',
    );
    const inner = spec.data.values.slice(1, -1);
    expect(inner.length).toBeGreaterThan(25);
    expect(new Set(inner.map(({ part }) => part)).size).toBe(1);
    const widths = inner.slice(1).map(({ from }, at) => (from - inner[at].from) / step);
    for (const width of widths) expect(width).toBeCloseTo(Math.round(widths[0]), 6);
  });

  test('keep to the step of the usual values, in spite of a rare stray', () => {
    const weights = [...flat(58, 4, 96), [201, 0.1]].sort((a, b) => a[0] - b[0]);
    expect(binsFor(weights, 70).width).toBe(4);
  });

  test('give each of a few values its own', () => {
    const { indexOf } = binsFor(
      [
        [0, 500],
        [3, 1],
        [10, 500],
      ],
      70,
    );
    expect(new Set([0, 3, 10].map(indexOf)).size).toBe(3);
  });
});

describe('names', () => {
  test('are wrapped to the room without losing a letter', () => {
    const texts = fc.string({ unit: fc.constantFrom(...'aB3 ,=-/🎲'), minLength: 1, maxLength: 80 });
    const holds = (text, room) => {
      const found = wrapped(text, room, ruler);
      expect(found.join('')).toBe(text);
      for (const line of found) expect(ruler(line.trimEnd())).toBeLessThanOrEqual(room);
    };
    fc.assert(fc.property(texts, fc.integer({ min: 20, max: 200 }), holds), { seed: 1 });
  });

  test('break between rules, and their rows grow to hold them', () => {
    const labels = ['zero', 'below-zero'].flatMap((out) =>
      [1, 2, 3, 4, 5].map((at) => `speedTie=${at}, knockout=${out}`),
    );
    const spec = fitted(
      dots(
        labels.map((label) => ({ ...reading, label })),
        'Rules',
        AXIS,
      ),
      400,
      ruler,
    );
    const shown = spec.data.values.map(({ label }) => label);
    expect(shown).toEqual(labels.map((label) => label.replace(', ', ', \n')));
    expect(spec.layer[0].encoding.y.scale.domain).toEqual(shown);
    expect(spec.height).toBeGreaterThanOrEqual(10 * 2 * 14);
  });
});

test('swept numbers are spaced evenly only where they would crowd, and the axis then says so', () => {
  const across = (places) =>
    lines(
      places.map((x) => ({ ...reading, x, series: '' })),
      AXIS,
      { xTitle: 'target' },
    ).layer[0].encoding.x;
  expect(across([10, 20, 30, 50, 100, 1000])).toMatchObject({
    type: 'ordinal',
    axis: { title: 'target (not to scale)' },
  });
  expect(across([10, 20, 30, 50])).toMatchObject({ type: 'quantitative', axis: { title: 'target' } });
});
