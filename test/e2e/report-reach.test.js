import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import {
  accessibilityFaults,
  chartsDrawn,
  describeInBrowser,
  downloadBy,
  figure,
  openReport,
  tableRows,
  tooltipAt,
} from '../support/browser.js';
import { runFolder } from '../support/report-runs.js';
import { recordIn, scratch, sim, simJson } from '../support/sim.js';

const FIVE = 'defensive,aggressive,balanced,blitz,turtle';
const PHONE = { viewport: { width: 390, height: 800 } };

/** Its actions, metrics and strategies have names that objects, or Excel, take amiss. */
const ODD_NAMES = `
import { defineGame, die, integer } from 'dicesim';
import { sides } from './sides.js';
export default defineGame({
  name: 'odd',
  about: 'Roll <b>once</b>.',
  rules: { bonus: integer(0) },
  metrics: { constructor: {}, toString: {} },
  howToPlay: ({ bonus }) => 'Win on 4 or more, with a bonus of ' + bonus + '.',
  setup: ({ bonus }, metrics) => ({
    players: 1,
    start: () => ({}),
    actions: ['constructor', '__proto__', 'Würfel'],
    step(_state, table) {
      const roll = (table.ask(0) === 'Würfel' ? bonus : 0) + table.roll(die(sides));
      table.add(metrics.constructor, roll);
      if (roll > 3) table.win(0);
      else table.lose();
    },
  }),
});`;
const ODD_FILES = { 'odd.js': ODD_NAMES, 'sides.js': 'export const sides = 6;' };

const textsOf = (chart, role) => chart.locator(`.role-${role} text`).allTextContents();

