import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { fromRoot } from '../support/sim.js';
import { simulate } from '../support/simulate.js';

/** By file: games a cell that are enough for the answer, the number of cells, and the answer. */
const ANSWERS = {
  'all-allocations.yaml': [4000, 120, /^4\/0\/0\/3 (is best|leads) against random/],
  'battle-strategies.yaml': [2000, 7, /^blitz is best against random/],
  'goal-and-craps.yaml': [5000, 2, /with goal number up to \S+ with craps/],
  'house-rules.yaml': [10_000, 7, /with out at zero up to \S+ with speed by successes/],
  'mud-head-start.yaml': [30_000, 6, /fairest is headStart=2|headStart=2 looks fairest/],
  'round-robin.yaml': [2000, 15, /^No strategy clearly beats every rival.*there is a cycle/],
};

test.each(readdirSync(fromRoot('experiments')))('%s runs and answers its question', async (file) => {
  const [n, cells, answer] = ANSWERS[file];
  const result = await simulate(fromRoot('experiments', file), { n });
  expect(result.seed).toBe('42');
  expect(result.experiment.description).toMatch(/\?$/);
  expect(result.cells.map((cell) => cell.games)).toEqual(Array(cells).fill(n));
  expect(result.finding).toMatch(answer);
});
