import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ask } from '../../src/node/ask.js';
import { openJob } from '../../src/node/open-job.js';
import { chartsOn, describeInBrowser, openReport, tableRows } from '../support/browser.js';
import { csvOf, describeWithRedis, resumed, startRun, startServer, startWorker } from '../support/cluster.js';
import { csvRows, runFolder } from '../support/report-runs.js';
import { csvFiles, fromRoot, recordIn, scratch, sim, simJson } from '../support/sim.js';

const PIG = fromRoot('examples/pig.ts');
const EXPERIMENT = {
  game: PIG,
  rules: { target: 30 },
  strategies: ['hold'],
  sweep: { 'strategy.at': '3,6,10,15,30' },
  seed: 'r',
  untilBest: true,
};
const RACE = [
  PIG,
  ...'--set target=30 --strategy hold --sweep strategy.at=3,6,10,15,30 --seed r --until-best'.split(' '),
];

let whole;
const wholeRace = () => {
  whole ??= csvOf(startRun([...RACE, '--games-csv', '--workers', '1']));
  return whole;
};

test('the terminal, the JSON and the files agree on when each cell was dropped', async () => {
  const { folder, done } = startRun(RACE);
  const { stdout } = await done;
  const [{ standings }] = recordIn(folder).races;
  const [rows, summary] = ['race.csv', 'summary.csv'].map((name) => csvRows(folder, name));
  expect(new Set(standings.map(({ droppedAt }) => droppedAt)).size).toBeGreaterThan(2);
  for (const [at, { cell, droppedAt }] of standings.slice(1).entries()) {
    expect(stdout).toMatch(
      new RegExp(`^${summary[cell - 1].strategy} .*dropped at ${droppedAt.toLocaleString('en')} games`, 'm'),
    );
    expect(rows[at + 1]).toMatchObject({
      cell: String(cell),
      dropped_at: String(droppedAt),
      gap_games: String(droppedAt),
    });
    expect(summary[cell - 1]).toMatchObject({ games: String(droppedAt), stopped_by: 'dropped' });
  }
  for (const { baseline, games } of csvRows(folder, 'comparisons.csv')) expect(games).toBe(summary[baseline - 1].games);
  const files = csvFiles(folder);
  rmSync(join(folder, 'race.csv'));
  expect((await sim(['report', folder])).status).toBe(0);
  expect(csvFiles(folder)).toEqual(files);
});

test('a file that asks for a race can still be checked', async () => {
  const file = join(scratch(), 'race.json');
  writeFileSync(
    file,
    JSON.stringify({ game: 'mud', rules: { target: 10 }, sweep: { hotRodTurns: '1..2' }, untilBest: true }),
  );
  expect(await sim(['check', file])).toMatchObject({ status: 0, stdout: expect.stringContaining('structure') });
});

test('an experiment file on three workers gives the same bytes', async () => {
  const file = join(scratch(), 'race.json');
  writeFileSync(file, JSON.stringify(EXPERIMENT));
  expect(await csvOf(startRun([file, '--games-csv', '--workers', '3']))).toEqual(await wholeRace());
  expect((await simJson(['exact', file, '--set', 'target=5', '--no-save'])).races).toBeUndefined();
});

test.each([1000, 1499])('a race that ran out at %i games goes on as if it had never stopped', async (n) => {
  const begun = startRun([...RACE, '--games-csv', '--n', String(n)]);
  await csvOf(begun);
  expect(recordIn(begun.folder).races[0].ending).toBe('n');
  expect(await csvOf(resumed(begun.folder, '--n', '1e6'))).toEqual(await wholeRace());
});

test.each([1500, 5000, 5900])(
  'so does one that was interrupted after %i games, even with its rows lost',
  async (games) => {
    const folder = join(scratch(), 'run');
    const stop = new AbortController();
    const job = await openJob(EXPERIMENT, {}, { workers: 1 });
    const openBackend = async (...given) => {
      const backend = await job.host.openBackend(...given);
      const play = backend.play.bind(backend);
      let sent = 0;
      backend.play = (task) => {
        for (const { count } of task.chunks) sent += count;
        if (sent > games) stop.abort();
        return play(task);
      };
      return backend;
    };
    const options = { out: folder, gamesCsv: true, taskGames: 100, signal: stop.signal };
    const { result } = await ask('run', { ...job, host: { ...job.host, openBackend } }, options);
    expect([result.complete, result.races[0].ending, result.races[0].best]).toEqual([false, 'interrupt', null]);
    expect(result.finding).toMatch(/^There is no answer yet/);
    expect((await sim(['reproduce', folder])).status).toBe(0);
    if (games > 5000) rmSync(join(folder, '.games'), { recursive: true });
    expect(await csvOf(resumed(folder))).toEqual(await wholeRace());
  },
);

test('reproducing takes the decisions again, and a damaged record is refused', async () => {
  const run = startRun(RACE);
  await run.done;
  expect((await sim(['reproduce', run.folder])).stdout).toContain('every count is the same');
  const file = join(run.folder, 'run.json');
  const text = readFileSync(file, 'utf8');
  writeFileSync(file, text.replace(/"droppedBy":\d+/, '"droppedBy":1'));
  const edited = await sim(['reproduce', run.folder]);
  expect([edited.status, edited.stdout + edited.stderr]).toEqual([1, expect.stringContaining('droppedBy')]);
  for (const work of [undefined, [{ looked: 'soon' }]]) {
    writeFileSync(file, JSON.stringify({ ...JSON.parse(text), work }));
    expect(await sim(['resume', run.folder])).toMatchObject({ status: 2, stderr: expect.stringContaining('damaged') });
  }
});

describeWithRedis('a race through a cluster', () => {
  test('gives the bytes of a local one', async () => {
    const server = await startServer();
    await Promise.all([1, 2].map(() => startWorker(server, ['--load', PIG])));
    expect(await csvOf(startRun([...RACE, '--games-csv'], server))).toEqual(await wholeRace());
    expect(await server.keys()).toEqual([]);
  });
});

describeInBrowser("a race's page", () => {
  test('compares cells only over shared games, and says when each was dropped', async () => {
    const folder = await runFolder(['run', ...RACE.filter((word) => !['--seed', 'r'].includes(word))]);
    const page = await openReport(folder);
    const charts = await chartsOn(page);
    expect(charts.map(({ title }) => title)).toEqual([
      'Distance from the leader by strategy.at',
      'Distance from the leader',
      'When each was dropped',
      'Other figures',
    ]);
    for (const { title, marks } of charts) expect(marks, title).toBeGreaterThan(0);
    const { races, finding } = recordIn(folder);
    expect(await page.locator('#finding').textContent()).toBe(finding);
    const rows = await tableRows(page);
    for (const [at, { droppedAt }] of races[0].standings.entries())
      expect(JSON.stringify(rows[at])).toContain(
        droppedAt ? `dropped at ${droppedAt.toLocaleString('en')} games` : 'best after',
      );
    expect(await page.locator('main').innerText()).not.toMatch(/NaN|undefined|null|Infinity|\[object/);
    expect(await page.locator('#repeat').innerText()).toContain('--until-best');
  });
});
