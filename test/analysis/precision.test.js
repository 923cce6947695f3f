import { expect, test } from 'vitest';
import { halfWidth, wilson } from '../../src/stats/intervals.js';
import { lottery } from '../support/games.js';
import { simulate } from '../support/simulate.js';

test('a cell stops at the first checkpoint that is precise enough', async () => {
  const { cells, experiment } = await simulate({ ...lottery('1to500', '1to100', '1to1000'), precision: '1%', seed: 1 });
  // An even chance needs 9,604 games for ±1%, and one in ten needs about 3,600.
  expect(cells.map(({ games, stoppedBy }) => [games, stoppedBy])).toEqual([
    [10_000, 'precision'],
    [4000, 'precision'],
    [1000, 'precision'],
  ]);
  const precise = cells[1].checkpoints.map(([games, wins]) => halfWidth(wilson(wins, games, 0.95)) <= 0.01);
  expect(precise).toEqual([...Array(6).fill(false), true]);
  expect(experiment.n).toBe(1e9);
});

test('a higher confidence takes more games', async () => {
  const { cells } = await simulate({ ...lottery('1to500'), precision: 0.01, confidence: '99%', seed: 1 });
  expect(cells[0].games).toBe(20_000);
});

test('n is the ceiling, with a warning if it comes first', async () => {
  const { cells, warnings } = await simulate({ game: 'goal', precision: 0.001, n: 2222, seed: 1 });
  expect(cells[0]).toMatchObject({ games: 2222, stoppedBy: 'n' });
  expect(warnings).toEqual([expect.stringContaining('±0.1% was not reached')]);
});
