import { expect, test } from 'vitest';
import { start } from '../support/sim.js';

test('no thread requires an ES module, in the middle of which Node 20 cannot end it', async () => {
  const env = { NODE_OPTIONS: '--trace-require-module=all' };
  expect(await start('run goal --n 10 --workers 1 --no-save', { env }).done).toMatchObject({ status: 0, stderr: '' });
});
