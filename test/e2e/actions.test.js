import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { chartsOn, describeInBrowser, openReport } from '../support/browser.js';
import { csvOf, describeWithRedis, resumed, startRun, startServer, startWorker } from '../support/cluster.js';
import { fromRoot, recordIn, scratch, sim } from '../support/sim.js';
import { csvRows } from '../support/simulate.js';

const MARKET = fromRoot('examples/market.ts');
const run = (flags, server) => startRun([MARKET, ...`--actions --swap-seats --seed 1 ${flags}`.split(' ')], server);

test('the figures are the same on several workers and after a resume, and they reproduce', async () => {
  const whole = run('--n 6000 --workers 1');
  const files = await csvOf(whole);
  expect(csvRows(files['actions.csv'])[0]).toMatchObject({ action: 'thief', measure: 'share', verdict: 'better' });
  expect((await whole.done).stdout).toMatch(/^thief .* better$.*association, not cause.*--ban ACTION/ms);
  expect(await csvOf(run('--n 6000 --workers 2'))).toEqual(files);

  const begun = run('--n 1235');
  await csvOf(begun);
  expect(await csvOf(resumed(begun.folder, '--n', '6000'))).toEqual(files);
  expect(await sim(['reproduce', begun.folder])).toMatchObject({ status: 0 });

  const record = recordIn(begun.folder);
  record.cells[0].actionSums.actions[0].a[1] += '0';
  writeFileSync(join(begun.folder, 'run.json'), JSON.stringify(record));
  expect((await sim(['reproduce', begun.folder])).status).not.toBe(0);
});

test('a banned action is not on offer', async () => {
  const rows = csvRows((await csvOf(run('--n 1000 --ban thief')))['actions.csv']);
  expect(rows.filter(({ action }) => action === 'thief').map(({ offered }) => offered > 0)).toEqual([true, false]);
});

test('an exact answer says that it has no such figures', async () => {
  const { stdout, stderr } = await sim(['exact', fromRoot('examples/pig.ts'), '--set', 'target=5', '--actions']);
  expect(stdout + stderr).toContain('--actions needs `sim run`');
});

describeWithRedis('a cluster', () => {
  test('gives the figures of a local run', async () => {
    const server = await startServer();
    await startWorker(server, ['--load', MARKET]);
    const flags = '--n 3000 --maximize margin';
    expect(await csvOf(run(flags, server))).toEqual(await csvOf(run(flags)));
  });
});

describeInBrowser('the report', () => {
  test('has the charts and the table, in which names stay text', async () => {
    const file = join(scratch(), 'market.ts');
    writeFileSync(file, readFileSync(MARKET, 'utf8').replaceAll("'thief'", "'=<b>thief</b>'"));
    const started = startRun([file, '--actions', '--n', '2000', '--seed', '1']);
    expect((await csvOf(started))['actions.csv']).toContain(",'=<b>thief</b>,");
    const page = await openReport(started.folder);
    const titles = (await chartsOn(page)).map(({ title }) => title);
    expect(titles.slice(0, 2)).toEqual(['Which actions go with a better result', 'How often each action is taken']);
    expect(await page.locator('#actions td').first().textContent()).toBe('=<b>thief</b>');
    expect(await page.locator('#actions').textContent()).toMatch(/association, not cause.*--ban/s);
  });
});
