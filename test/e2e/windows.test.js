import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { die, exact } from 'dicesim';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { resumeRun } from '../../src/node/reopen.js';
import { oneStepGame } from '../support/games.js';
import { csvFiles, scratch } from '../support/sim.js';
import { csvRows, runOnThreads } from '../support/simulate.js';

afterEach(() => {
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

/** Makes these functions fail with `code` whenever `fails` holds for one of their arguments. */
function inject(names, code, fails) {
  for (const name of names) {
    const real = fs[name];
    vi.spyOn(fs, name).mockImplementation((...given) => {
      if (fails(given.map(String))) throw Object.assign(new Error(code), { code });
      return real(...given);
    });
  }
  syncBuiltinESMExports();
}

const run = (out, more) =>
  runOnThreads({ game: 'battle', n: 20, seed: 1 }, { out, workers: 1, gamesCsv: true, ...more });

test.each(['EPERM', 'EBUSY'])('a rename that fails twice with %s is tried again', async (code) => {
  const [out, due] = [scratch(), scratch()];
  await run(due);
  let calls = 0;
  inject(['renameSync'], code, () => ++calls % 3 !== 0);
  await run(out);
  expect([calls > 0, csvFiles(out)]).toEqual([true, csvFiles(due)]);
});

describe.each([
  ['cannot be opened', ['openSync', 'renameSync', 'rmSync'], 'EBUSY'],
  ['can be opened but not moved', ['renameSync', 'rmSync'], 'EPERM'],
])('a CSV file in Excel, which %s,', (_, calls, code) => {
  test.each([
    ['a run', run],
    ['a resume', (out) => resumeRun(out, 30, { workers: 1 })],
    ['an exact answer', (out) => exact('goal', { out, force: true })],
  ])('stops %s, which says so and deletes nothing', async (_, again) => {
    const out = scratch();
    await run(out);
    const contents = () => ['run.json', 'report.html'].map((name) => fs.readFileSync(join(out, name), 'utf8'));
    const before = [csvFiles(out), contents()];
    inject(calls, code, (given) => given.includes(join(out, 'metrics.csv')));
    await expect(again(out)).rejects.toThrow(/metrics\.csv: it is open in another program, such as Excel/);
    vi.restoreAllMocks();
    syncBuiltinESMExports();
    expect([csvFiles(out), contents()]).toEqual(before);
  });
});

test('a list of scores in games.csv is never a formula, and one score stays a number', async () => {
  const scoresOf = async (players) => {
    const out = scratch();
    const game = oneStepGame(players, (table) => table.win(0, [table.roll(die([-3, 3])), 5].slice(0, players)));
    await runOnThreads({ game, n: 30, seed: 1 }, { out, gamesCsv: true });
    return new Set(csvRows(csvFiles(out)['games.csv']).map(({ scores }) => scores));
  };
  expect([await scoresOf(2), await scoresOf(1)]).toEqual([new Set(["'-3 5", '3 5']), new Set(['-3', '3'])]);
});
