import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { skill } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { reproduceRun } from '../../dist/node/reopen.js';
import { csvFiles, fromRoot, recordIn, scratch, sim, simJson, simProcess } from '../support/sim.js';
import { csvRows } from '../support/simulate.js';

const PIG = fromRoot('examples/pig.ts');

test('search gives the same games on any number of workers', async () => {
  const files = async (workers) => {
    const out = scratch();
    const words = ['--strategy', 'search:budget=20', '--swap-seats', '--n', 300, '--seed', 1, '--games-csv'];
    const { status } = await simProcess([
      'run',
      fromRoot('test/games/liars.ts'),
      ...words,
      '--workers',
      workers,
      '--out',
      out,
    ]);
    expect(status).toBe(0);
    return csvFiles(out);
  };
  expect(await files(3)).toEqual(await files(1));
});

test('a run with rollouts from a file beside its experiment reproduces and replays', async () => {
  const cwd = scratch();
  mkdirSync(join(cwd, 'study'));
  writeFileSync(
    join(cwd, 'study/timid.ts'),
    "export default { name: 'timid', setup: () => ({ turn }) => (turn < 8 ? 'roll' : 'hold') };",
  );
  const strategies = ['search:budget=10,rollouts=timid.ts'];
  writeFileSync(join(cwd, 'study/pig.json'), JSON.stringify({ game: PIG, rules: { target: 20 }, strategies, n: 20 }));
  const { cells } = await simJson('run study/pig.json --out run', { cwd });
  expect(cells[0].strategies[0]).toBe('search:budget=10,rollouts=timid');
  expect(recordIn(join(cwd, 'run')).plan.strategies[0].params.version).toBe(1);
  expect((await sim('reproduce run', { cwd })).status).toBe(0);
  const { game, length } = cells[0].longest;
  expect((await sim(`replay run ${game}`, { cwd })).stdout).toContain(`after ${length} moves`);
  expect(readFileSync(join(cwd, 'run/report.html'), 'utf8')).toContain('Plays games out in its head');
});

describe('the record of a ladder', () => {
  const asked = { game: PIG, rules: { target: 12 }, budget: 50, n: 60, seed: 1 };

  test('reproduces, and each figure is that of `sim run`', async () => {
    const out = scratch();
    const { ladder, thought } = await skill(asked, { out, workers: 1 });
    expect((await sim(['reproduce', out])).status).toBe(0);
    expect(csvRows(readFileSync(join(out, 'ladder.csv'), 'utf8')).map(({ strategy }) => strategy)).toEqual(
      ladder.map(({ strategy }) => strategy),
    );
    expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('What more thought is worth');
    const flags =
      '--set target=12 --strategy search:budget=50 --opponent search:budget=10 --swap-seats --n 60 --seed 1';
    const { cells } = await simJson(['run', PIG, ...flags.split(' '), '--no-save']);
    expect(cells[0].share.value).toBe(thought[1].share);
  });

  test("keeps the solver's budget for a resume", async () => {
    const [out, stop] = [scratch(), new AbortController()];
    const onProgress = ({ task }) => task === 'Playing the ladder' && stop.abort();
    const small = { ...asked, budget: 10 };
    await expect(skill(small, { out, workers: 1, maxStates: 50, signal: stop.signal, onProgress })).rejects.toThrow();
    expect(await simJson(['resume', out])).toMatchObject({ maxStates: 50, unsolved: expect.stringContaining('50') });
    expect((await sim(['reproduce', out, '--max-states', '1e6'])).status).toBe(0);
    expect(readFileSync(join(out, 'report.html'), 'utf8')).toContain('--max-states 50');
  });

  test('is not played again once the check is called off', async () => {
    const out = scratch();
    await skill({ ...asked, budget: 10 }, { out, workers: 1 });
    const heard = [];
    const options = { workers: 1, signal: AbortSignal.abort(), onProgress: (progress) => heard.push(progress) };
    await expect(reproduceRun(out, options)).rejects.toThrow(/abort/);
    expect(heard).toEqual([]);
  });

  test('resumes to the same answer', async () => {
    const [out, stop] = [scratch(), new AbortController()];
    const onProgress = ({ task }) => task === 'Playing the ladder' && stop.abort();
    await expect(skill(asked, { out, workers: 1, signal: stop.signal, onProgress })).rejects.toThrow();
    expect(Object.keys(recordIn(out).work).length).toBeGreaterThan(0);
    const [resumed, whole] = [await simJson(['resume', out]), await skill(asked, { workers: 1 })];
    expect(resumed).toMatchObject({ complete: true, ladder: whole.ladder, games: whole.games });
  });
});
