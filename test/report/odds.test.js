import { expect, test } from 'vitest';
import { odds } from '../../src/report/odds/answer.js';
import { oddsText } from '../../src/report/odds/terminal.js';

test('the known values', () => {
  expect(odds('4d6kh3', { atLeast: 15 }).finding).toBe('The chance that 4d6kh3 is at least 15 is 23.1481% (25/108).');
  expect(odds('3d6 vs d20').versus).toEqual({ higher: 0.475, equal: 0.05, lower: 0.475 });
  expect(odds('d4 VS 2').versus).toEqual({ higher: 0.5, equal: 0.25, lower: 0.25 });
  expect(odds('4d100kh3').rolls[0].mean).toBeCloseTo(181.496667, 6);
  expect(odds('2d6').rolls[0]).toMatchObject({ mean: 7, median: 7, cut: 0, chances: { 2: 1 / 36, 7: 1 / 6 } });
  const [many] = odds('1000d6').rolls;
  expect([many.mean, many.totals.length]).toEqual([3500, 5001]);
  expect(many.sd).toBeCloseTo(Math.sqrt(35000 / 12), 9);
});

test.each([
  ['d6!', 4.2],
  ['20d6!!', 84],
  ['d6!p', 4],
  ['3d2!kh999', 9],
  ['10d10>=8!', 10 / 3],
])('%s leaves out less than 1e-12, and says so', (text, mean) => {
  const { rolls, notes } = odds(text);
  expect(rolls[0].mean).toBeCloseTo(mean, 9);
  expect(1 - rolls[0].totals.reduce((sum, { exactly }) => sum + exactly, 0)).toBeLessThan(1e-12);
  expect(notes[0]).toContain('below 1e-12');
});

test('a roll with two results is told by its chance', () => {
  expect(odds('{d20+5}>=15').finding).toBe('{d20+5}>=15 is 1 in 55.0000% of rolls, and otherwise 0.');
});

test('a note warns of what players may mean otherwise', () => {
  expect(odds('8d6/2').notes).toEqual([expect.stringContaining('floor(8d6/2)')]);
  expect(odds(['d66', '2d66']).notes).toEqual([expect.stringContaining('d6*10+d6')]);
  expect(odds(['floor(8d6/2)', 'd6*1.5']).notes).toEqual([]);
});

test('no total is listed that only the cut would give', () => {
  expect(odds('d6!').rolls[0].totals.filter(({ total }) => total % 6 === 0)).toEqual([]);
});

test.each([
  ['2d6', { atLeast: 6, atMost: 8 }, 'from 6 to 8 is 44.4444% (4/9).'],
  ['2d6', { atLeast: 13 }, '0: it cannot happen.'],
  ['d6!', { atLeast: 8 }, '13.8889% (5/36).'],
  ['d6!', { atLeast: 500 }, 'is below 1e-12.'],
  ['20d6', { atLeast: 120 }, 'about 1 in 3,700,000,000,000,000.'],
  ['100d6', { atLeast: 101 }, '>99.9999%.'],
])('%s within %o', (text, bounds, ending) => expect(odds(text, bounds).finding.slice(-ending.length)).toBe(ending));

test.each([
  ['2d6+3', 'Roll two 6-sided dice and add them up, then add 3.'],
  ['2d20kl1', 'Roll two 20-sided dice and keep the lowest.'],
  ['d4-2d6', 'Roll one 4-sided die, then subtract the total of two 6-sided dice.'],
  ['5d10!>=8', 'Roll five 10-sided dice, roll an extra die whenever one shows 8 or more, and add them up.'],
  ['5d10>=8f1', 'Roll five 10-sided dice and count 1 for each that shows 8 or more, less 1 for each that shows 1.'],
])('%s is read back in words', (text, reading) => expect(odds(text).rolls[0].reading).toBe(reading));

test('rolls stand side by side on one scale', () => {
  const text = oddsText(odds(['2d4', 'd6']));
  expect(text).toMatch(/Exactly\nTotal +2d4 +d6\n +1 +0\.0000% +16\.6667% █/);
  expect(text).toMatch(/At least\n(.*\n){7} +7 +18\.7500% \S+ +0\.0000%\n/);
  expect(text).toMatch(/At most\n(.*\n){7} +7 +93\.7500% \S+ +100\.0000% █/);
});

test('questions that have no answer are refused', () => {
  expect(() => odds(['d6 vs d8', 'd4'])).toThrow('one "vs" at a time');
  expect(() => odds('d6', { atLeast: 'many' })).toThrow('must be a number');
  expect(() => odds('d6', { atLeast: 4, atMost: 3 })).toThrow('No total');
  expect(() => odds('d6', { least: 4 })).toThrow('atLeast');
});
