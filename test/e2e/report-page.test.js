import { copyFileSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { compile } from 'vega-lite';
import { beforeAll, describe, expect, test } from 'vitest';
import { downloadsSection, packFiles } from '../../src/report/html/downloads.js';
import {
  chartsDrawn,
  describeInBrowser,
  downloadBy,
  figure,
  openReport,
  shownTooltip,
  tableRows,
  tooltipAt,
} from '../support/browser.js';
import { csvRows, runFolder } from '../support/report-runs.js';
import { csvFiles, recordIn, scratch, sim, simJson } from '../support/sim.js';

const RANKING = 'The strategies, ranked';
const pageText = (folder) => readFileSync(join(folder, 'report.html'), 'utf8');
const commandsIn = (folder) => [...pageText(folder).matchAll(/<code>sim (.*?)<\/code>/g)].map(([, words]) => words);

/** 35 cells, which is more than a page of the table. */
let folder;
beforeAll(async () => {
  folder = await runFolder('run battle --set dice=4 --strategy every --n 200');
});

describe('the page as a file', () => {
  test('names no path of this computer, and is the same when written again', async () => {
    const first = pageText(folder);
    expect(first).not.toContain(dirname(folder));
    await sim('report out', { cwd: dirname(folder) });
    expect(pageText(folder) === first).toBe(true);
  });

  test('its commands reproduce the run and replay the longest game', async () => {
    const own = await runFolder(
      'run battle --preset short --set sides=8 --strategy blitz,turtle --sweep dice=4,5 --swap-seats --confidence 99% --n 100',
    );
    const [[asFlags, reproduce, replay], cwd] = [commandsIn(own), own];
    const [reproduced, replayed, again] = await Promise.all([
      sim(reproduce, { cwd }),
      simJson(replay, { cwd }),
      simJson(`${asFlags} --no-save`),
    ]);
    expect([reproduce, reproduced.status]).toEqual(['reproduce .', 0]);
    expect(replayed.length).toBe(Math.max(...csvRows(own, 'summary.csv').map((row) => row.max_length)));
    expect(again.cells).toEqual(recordIn(own).cells);
  });

  test('a CSV file too large to pack is linked, and the page says so', () => {
    const names = ['large.csv', 'small.csv'];
    const packed = packFiles(
      [2_000_001, 1].map((rows, at) => ({ name: names[at], pieces: () => ['1\n'.repeat(rows)] })),
    );
    expect(Object.keys(packed)).toEqual(['small.csv']);
    expect(downloadsSection(names, packed).source).toMatch(/small\.csv.*not inside this page.*href="large\.csv"/s);
  });
});

describeInBrowser('the page in a browser', () => {
  test('the table sorts, pages and filters', async () => {
    const page = await openReport(folder);
    const column = async (heading) => (await tableRows(page)).map((row) => row[heading]);
    const click = (name) => page.getByRole('button', { name }).click();
    const wins = csvRows(folder, 'summary.csv')
      .map((row) => row.wins)
      .sort((a, b) => b - a);
    await click(/^Win rate/);
    expect(await column('Wins')).toEqual(wins.slice(0, 25));
    await click('Next');
    expect(await column('Wins')).toEqual(wins.slice(25));
    await click(/^Win rate/);
    expect(await column('Wins')).toEqual(wins.toReversed().slice(0, 25));
    await click(/^Strategy/);
    await page.getByRole('searchbox').fill('3/0/');
    expect(await column('Strategy')).toEqual(['0/3/0/1', '1/3/0/0', '3/0/0/1', '3/0/1/0']);
  });

  test('sent on its own, it saves its data and its charts', async () => {
    const alone = scratch();
    copyFileSync(join(folder, 'report.html'), join(alone, 'report.html'));
    const page = await openReport(alone, { colorScheme: 'dark' });
    for (const [name, text] of Object.entries(csvFiles(folder))) {
      const saved = await downloadBy(page.getByRole('link', { name }));
      expect([saved.name, String(saved.bytes)]).toEqual([name, text]);
    }
    const save = (name) => downloadBy(figure(page, RANKING).getByRole('button', { name }));
    const svg = await save('SVG');
    expect(svg.name).toBe('the-strategies-ranked-first-20-of-35.svg');
    expect(String(svg.bytes)).toMatch(/^<svg.*fill="#ffffff".*>The strategies, ranked</s);
    const { bytes: png } = await save('PNG');
    expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1600]);
    const spec = JSON.parse((await save('Vega-Lite')).bytes);
    expect(spec.data.values[0].value).toBe(Math.max(...csvRows(folder, 'summary.csv').map((row) => row.win_rate)));
    expect(compile(spec).spec.title.text).toBe(RANKING);
  });

  test('without scripts it has the finding, the table and the rules', async () => {
    const page = await openReport(folder, { javaScriptEnabled: false });
    expect(await page.locator('#finding').innerText()).toBe(recordIn(folder).finding);
    expect((await tableRows(page)).map((row) => row.Wins)).toEqual(
      csvRows(folder, 'summary.csv').map((row) => row.wins),
    );
    expect(await page.locator('#charts').isVisible()).toBe(false);
    expect(await page.locator('#rules .marked').innerText()).toMatch(/^dice\s+4 changed default 7/);
    expect(await page.locator('#rules tr:has(.house) th').allTextContents()).toEqual([
      'pointsToWin',
      'knockout',
      'speedTie',
      'penaltyWhen',
    ]);
  });

  test('it fits a phone, follows the colour scheme, and prints light', async () => {
    const page = await openReport(folder, { viewport: { width: 360, height: 700 }, colorScheme: 'dark' });
    const look = () =>
      page.$eval('.plot svg', (svg) => `${svg.getAttribute('width')} ${getComputedStyle(svg).backgroundColor}`);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
    expect(await look()).toBe('314 rgb(26, 31, 39)');
    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    expect(await look()).toBe('660 rgb(255, 255, 255)');
    await page.evaluate(() => dispatchEvent(new Event('afterprint')));
    await chartsDrawn(page);
    expect(await look()).toBe('314 rgb(26, 31, 39)');
    await page.emulateMedia({ colorScheme: 'light' });
    await expect.poll(look, { timeout: 60_000 }).toBe('314 rgb(255, 255, 255)');
  });

  test('a tap shows a tooltip that stays on a narrow screen', async () => {
    const page = await openReport(folder, { viewport: { width: 360, height: 700 }, hasTouch: true });
    await figure(page, RANKING).locator('.mark-rect path').first().tap({ force: true });
    const [best] = recordIn(folder).groups[0].ranking;
    expect((await shownTooltip(page))[0]).toBe(recordIn(folder).cells[best - 1].strategies.join(' against '));
    const { x, width } = await page.locator('#vg-tooltip-element').boundingBox();
    expect([x >= 0, x + width <= 360]).toEqual([true, true]);
  });

  test("users' names appear as typed", async () => {
    const names = ['</script><b>', '<!--<script>', 'a.b[0]', "it's", '"$&" \\ &amp;', 'constructor'];
    const mixes = names.map((name, at) => ({ name, mix: { [`${at}/${7 - at}/0/0`]: 1 } }));
    const experiment = {
      name: names[0],
      description: names[1],
      game: 'battle',
      strategies: mixes,
      sweep: { sides: [6, 8] },
    };
    const page = await openReport(
      await runFolder('run names.json --n 50', { 'names.json': JSON.stringify(experiment) }),
    );
    expect([await page.title(), await page.locator('h1').innerText()]).toEqual([names[0], names[0]]);
    expect(await page.locator('.question').innerText()).toBe(names[1]);
    expect((await tableRows(page)).map((row) => row.Strategy)).toEqual([...names, ...names]);
    expect(await page.locator('figure').first().locator('.role-legend-label').allTextContents()).toEqual(
      expect.arrayContaining(names),
    );
    const ranking = figure(page, RANKING);
    expect(await ranking.locator('.role-axis-label text').allTextContents()).toEqual(expect.arrayContaining(names));
    for (const label of names)
      expect((await tooltipAt(ranking, { label }))[0]).toBe(`${label} against random, sides=6`);
  });
});
