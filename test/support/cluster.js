/** What the tests of the cluster share. */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { hasRedis, RedisServer } from './redis.js';
import { csvFiles, fromRoot, recordIn, scratch, sim, start, until } from './sim.js';

/** `describe`, for tests that need redis-server. */
export function describeWithRedis(name, tests) {
  if (hasRedis) return describe(name, tests);
  if (process.env.CI) return it(name, () => expect.fail('redis-server is not installed.'));
  console.warn(`Skipping "${name}": redis-server is not installed.`);
  return describe.skip(name, tests);
}

/** A server that ends with the test. */
export async function startServer(options) {
  const server = await RedisServer.start(options);
  onTestFinished(() => server.stop());
  return server;
}

/** Waits until a command has said something on standard error. */
export const said = ({ output }, words) => until(() => output.stderr.includes(words));

/** A worker with one thread, ready for work, that ends with the test. */
export async function startWorker(server, flags = [], options = {}) {
  const worker = start(['worker', '--queue', server.url, '--workers', '1', ...flags], options);
  onTestFinished(() => void worker.child.kill('SIGKILL'));
  await said(worker, 'Ready at');
  return worker;
}

/** Starts `sim run` with a run folder of its own, on the queue if there is a server. */
export function startRun(words, server, options) {
  const folder = join(scratch(), 'run');
  const command = ['run', ...words, '--out', folder];
  if (server === undefined) return { folder, done: sim(command, options) };
  return { folder, ...start([...command, '--queue', server.url], options) };
}

/** The CSV files of a run that must succeed. */
export async function csvOf({ folder, done }) {
  expect(await done).toMatchObject({ status: 0 });
  const files = csvFiles(folder);
  expect(files).toHaveProperty(['summary.csv']);
  return files;
}

export const resumed = (folder, ...flags) => ({ folder, done: sim(['resume', folder, ...flags]) });

export const savedGames = (folder) => recordIn(folder).cells.reduce((games, cell) => games + cell.games, 0);

/** Pig, too slow to finish played plain with its brake on, so that a test can act in mid-run however busy the machine is. */
export function brakedPig() {
  const folder = scratch();
  const [file, brake] = [join(folder, 'braked-pig.ts'), join(folder, 'brake')];
  const wait = `if (existsSync(${JSON.stringify(brake)})) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);`;
  const pig = readFileSync(fromRoot('examples/pig.ts'), 'utf8');
  const braked = pig.replace(/start: \(\) => (.*),\n/, (_, state) => `start() { ${wait} return ${state}; },\n`);
  expect(braked).not.toBe(pig);
  writeFileSync(file, `import { existsSync } from 'node:fs';\n${braked}`);
  return {
    file,
    words: [
      file,
      ...'--strategy hold20 --opponent hold25 --n 60000 --seed faults --games-csv --engine plain'.split(' '),
    ],
    brake: () => writeFileSync(brake, ''),
    release: () => rmSync(brake),
  };
}
