import { readdirSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { fromRoot, scratch, simJson, simProcess } from '../support/sim.js';

const PIG = [fromRoot('examples/pig.ts'), '--set', 'target=15'];
const BATTLE = ['battle', '--set', 'dice=3'];

test.each([
  ['mud', ['mud']],
  ['battle at random', [...BATTLE, '--strategy', 'random']],
  ['battle at its best', [...BATTLE, '--strategy', 'optimal']],
  ['Pig at random', [...PIG, '--strategy', 'random']],
  ['Pig at its best', [...PIG, '--strategy', 'optimal']],
])('the bundles compile %s, and give the figures that the modules give', async (_, what) => {
  const words = ['run', ...what, '--n', 3000, '--seed', 1, '--no-save'];
  const { status, stdout } = await simProcess([...words, '--engine', 'compiled', '--json']);
  const plain = await simJson([...words, '--engine', 'plain']);
  expect(status).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ cells: plain.cells, warnings: plain.warnings });
});

function folderWith(step) {
  const cwd = scratch();
  const lines = [
    "import { defineGame, die } from 'dicesim';",
    "import { isMainThread } from 'node:worker_threads';",
    "export default defineGame({ name: 'toy', setup: () => ({ players: 2, start: () => ({}), step(state, table) {",
    step,
    'table.win(0); } }) });',
  ];
  writeFileSync(join(cwd, 'toy.js'), lines.join('\n'));
  return { cwd };
}

test.each(['run', 'replay'])('`sim %s` stops a loop that spends its time in the bundled engine', async (command) => {
  const words = command === 'run' ? 'run toy.js --no-save' : 'replay toy.js 1 --seed 1';
  const loop = folderWith('for (;;) die(1000).chances();');
  const { status, stderr } = await simProcess(`${words} --step-timeout 0.2`, loop);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Error: toy\.js:4: One step ran/m)]);
});

test('a thread that crashes ends the run with its cause', async () => {
  const crash = folderWith("if (!isMainThread) process.nextTick(() => { throw new Error('late'); });");
  const { status, stderr } = await simProcess('run toy.js --n 1e7 --engine plain --no-save', crash);
  expect([status, stderr]).toEqual([1, 'Error: A worker thread stopped: late\n']);
});

test.each(['command', 'worker'])('Node takes the bytecode of every part of the %s', (bundle) => {
  const { scriptOf } = createRequire(import.meta.url)(fromRoot('dist/node/bundled.cjs'));
  const folder = fromRoot('dist/bundled', bundle);
  const parts = readdirSync(folder).filter((name) => name.endsWith('.js'));
  expect(new Set(parts.map((name) => scriptOf(pathToFileURL(join(folder, name))).cachedDataRejected))).toEqual(
    new Set([false]),
  );
});
