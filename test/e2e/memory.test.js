import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { sim } from '../support/sim.js';

test('a run keeps nothing for each game: games.csv grows larger than the whole heap', async () => {
  const heapMegabytes = 48;
  const env = { NODE_OPTIONS: `--max-old-space-size=${heapMegabytes}` };
  const { status, stderr, cwd } = await sim('run goal --n 3e6 --seed 1 --games-csv --workers 1 --out run', { env });
  expect(status, stderr).toBe(0);
  expect(statSync(join(cwd, 'run', 'games.csv')).size).toBeGreaterThan(heapMegabytes * 2 ** 20);
  expect(statSync(join(cwd, 'run', 'run.json')).size).toBeLessThan(10_000);
});