/** Of the figures on the first map's tiles. */
const leastContrast = (chart) =>
  chart.evaluate((frame) => {
    const light = (mark) => {
      const parts = getComputedStyle(mark).fill.match(/[\d.]+/g);
      const [r, g, b] = parts.map((part) => (part <= 10 ? part / 3294.6 : ((part / 255 + 0.055) / 1.055) ** 2.4));
      return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const [tiles, texts] = ['.mark-rect path', '.mark-text text'].map((marks) =>
      [...frame.querySelectorAll(`.role-mark${marks}`)].map(light),
    );
    return Math.min(
      ...texts.map((text, at) => Math.max(text / tiles[at], tiles[at] / text)),
      texts.length > 0 ? 21 : 0,
    );
  });

test('"Repeat it" names no folder, and its commands work where it says', async () => {
  const [home, elsewhere, fresh] = [join(scratch(), 'private-name'), scratch(), scratch()];
  mkdirSync(home);
  for (const place of [home, fresh])
    for (const [name, text] of Object.entries(ODD_FILES)) writeFileSync(join(place, name), text);
  const folder = join(scratch(), 'private-run');
  const first = await simJson(['run', join(home, 'odd.js'), '--n', 50, '--out', folder], { cwd: elsewhere });
  const text = readFileSync(join(folder, 'report.html'), 'utf8');
  expect(text.match(/private-(name|run)|dicesim-\w{6}\b/g)).toBeNull();
  expect(text).toContain('in a folder that holds odd.js, with the files imported from there (sides.js)');
  const [anew, reproduce] = [...text.matchAll(/<code>sim (.*?)<\/code>/g)].map(([, words]) => words);
  expect((await simJson(`${anew} --no-save`, { cwd: fresh })).cells).toEqual(first.cells);
  copyFileSync(join(folder, 'run.json'), join(fresh, 'run.json'));
  expect((await sim(reproduce, { cwd: fresh })).status).toBe(0);
});

test('a fault in the rulebook stops no run', async () => {
  const files = { ...ODD_FILES, 'odd.js': ODD_NAMES.replace("'Win on", "null.text + 'Win on") };
  const { primer } = recordIn(await runFolder('run odd.js --n 5', files)).facts;
  expect([primer.about, primer.rulebook]).toEqual(['Roll <b>once</b>.', undefined]);
});

describeInBrowser('a reader with only the page', () => {
  let roundRobin;
  beforeAll(async () => {
    roundRobin = await runFolder(`run battle --strategy ${FIVE},3/0/0/4,uniform,comeback --round-robin --n 100`);
  });

  test('on a phone sees undecided pairs marked, legible tiles, and the names as the table scrolls', async () => {
    const page = await openReport(roundRobin, PHONE);
    const map = figure(page, 'Who beats whom');
    const undecided = recordIn(roundRobin).roundRobins[0].matchups.filter(
      ({ verdict }) => verdict === 'no clear difference',
    );
    expect(undecided.length).toBeGreaterThan(0);
    expect((await textsOf(map, 'mark')).filter((text) => text.startsWith('~'))).toHaveLength(2 * undecided.length);
    expect(await map.locator('.role-mark path[fill="#a8a8a8"]').count()).toBe(2 * undecided.length);
    expect(await leastContrast(map)).toBeGreaterThanOrEqual(4.5);
    await page.emulateMedia({ colorScheme: 'dark' });
    await map.locator('svg[style*="rgb(26, 31, 39)"]').waitFor();
    expect(await leastContrast(map)).toBeGreaterThanOrEqual(4.5);

    const name = page.locator('#cells td').first();
    const { x } = await name.boundingBox();
    expect(await page.$eval('#cells .scrolls', (box) => Object.assign(box, { scrollLeft: 250 }).scrollLeft)).toBe(250);
    expect((await name.boundingBox()).x).toBe(x);
    expect(await name.evaluate((cell) => cell.textContent + getComputedStyle(cell, '::after').content)).toBe(
      'defensive"against aggressive"',
    );
    await chartsDrawn(page);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test('is told the game, finds a pair, reads tiles by keyboard, copies a command, and prints every row', async () => {
    const page = await openReport(roundRobin, { permissions: ['clipboard-read', 'clipboard-write'] });
    const game = await page.locator('#game').innerText();
    expect(game).toContain('The first to 3 points wins.');
    expect(game).toMatch(/allocation 0\/1\/2\/4 means speed 0, life 1, attack 2 and big attack 4/);
    expect(game).toMatch(/turtle\s+0\/7\/0\/0.*nothing but life/);
    expect(game).toMatch(/3\/0\/0\/4\s+Always plays the allocation/);

    const map = figure(page, 'Who beats whom');
    const order = recordIn(roundRobin).roundRobins[0].ranking.map(({ strategy }) => strategy);
    await map.locator('.plot').focus();
    for (const key of ['ArrowRight', 'ArrowRight', 'ArrowDown']) await page.keyboard.press(key);
    const reading = (await map.locator('.chart-reading').innerText()).split('\n');
    const ring = await map.locator('.ring').boundingBox();
    expect(reading).toEqual(await tooltipAt(map, { y: order[1], x: order[2] }));
    const tile = await map.locator('.role-mark :hover').boundingBox();
    expect(Math.abs(ring.y + ring.height / 2 - tile.y - tile.height / 2)).toBeLessThan(3);

    await page.locator('#repeat button').first().click();
    await page.getByText('Copied').waitFor();
    expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
      await page.locator('code').first().textContent(),
    );

    await page.evaluate(() => dispatchEvent(new Event('beforeprint')));
    expect(await tableRows(page)).toHaveLength(28);
    // Chromium would leave a button out of the headings that it repeats.
    expect(await page.locator('#cells th button').count()).toBe(0);
    await page.evaluate(() => dispatchEvent(new Event('afterprint')));
    const filter = page.getByRole('searchbox');
    await filter.fill('3/0/0/4 vs turtle');
    expect((await tableRows(page)).map((row) => [row.Strategy, row.Opponent])).toEqual([['turtle', '3/0/0/4']]);
    expect((await filter.boundingBox()).y).toBeLessThan((await page.locator('#cells table').boundingBox()).y);
  });

  test('tells long names apart, on the page and in a saved picture with its caption, and compares any two', async () => {
    const folder = await runFolder(
      'run battle --sweep speedTie=coin,simultaneous,first-seat --sweep knockout=zero,below-zero --n 500',
    );
    const page = await openReport(folder, PHONE);
    const chart = figure(page, 'Win rate under each set of rules');
    const names = recordIn(folder).cells.map(({ swept }) => `speedTie=${swept.speedTie},knockout=${swept.knockout}`);
    expect(await textsOf(chart, 'axis-label')).toEqual(expect.arrayContaining(names));
    const title = await chart.locator('.role-axis-title text', { hasText: 'Rules' }).boundingBox();
    const labels = await chart.locator('.role-axis-label', { hasText: 'knockout' }).boundingBox();
    expect(title.x + title.width).toBeLessThan(labels.x);
    const { bytes } = await downloadBy(chart.getByRole('button', { name: 'SVG' }));
    const saved = String(bytes).replace(/<.*?>|\s/g, '');
    for (const text of [...names, await chart.locator('figcaption p').textContent()])
      expect(saved).toContain(text.replace(/\s/g, ''));

    await page.getByLabel('One', { exact: true }).selectOption('speedTie=coin, knockout=below-zero');
    await page.getByLabel('The other').selectOption('speedTie=simultaneous, knockout=zero');
    expect(await page.locator('.pair-picker p').textContent()).toMatch(
      /^(?=.*coin, knockout=below)(?=.*simultaneous, knockout=zero).*cannot be told/,
    );
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test('sees any name drawn, every swept number labelled, and a CSV file that Excel reads', async () => {
    const args = 'run odd.js --strategy every,random --sweep bonus=10,20,30,50,100,1000 --actions --n 200';
    const page = await openReport(await runFolder(args, ODD_FILES), PHONE);
    const names = expect.arrayContaining(['constructor', '__proto__', 'Würfel']);
    const lines = figure(page, 'Win rate by strategy and bonus');
    expect(await textsOf(lines, 'legend-label')).toEqual(names);
    expect(await textsOf(figure(page, 'The strategies, ranked'), 'axis-label')).toEqual(names);
    expect(await textsOf(figure(page, 'How often each action is taken'), 'axis-label')).toEqual(names);
    expect(await lines.locator('.role-axis-label text[opacity="1"]').allTextContents()).toEqual(
      expect.arrayContaining(['10', '20', '30', '50', '100', '1,000']),
    );
    expect(await page.locator('#game').innerText()).toMatch(
      /Roll <b>once<\/b>.*a bonus of 10\..*This is the game with bonus=10/s,
    );
    const { bytes } = await downloadBy(page.getByRole('link', { name: 'summary.csv' }));
    expect(String(bytes)).toMatch(/^\ufeffcell,.*Würfel/s);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test("has a solution's mix without scripts, and reads its map by keyboard", async () => {
    const folder = await runFolder('solve battle --set dice=3');
    const plain = await openReport(folder, { javaScriptEnabled: false });
    expect((await plain.locator('#mix td:first-child').allTextContents()).sort()).toEqual(
      Object.keys(recordIn(folder).cells[0].mix[0]).sort(),
    );
    const page = await openReport(folder, { colorScheme: 'dark' });
    await page.locator('.action-map canvas').focus();
    for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
    expect(await page.locator('.reading').textContent()).toMatch(/^With points\[\d\] 1: /);
    expect(await accessibilityFaults(page)).toEqual([]);
  });

  test.each([
    ['run goal --exact --n 2000', {}],
    ['exact battle --set dice=2 --strategy blitz,turtle --sweep sides=6,8', { colorScheme: 'dark' }],
    ['odds 3d6 vs 2d10', { colorScheme: 'dark', ...PHONE }],
    [`run battle --strategy ${FIVE} --until-best`, PHONE],
    ['skill odd.js --set bonus=2 --n 40 --budget 50 --seed 7 --workers 1', PHONE],
    ['tune goal --vary sides=6..9 --vary dice=3,4 --target win=10%..60% --exact', { colorScheme: 'dark', ...PHONE }],
  ])('meets no barrier that axe-core knows of, nor a page too wide, after sim %s', async (args, options) => {
    const page = await openReport(await runFolder(args, ODD_FILES), options);
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  });
});
