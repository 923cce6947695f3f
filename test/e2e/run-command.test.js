import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { terminalSummary } from '../../src/report/terminal/summary.js';
import { wilson } from '../../src/stats/intervals.js';
import { csvFiles, fromRoot, recordIn, scratch, sim, simJson, simProcess } from '../support/sim.js';
import { csvRows, runOnThreads, simulate, sum } from '../support/simulate.js';

test('sim run prints the result, saves it, and gives the command that reproduces it', async () => {
  const { status, stdout, cwd } = await simProcess('run Battle --strategy Defensive --n 20k --seed 42');
  const [, again] = /^Reproduce +sim (reproduce results\/battle-\w{8})$/m.exec(stdout);
  const folder = join(cwd, again.split(' ')[1]);
  const [cell] = recordIn(folder).cells;
  expect(status).toBe(0);
  expect(cell.winRate).toEqual(wilson(cell.wins[0], 20_000, 0.95));
  expect(stdout).toContain(`${(cell.wins[0] / 200).toFixed(1)}% (95% interval`);
  expect(stdout).toContain(`20,000: ${cell.wins[0].toLocaleString('en')} wins`);
  for (const line of [/^Length +4\.2\d+ rounds/m, /^Seed +42$/m, /^Speed .* games a second/m])
    expect(stdout).toMatch(line);
  expect(readdirSync(folder).sort()).toEqual([
    'lengths.csv',
    'metric-outcomes.csv',
    'metric-values.csv',
    'metrics.csv',
    'report.html',
    'run.json',
    'summary.csv',
  ]);

  const files = csvFiles(folder);
  const [summary] = csvRows(files['summary.csv']);
  expect(summary).toMatchObject({ strategy: 'defensive', opponent: 'random', games: '20000', wins: `${cell.wins[0]}` });
  expect(Number(summary.win_rate_low)).toBe(Number(cell.winRate.low.toPrecision(12)));
  const rounds = sum(csvRows(files['lengths.csv']).map(({ length, games }) => length * games));
  expect(Number(summary.mean_length)).toBe(rounds / 20_000);
  expect(await sim(again, { cwd })).toMatchObject({ status: 0, stdout: expect.stringContaining('Reproduced') });
});

test('a seed that was drawn is reported, and gives the same games again', async () => {
  const cwd = scratch();
  const result = await simJson('run mud --n 500 --no-save', { cwd });
  expect(result).toMatchObject({ format: 1, stream: 1, game: 'mud', comparisons: [] });
  expect((await simulate({ game: 'mud', n: 500, seed: result.seed })).cells).toEqual(result.cells);
  expect((await simulate({ game: 'mud', n: 1 })).seed).not.toBe(result.seed);
  expect(readdirSync(cwd)).toEqual([]);
});

test('a game that never ends stops at the first checkpoint, as unfinished', async () => {
  const { status, stdout, stderr, cwd } = await sim(
    'run battle --strategy 7/0/0/0 --opponent 7/0/0/0 --n 1e6 --out run',
  );
  expect(status).toBe(0);
  expect(stderr).toMatch(/1,000 games .* unfinished.* game 1 /);
  expect(stdout).not.toContain('%');
  const [cell] = recordIn(join(cwd, 'run')).cells;
  expect(cell).toMatchObject({
    games: 1000,
    unfinished: 1000,
    draws: 0,
    losses: 0,
    length: null,
    stoppedBy: 'unfinished',
  });
  expect(csvRows(csvFiles(join(cwd, 'run'))['summary.csv'])[0].mean_length).toBe('');
});

test('the CSV files have the same bytes with 1, 2 and 5 workers and any chunk size', async () => {
  const experiment = {
    game: 'battle',
    strategies: ['comeback', 'uniform'],
    sweep: { dice: [5, 7] },
    swapSeats: true,
    n: 3333,
    seed: 1,
  };
  const files = [];
  for (const options of [{ workers: 1 }, { workers: 2, taskGames: 61 }, { workers: 5, taskGames: 1001 }]) {
    const out = scratch();
    await runOnThreads(experiment, { ...options, out, gamesCsv: true });
    files.push(csvFiles(out));
  }
  expect(Object.keys(files[0])).toEqual([
    'comparisons.csv',
    'games.csv',
    'lengths.csv',
    'metric-outcomes.csv',
    'metric-values.csv',
    'metrics.csv',
    'summary.csv',
  ]);
  expect(files.slice(1)).toEqual([files[0], files[0]]);
});

test('flags spell the same experiment as a file, and override it', async () => {
  const file = fromRoot('experiments/battle-strategies.yaml');
  const flags =
    '--strategy blitz --strategy turtle,comeback --sweep points-to-win=2..3 --set knockout=zero --swap-seats --n 300';
  const fromFlags = await simJson(['run', file, '--no-save', ...flags.split(' ')]);
  const strategies = ['blitz', 'turtle', 'comeback'];
  const settings = { sweep: { pointsToWin: [2, 3] }, rules: { knockout: 'zero' }, swapSeats: true, n: 300, seed: 42 };
  expect(fromFlags.cells).toEqual((await simulate({ game: 'battle', strategies, ...settings })).cells);
});

test("sim list shows the games, and one game's rules, house rules, presets, strategies and metrics", async () => {
  const [{ games }, { stdout }] = await Promise.all([simJson('list'), sim('list BATTLE')]);
  expect(games.map(({ name }) => name)).toEqual(['goal', 'battle', 'mud']);
  for (const line of [
    /^pointsToWin +3 .*\n +House rule/m,
    /^short +pointsToWin=2$/m,
    /^defensive +0\/5\/2\/0/m,
    /^comebacks /m,
  ]) {
    expect(stdout).toMatch(line);
  }
});

test.each([
  [1, '0.25'],
  [49_380, '12,300'],
  [1e7, '2.5 million'],
])('%i games in four seconds are %s a second', async (games, rate) => {
  const summary = terminalSummary(await simulate({ game: 'goal', n: 1 }), { games, seconds: 4, workers: 1, files: [] });
  expect(summary).toContain(` ${rate} games a second`);
});

test('the real command refuses on standard error, with status 2', async () => {
  const { cwd, ...ending } = await simProcess('run battle --strategy defensiv --json');
  expect(ending).toMatchObject({
    status: 2,
    stdout: '',
    stderr: "Error: Unknown strategy 'defensiv'. Did you mean 'defensive'?\n",
  });
  expect(readdirSync(cwd)).toEqual([]);
});

test('the stop at precision is the same with any number of workers and any chunk size, also at 100% and 0% wins', async () => {
  const one = { dice: 1, sides: 1, bustOn: [] };
  const variants = { always: { ...one, winOn: [1], loseOn: [] }, never: { ...one, winOn: [], loseOn: [1] }, usual: {} };
  const experiment = { game: 'goal', variants, precision: 0.003, seed: 1 };
  const { cells, comparisons } = await simulate(experiment);
  expect(cells.map(({ games, winRate }) => [games, winRate.value])).toEqual([
    [1500, 1],
    [1500, 0],
    [120_000, expect.closeTo(0.38, 2)],
  ]);
  for (const options of [{ workers: 1 }, { workers: 2, taskGames: 777 }, { workers: 5 }]) {
    const { result } = await runOnThreads(experiment, options);
    expect([result.cells, result.comparisons]).toEqual([cells, comparisons]);
  }
});
