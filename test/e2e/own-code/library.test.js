import { execFile } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as library from 'dicesim';
import { expect, test } from 'vitest';
import { oneStepGame } from '../../support/games.js';
import { fromRoot, recordIn, scratch, simJson } from '../../support/sim.js';

const { battle, exact, InputError, simulate, solve } = library;
const node = (...words) => promisify(execFile)(process.execPath, words, { cwd: fromRoot() });

test('the exports', () => {
  expect(Object.keys(library).sort()).toEqual([
    ...['InputError', 'RunError', 'always', 'battle', 'choice', 'combine', 'decimal', 'defineGame', 'definePlay'],
    ...[
      'defineStrategy',
      'dice',
      'die',
      'exact',
      'flag',
      'goal',
      'integer',
      'integers',
      'mud',
      'odds',
      'pool',
      'simulate',
      'skill',
      'solve',
      'tune',
      'weighted',
    ],
  ]);
});

test('objects on this thread, names on workers and the command line all play the same games', async () => {
  const experiment = { game: battle, n: 5000, seed: 7, swapSeats: true };
  const defensive = () => ({ speed: 0, life: 5, attack: 2, bigAttack: 0 });
  // Two runs at once take turns on this thread, and must not disturb each other.
  const [byObject, , byName] = await Promise.all([
    simulate({ ...experiment, strategies: [defensive] }),
    simulate({ ...experiment, strategies: [defensive], seed: 8 }),
    simulate({ ...experiment, strategies: ['defensive'] }, { workers: 2 }),
  ]);
  const { cells } = await simJson('run battle --strategy defensive --n 5000 --seed 7 --swap-seats --no-save');
  expect(byName.cells).toEqual(cells);
  expect(byObject.cells).toEqual(cells);
});

test('an abort rejects, and what was played is saved', async () => {
  const out = join(scratch(), 'run');
  const stop = new AbortController();
  const onProgress = ({ done, total }) => done > 0 && total === 1e11 && stop.abort();
  await expect(simulate({ game: 'mud', n: 1e11 }, { out, signal: stop.signal, onProgress })).rejects.toMatchObject({
    name: 'AbortError',
  });
  expect(recordIn(out).cells[0]).toMatchObject({ stoppedBy: 'interrupt' });
  expect(recordIn(out).cells[0].games).toBeGreaterThan(0);
});

test('a solve reports progress and can be aborted', async () => {
  const stop = new AbortController();
  const onProgress = ({ stage }) => stage === 'solving' && stop.abort();
  await expect(solve(fromRoot('examples/pig.ts'), { signal: stop.signal, onProgress })).rejects.toMatchObject({
    name: 'AbortError',
  });
});

test.each([
  [{ game: 'battle', strategy: 'blitz' }, {}, /Did you mean 'strategies'/],
  [{ game: 'battle', workers: 1 }, {}, /belongs in the second argument/],
  [{ game: 'battle' }, { n: 5 }, /belongs in the first argument/],
  [{ game: 'battle', rules: { dice: 0 } }, {}, /dice must be/],
])('bad input %j %j is an InputError', async (experiment, options, message) => {
  const error = await exact(experiment, options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test('a program prints only what it prints itself, writes nothing, and ends by itself', async () => {
  const before = readdirSync(fromRoot());
  const { stdout, stderr } = await node('examples/fair-start.js');
  expect(stderr).toBe('');
  expect(stdout).toMatch(
    /^With a head start of 2, seat 1 wins exactly 50\.367%\.\nSeat 1 wins 50\.\d+% of games .*\n$/,
  );
  expect(readdirSync(fromRoot())).toEqual(before);
});

test('rules, state, actions and parameters are inferred', async () => {
  const files = ['examples', 'templates'].flatMap((folder) =>
    readdirSync(fromRoot(folder))
      .filter((name) => name.endsWith('.ts'))
      .map((name) => join(folder, name)),
  );
  const options = '--ignoreConfig --noEmit --strict --skipLibCheck --module nodenext --target es2023'.split(' ');
  const checked = node('node_modules/typescript/bin/tsc', ...options, ...files, 'test/e2e/own-code/inferred-types.ts');
  expect((await checked.catch((failure) => failure)).stdout).toBe('');
});

test('an interrupted run of an object is not continued by other code', async () => {
  const out = join(scratch(), 'run');
  const experiment = (end) => ({ game: oneStepGame(1, end), n: 3000, seed: 1 });
  let played = 0;
  const failsLate = (table) => (++played > 2500 ? table.win(5) : table.win(0));
  await expect(simulate(experiment(failsLate), { out })).rejects.toThrow(/no seat 5/);
  expect(recordIn(out).cells[0].games).toBeGreaterThan(0);
  const { cells } = await simulate(
    experiment((table) => table.lose()),
    { out },
  );
  expect(cells[0]).toMatchObject({ games: 3000, wins: [0] });
});
