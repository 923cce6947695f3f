import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chartsOn, describeInBrowser, figure, openReport, tooltipAt } from '../support/browser.js';
import { csvOf, describeWithRedis, startRun, startServer, startWorker } from '../support/cluster.js';
import { csvFiles, fromRoot, scratch, sim, simJson } from '../support/sim.js';
import { csvRows, sum } from '../support/simulate.js';

const DRAGON = fromRoot('examples/dragon.ts');

test('shows the fights that end at 0 hit points, and what the wins end at', async () => {
  const rules = '--set monsterDamage=3d8+3 --set monsterHit=7 --n 20000 --seed 1 --workers 1 --out run';
  const { stdout, cwd } = await sim(['run', fromRoot('test/games/skirmish.ts'), ...rules.split(' ')]);
  const [, atZero, inWins] = stdout.match(/hpLeft hides that (\d+)% of games end at 0, and that it averages ([\d.]+)/);

  expect(Math.abs(inWins - 33.6)).toBeLessThan(0.5);
  expect(stdout).not.toContain('taken hides');

  const files = csvFiles(join(cwd, 'run'));
  const [{ losses, wins }] = csvRows(files['summary.csv']);
  expect(Number(atZero)).toBe(Math.round(losses / 200));
  const ofHp = (name) => csvRows(files[name]).filter(({ metric }) => metric === 'hpLeft');
  expect(ofHp('metric-values.csv')[0]).toMatchObject({ from: '0', to: '0', games: losses, won: '0' });
  expect(ofHp('metric-outcomes.csv')).toMatchObject([
    { outcome: 'won', games: wins },
    { outcome: 'not_won', games: losses, mean: '0' },
  ]);
});

test.each([false, true])('agrees with the rows of games.csv, with seats swapped: %s', async (swapped) => {
  const flags = `--n 900 --seed 2 --workers 1 --games-csv --out run${swapped ? ' --swap-seats' : ''}`;
  const cwd = scratch();
  const line = ['run', 'mud', '--set', 'players=3', ...flags.split(' ')];
  const [{ distributions }] = (await simJson(line, { cwd })).cells;
  const games = csvRows(csvFiles(join(cwd, 'run'))['games.csv']);
  expect(distributions).toHaveLength(10);
  for (const { name, player, bins, won } of distributions) {
    const column = player === null ? name : `${name}_${player}`;
    const wins = games.filter(({ winner }) => Number(winner) === (player ?? 1));
    const count = (some, value) => some.filter((game) => Number(game[column]) === value).length;
    const values = [...new Set(games.map((game) => Number(game[column])))].sort((a, b) => a - b);
    expect(bins).toEqual(values.map((value) => [value, count(wins, value), count(games, value) - count(wins, value)]));
    expect(won.mean).toBeCloseTo(sum(wins.map((game) => Number(game[column]))) / wins.length, 10);
  }
});

test('players who win together are a team, and not rivals', async () => {
  const { stdout, cwd } = await sim([
    'run',
    DRAGON,
    ...'--sweep potions=0,2 --n 300 --seed 1 --workers 1 --out run'.split(' '),
  ]);
  expect(stdout).toContain('careful teamed with careful wins from');
  expect(stdout).not.toMatch(/against|seat/i);
  await sim('report run', { cwd });
  expect(readFileSync(join(cwd, 'run/report.html'), 'utf8')).toContain('careful teamed with careful wins from');
  const rivals = await simJson(['run', fromRoot('test/faults/all-lose.js'), '--n', 10, '--workers', 1]);
  expect(rivals.facts).not.toHaveProperty('cooperative');
});

test('a run to a precision has the figures of a run of as many games', async () => {
  const run = (...flags) => simJson(['run', DRAGON, '--actions', '--seed', 1, '--workers', 1, ...flags]);
  const [cell] = (await run('--precision', '3%')).cells;
  expect(cell).toMatchObject({ stoppedBy: 'precision', course: { games: cell.games } });
  expect((await run('--n', cell.games)).cells).toEqual([{ ...cell, stoppedBy: 'n' }]);
});

test('a record without distributions says so, and shows none of its later games once it is resumed', async () => {
  const cwd = scratch();
  cpSync(fromRoot('test/release-1/runs/run'), join(cwd, 'run'), { recursive: true });
  const { experiment } = await simJson('resume run --workers 1', { cwd });
  const { cells, warnings } = await simJson(`resume run --workers 1 --n ${experiment.n + 500}`, { cwd });
  expect(cells[0].games).toBe(experiment.n + 500);
  expect(cells[0]).not.toHaveProperty('distributions');
  expect(warnings.join()).toContain('cannot show the distributions of metrics');
  expect(csvFiles(join(cwd, 'run'))).not.toHaveProperty(['metric-values.csv']);
  expect(await simJson('reproduce run --workers 1', { cwd })).toMatchObject({ reproduced: true });
});

