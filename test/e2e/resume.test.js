import { spawnSync } from 'node:child_process';
import { appendFileSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { resumeRun } from '../../src/node/reopen.js';
import { csvFiles, MAIN, recordIn, scratch, sim, start, until } from '../support/sim.js';
import { interruptedRun, runOnThreads } from '../support/simulate.js';

const onPosix = process.platform !== 'win32';
const quiet = { workers: 1 };

async function finished(experiment, options = { gamesCsv: true }) {
  const out = scratch();
  await runOnThreads({ seed: 1, ...experiment }, { ...quiet, ...options, out });
  return out;
}

/** Compared as text, since a diff of megabytes would take minutes to print. */
function expectSameFiles(folder, unbroken) {
  expect(readdirSync(folder)).toEqual(readdirSync(unbroken));
  const due = csvFiles(unbroken);
  expect(
    Object.entries(csvFiles(folder))
      .filter(([name, text]) => text !== due[name])
      .map(([name]) => name),
  ).toEqual([]);
}

describe.runIf(onPosix)('a run that is stopped resumes to the bytes of an unbroken one', () => {
  test.each([
    ['SIGINT', { status: 130, stdout: expect.stringMatching(/sim resume /) }],
    ['SIGKILL', { signal: 'SIGKILL' }],
  ])('after %s, and keeps other writers out until then', async (signal, ending) => {
    const out = scratch();
    const flags = 'run mud --set target=2000 --n 1e12 --seed 1 --games-csv --workers 1 --out'.split(' ');
    const { child, done } = start([...flags, out]);
    await until(() => recordIn(out).cells[0].games > 0);
    await expect(resumeRun(out, undefined, quiet)).rejects.toThrow(`is in use by process ${child.pid}`);
    child.kill(signal);
    expect(await done).toMatchObject(ending);

    const { complete, cells } = recordIn(out);
    expect([complete, cells[0].stoppedBy]).toEqual([false, 'interrupt']);
    // A kill can leave half a row after the last one that was recorded.
    appendFileSync(join(out, '.games', '1.csv'), '1,99');
    const n = cells[0].games + 1234;
    const { effort } = await resumeRun(out, n, quiet);
    expect(effort.games).toBe(1234);
    expectSameFiles(out, await finished({ game: 'mud', rules: { target: 2000 }, n }));
  });

  // A limit on the size of a file makes a write fail half-way, as a full disk does. The unit is 512 bytes.
  test.each([
    ['among the rows of a cell', 200],
    ['as games.csv is put together', 600],
  ])('after a write fails %s', async (_, blocks) => {
    const out = scratch();
    const words = 'run goal --sweep dice=3,4,5 --n 12000 --seed 1 --games-csv --workers 1 --out'.split(' ');
    const limited = ['-c', `ulimit -f ${blocks} && exec "$@"`, 'sh', process.execPath, MAIN, ...words, out];
    const { status, stderr } = spawnSync('sh', limited, { encoding: 'utf8' });
    expect(stderr).toMatch(/Cannot write .*games\.csv: .*\n.*sim resume /);
    expect(status).toBe(1);
    expect(readdirSync(out).sort()).toEqual(['.games', 'run.json']);
    expect((await sim(['resume', out, '--workers', '1'])).status).toBe(0);
    expectSameFiles(out, await finished({ game: 'goal', sweep: { dice: [3, 4, 5] }, n: 12_000 }));
  });
});

test('the same command goes on from where it was interrupted, to the same stop at precision', async () => {
  const experiment = { game: 'mud', sweep: { headStart: [0, 1] }, precision: 0.007, seed: 1 };
  const out = scratch();
  const first = await interruptedRun(experiment, { out, gamesCsv: true });
  const second = await runOnThreads(experiment, { workers: 2, out, gamesCsv: true });
  expect([first.result.complete, first.effort.games + second.effort.games]).toEqual([false, 2 * 20_000]);
  expectSameFiles(out, await finished(experiment));
});

describe('a finished run', () => {
  const experiment = { game: 'battle', strategies: ['comeback', 'uniform', 'blitz'], roundRobin: true };

  test('is extended by playing only the new games', async () => {
    const out = await finished({ ...experiment, n: 1111 });
    await expect(resumeRun(out, 1110, quiet)).rejects.toThrow('already has 1,111 games');
    expect((await resumeRun(out, undefined, quiet)).effort.games).toBe(0);
    expect((await resumeRun(out, '2.6k', quiet)).effort.games).toBe(3 * (2600 - 1111));
    const unbroken = await finished({ ...experiment, n: 2600 });
    expectSameFiles(out, unbroken);
    expect(recordIn(out).cells).toEqual(recordIn(unbroken).cells);
  });

  test('gets its rows back if games.csv was deleted', async () => {
    const out = await finished({ ...experiment, n: 100 });
    const rows = readFileSync(join(out, 'games.csv'), 'utf8');
    rmSync(join(out, 'games.csv'));
    await resumeRun(out, undefined, quiet);
    expect(readFileSync(join(out, 'games.csv'), 'utf8')).toBe(rows);
  });
});
