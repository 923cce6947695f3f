import { expect, test } from 'vitest';
import { csvText } from '../../src/report/csv/text.js';
import { presenterOf } from '../../src/report/presenters/presenters.js';
import { csvRows, simulate } from '../support/simulate.js';

const textOf = (result, name) =>
  [
    ...csvText(
      presenterOf(result)
        .csvTables()
        .find((table) => table.name === name),
    ),
  ].join('');

test('names stay text in a spreadsheet, and negative numbers stay numbers', async () => {
  const variants = { '=1+1': { preset: 'craps' }, '-a, "b"': {}, '@é': {} };
  const result = await simulate({ game: 'goal', variants, n: 1000, seed: 1 });
  const rows = textOf(result, 'summary.csv').split('\n');
  expect(rows.slice(1, 4).map((row) => row.slice(0, row.indexOf(',,,1000')))).toEqual([
    `1,goal,'=1+1`,
    `2,goal,"'-a, ""b"""`,
    `3,goal,'@é`,
  ]);
  expect(textOf(result, 'comparisons.csv')).toMatch(/^3,1,'@é,'=1\+1,both,-0\.\d+,/m);
});

test('numbers are rounded to twelve digits, and totals are not', async () => {
  const result = await simulate({ game: 'battle', n: 3, seed: 1 });
  Object.assign(result.cells[0].metrics[0], { sum: '12345678901234567891', mean: 2 / 3 });
  expect(csvRows(textOf(result, 'metrics.csv'))[0]).toMatchObject({
    total: '12345678901234567891',
    mean: '0.666666666667',
  });
});