test('a resumed run has the files of one played at a stretch on several workers, and reproduces', async () => {
  const cwd = scratch();
  const run = (n, out, workers = 1) =>
    simJson(['run', DRAGON, '--n', n, '--seed', 3, '--workers', workers, '--out', out], { cwd });
  await run(1500, 'whole', 3);
  await run(333, 'parts');
  await simJson('resume parts --n 1500 --workers 1', { cwd });
  expect(csvFiles(join(cwd, 'parts'))).toEqual(csvFiles(join(cwd, 'whole')));
  expect(csvFiles(join(cwd, 'parts'))['course.csv']).toContain('1,dragon,,1,1500,');
  expect(await simJson('reproduce parts --workers 1', { cwd })).toMatchObject({ reproduced: true });
});

test('a run that began before its game had tracks shows no course of its later games', async () => {
  const cwd = scratch();
  const text = readFileSync(DRAGON, 'utf8');
  writeFileSync(join(cwd, 'game.ts'), text.replace(/^ *(tracks:|table\.track).*$/gm, ''));
  await simJson('run game.ts --n 200 --seed 3 --workers 1 --out run', { cwd });
  writeFileSync(join(cwd, 'game.ts'), text);
  const {
    cells: [cell],
    warnings,
  } = await simJson('resume run --n 400 --force --workers 1', { cwd });
  expect(warnings.join()).toContain('cannot show the course of the games');
  expect([cell.games, cell.course]).toEqual([400, undefined]);
  expect(csvFiles(join(cwd, 'run'))).not.toHaveProperty(['course.csv']);
});

describeWithRedis('a cluster', () => {
  test('gives the distributions and the course of a local run', async () => {
    const server = await startServer();
    await startWorker(server, ['--load', DRAGON]);
    const experiment = [DRAGON, '--n', '5000', '--seed', '4', '--swap-seats'];
    const local = await csvOf(startRun(experiment));
    expect(Object.keys(local)).toEqual(expect.arrayContaining(['course.csv', 'metric-values.csv']));
    expect(await csvOf(startRun(experiment, server))).toEqual(local);
  });
});

describeWithRedis('a cluster, with a strategy for each player', () => {
  test('gives the figures of a local run, for bans and actions under an objective', async () => {
    const game = fromRoot('examples/twelve.ts');
    const server = await startServer();
    await startWorker(server, ['--load', game]);
    const flags = '--seats random,stand,stand:margin=1 --swap-seats --ban draw --actions --maximize score';
    const experiment = [game, ...`${flags} --n 3000 --seed 4`.split(' ')];
    const local = await csvOf(startRun(experiment));
    expect(Object.keys(local)).toEqual(expect.arrayContaining(['players.csv', 'actions.csv', 'comparisons.csv']));
    expect(await csvOf(startRun(experiment, server))).toEqual(local);
  });
});

describeInBrowser('the report', () => {
  test.each([[[]], [['--sweep', 'potions=1..2']]])('draws metrics and tracks, with the flags %j', async (flags) => {
    const cwd = scratch();
    const line = ['run', DRAGON, ...'--n 2000 --seed 5 --workers 1 --out run'.split(' '), ...flags];
    const [{ course, losses }] = (await simJson(line, { cwd })).cells;
    const page = await openReport(join(cwd, 'run'));
    const titles = ['How each metric is spread', 'The course of a game', 'Wins by how long a game has lasted'];
    const drawn = (await chartsOn(page)).filter(({ title, marks }) => titles.includes(title) && marks > 5);
    expect(drawn.map(({ title }) => title)).toEqual(titles);
    const [spread, tracks] = titles.map((title) => figure(page, title));
    expect(await tooltipAt(spread, { outcome: 'Not won' })).toContain(
      `${losses.toLocaleString('en')} of 2,000 finished games, 0 of them won`,
    );
    expect(await tooltipAt(tracks, { series: 'All', x: 6 })).toContain(
      `${course.lasted[6].games.toLocaleString('en')} games lasted so long`,
    );
    expect(await tracks.innerText()).toContain('only of the games still going');
  });
});
