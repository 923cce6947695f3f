import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, afterEach, describe, expect } from 'vitest';

const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

if (executablePath === undefined) {
  if (process.env.CI) throw new Error('The tests of the report need chromium on the PATH.');
  console.warn('Skipping the tests that open the report: there is no chromium on the PATH.');
}

export const describeInBrowser = describe.skipIf(executablePath === undefined);

let browser;
const opened = [];

/** Every page that a test opens has to stay silent and ask for nothing. */
afterEach(async () => {
  const pages = opened.splice(0);
  await Promise.all(pages.map(({ page }) => page.close()));
  expect(pages.flatMap(({ complaints }) => complaints)).toEqual([]);
});

afterAll(async () => (await browser)?.close());

export const chartsDrawn = (page) =>
  page.waitForFunction(() => [...document.querySelectorAll('figure')].every(({ ariaBusy }) => ariaBusy === 'false'));

/** Opens a run folder's report offline. `options` are those of a Playwright context. */
export async function openReport(folder, options = {}) {
  browser ??= chromium.launch({ executablePath });
  const page = await (await browser).newPage({ offline: true, viewport: { width: 1200, height: 900 }, ...options });
  const url = pathToFileURL(join(folder, 'report.html')).href;
  const complaints = [];
  opened.push({ page, complaints });
  page.setDefaultTimeout(60_000);
  page.on('console', (message) => complaints.push(`${message.type()}: ${message.text()}`));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on('request', (request) => {
    if (request.url() !== url && !/^(blob|data):/.test(request.url())) complaints.push(`request: ${request.url()}`);
  });
  await page.goto(url);
  if (options.javaScriptEnabled !== false) await chartsDrawn(page);
  return page;
}

export const figure = (page, title) =>
  page.locator('figure', { has: page.getByRole('heading', { name: title, exact: true }) });

/** For each chart: its title, how many shapes of data can be seen in it, and the titles of its axes. */
export const chartsOn = (page) =>
  page.$$eval('figure', (figures) =>
    figures.map((each) => {
      const canvas = each.querySelector('canvas');
      const pixels = canvas?.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data;
      const shapes = [...each.querySelectorAll('.role-mark path')].filter(
        (path) => path.getAttribute('fill') !== 'transparent' && path.getBBox().width * path.getBBox().height > 0,
      );
      return {
        title: each.querySelector('h2').textContent,
        marks: shapes.length,
        colours: canvas ? new Set(new Uint32Array(pixels.buffer)).size : null,
        axes: [...each.querySelectorAll('.role-axis-title')].map((axis) => axis.textContent),
      };
    }),
  );

/** The lines of the tooltip that shows with the pointer on the last-drawn mark whose row has these fields. */
export async function tooltipAt(chart, fields) {
  const marks = chart.locator('.role-mark path');
  const index = await marks.evaluateAll(
    (paths, wanted) =>
      paths.findLastIndex(({ __data__ }) =>
        Object.entries(wanted).every(([key, value]) => __data__.datum[key] === value),
      ),
    fields,
  );
  expect(index).toBeGreaterThanOrEqual(0);
  await marks.nth(index).hover({ force: true });
  return shownTooltip(chart.page());
}

export const shownTooltip = async (page) => (await page.locator('#vg-tooltip-element.visible').innerText()).split('\n');

/** Clicks, and returns the file that the page saves. */
export async function downloadBy(control) {
  const [download] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The rows that the table shows, as objects by heading. */
export const tableRows = (page) =>
  page.$eval('#cells table', ({ rows: [head, ...rows] }) =>
    rows.map(({ cells }) =>
      Object.fromEntries([...cells].map((cell, at) => [head.cells[at].textContent, cell.textContent])),
    ),
  );
