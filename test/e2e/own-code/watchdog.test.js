import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { sameData } from '../../../src/engine/plain-data.js';
import { beat } from '../../../src/engine/pulse.js';
import { watchedGuard } from '../../../src/node/code/guard.js';
import { fromRoot, scratch, sim, start } from '../../support/sim.js';

const LIMIT = 0.2;
const guard = watchedGuard({ bundles: [], hasUserCode: true }, LIMIT);

function spin(milliseconds) {
  for (const until = performance.now() + milliseconds; performance.now() < until; );
}

/** A game whose line 5 is `line`. */
function folderWith(line) {
  const cwd = scratch();
  const source = `import { writeSync } from 'node:fs';
let calls = 0;
const helper = (face) => face + 1;
export default { name: 'toy', setup: () => ({ players: 1, actions: ['go'], start: () => ({ total: 0 }), step(state, table) { table.ask(0);
  ${line}
  table.win(0);
} }) };`;
  writeFileSync(join(cwd, 'toy.js'), source);
  return { cwd };
}

test('an endless call is stopped, even one that catches everything, and the guard goes on working', () => {
  const endless = () => {
    for (;;) {
      try {
        spin(1);
      } catch {}
    }
  };
  expect(() => guard.run(endless)).toThrow(/One step ran for more than 0.2 seconds/);
  expect(guard.run(() => 7)).toBe(7);
});

test('many short calls are not one long one', () => {
  const calls = () => {
    for (let call = 0; call < 150; call++) {
      beat();
      spin(10);
    }
    return 'done';
  };
  expect(guard.run(calls)).toBe('done');
});

test('time spent waiting does not count', () => {
  expect(guard.run(() => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1500))).toBe('timed-out');
});

test("the simulator's own work does not count", () => {
  const tower = () => Array.from({ length: 25 }).reduce((below) => [below, below], []);
  expect(guard.run(sameData.bind(undefined, tower(), tower()))).toBe(true);
});

test("the caller's promises and ticks wait until guarded work is over", async () => {
  const order = [];
  await sleep(0);
  Promise.resolve().then(() => order.push('promise'));
  process.nextTick(() => order.push('tick'));
  guard.run(() => order.push('work'));
  expect(order).toEqual(['work']);
});

test.each([
  'run toy.js --no-save --workers 2',
  'exact toy.js --no-save',
  'solve toy.js --no-save',
  'check toy.js',
  'replay toy.js 1 --seed 1',
])('`sim %s` names the line of a loop, not of what it calls', async (command) => {
  const { status, stderr } = await sim(
    `${command} --step-timeout ${LIMIT}`,
    folderWith('for (;;) state.total = helper(state.total) % 7;'),
  );
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^Error: toy\.js:5: One step ran/m)]);
});

test.skipIf(process.platform === 'win32').each(['run toy.js --n 1 --workers 1', 'exact toy.js'])(
  '`sim %s` goes on after being suspended in the middle of a step',
  async (command) => {
    const place = folderWith(
      "if (calls++ === 0) { writeSync(1, '.'); for (const end = Date.now() + 200; Date.now() < end; ); }",
    );
    const { child, done } = start(`${command} --no-save --step-timeout 0.5`, place);
    await once(child.stdout, 'data');
    child.kill('SIGSTOP');
    await sleep(1500);
    child.kill('SIGCONT');
    expect((await done).status).toBe(0);
  },
);

test.each([
  ['on a thread of its own, and then ends', 'isMainThread', ''],
  ['that exits at once, without a word about a debugger', 'false', 'process.exit();'],
])('a loop is reported to a program %s', async (_name, delegates, last) => {
  const { cwd } = folderWith('');
  const program = `import { isMainThread, Worker } from 'node:worker_threads';
    import { exact } from '${pathToFileURL(fromRoot('dist/node/index.js'))}';
    const game = { name: 'toy', setup: () => ({ players: 1, start: () => ({}), step() { for (;;); } }) };
    if (${delegates}) new Worker(new URL(import.meta.url));
    else await exact({ game }, { stepTimeout: ${LIMIT} }).catch((error) => console.log(error.message));
    ${last}`;
  writeFileSync(join(cwd, 'program.mjs'), program);
  const { stdout, stderr } = await promisify(execFile)(process.execPath, ['program.mjs'], { cwd, timeout: 60_000 });
  expect([stdout, stderr]).toEqual([expect.stringMatching(/^One step ran/), '']);
});
