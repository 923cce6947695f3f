import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { start } from '../support/sim.js';

test('no thread requires an ES module, in the middle of which Node 20 cannot end it', async () => {
  const env = { NODE_OPTIONS: '--trace-require-module=all' };
  expect(await start('run goal --n 10 --workers 1 --no-save', { env }).done).toMatchObject({ status: 0, stderr: '' });
});

test('a short run names the workers that it had: one fewer than the cores, unless it is told how many', async () => {
  const workersOf = async (flags) =>
    /on (\d+) worker/.exec((await start(`run goal --n 10 --no-save${flags}`).done).stdout)[1];
  expect(await workersOf('')).toBe(String(Math.max(1, availableParallelism() - 1)));
  expect(await workersOf(` --workers ${availableParallelism()}`)).toBe(String(availableParallelism()));
});
