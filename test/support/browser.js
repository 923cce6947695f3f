import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, describe, expect } from 'vitest';
import { launchChromium } from './browsers/chromium.js';
import { launchFirefox } from './browsers/firefox.js';
import { findProgram } from './browsers/programs.js';
import { launchWebKit } from './browsers/webkit.js';
import { until } from './sim.js';

export { downloadBy } from './browsers/chromium.js';

const BROWSERS = {
  chromium: { launch: launchChromium, needs: [['chromium', 'chromium-browser', 'google-chrome']] },
  firefox: { launch: launchFirefox, needs: [['firefox-esr', 'firefox']] },
  webkit: { launch: launchWebKit, needs: [['WebKitWebDriver'], ['xvfb-run']] },
};

const programsOf = (browser) => BROWSERS[browser].needs.map((names) => findProgram(...names));

/** A `describe` that is skipped where the browser is missing. */
export const describeIn = (browser) => describe.skipIf(programsOf(browser).includes(undefined));
export const describeInBrowser = describeIn('chromium');

/** Chromium serves all the files of a process, and Playwright closes it when that ends. */
const LASTING = 'chromium';
globalThis.launchedBrowsers ??= new Map();
const launched = globalThis.launchedBrowsers;
const opened = [];

/** Every page that a test opens has to stay silent and ask for nothing. */
afterEach(async () => {
  const complaints = await Promise.all(opened.splice(0).map((tab) => tab.close()));
  expect(complaints.flat()).toEqual([]);
});

afterAll(async () => {
  for (const [name, browser] of launched) {
    if (name === LASTING) continue;
    launched.delete(name);
    await (await browser).close();
  }
});

/** Runs in the page, where asking again costs far less than from outside. A throw counts as not yet. */
async function untilInPage(holds, argument) {
  for (let tries = 0; tries < 100; tries++) {
    const value = await (async () => holds(argument))().catch(() => undefined);
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}

/** Takes a tab, or a page of Playwright. */
const waitIn = (page, holds, argument) =>
  until(() => page.evaluate(new Function('argument', `return (${untilInPage})(${holds}, argument);`), argument));

/**
 * Opens a file with no network. The tab does the same in every browser: `evaluate(code, argument)`, `waitFor(code,
 * argument)`, `screenshot()`, and by CSS selector `click`, `type` and `download`. `options` are those of a Playwright
 * context, of which Firefox and WebKit take only `viewport`.
 */
export async function openIn(browser, file, options = {}) {
  if (!launched.has(browser)) launched.set(browser, BROWSERS[browser].launch(...programsOf(browser)));
  const viewport = { width: 1200, height: 900 };
  const tab = await (await launched.get(browser)).open(pathToFileURL(file).href, { viewport, ...options });
  opened.push(tab);
  return { ...tab, waitFor: (code, argument) => waitIn(tab, code, argument) };
}

const allDrawn = () => [...document.querySelectorAll('figure')].every(({ ariaBusy }) => ariaBusy === 'false');

export const chartsDrawn = (page) => waitIn(page, allDrawn);

/** Opens a run folder's report in Chromium, and gives Playwright's page. */
export async function openReport(folder, options = {}) {
  const { page } = await openIn('chromium', join(folder, 'report.html'), options);
  if (options.javaScriptEnabled !== false) await chartsDrawn(page);
  return page;
}

/** What axe-core finds wrong with a page of Playwright as it stands, a line for each element. */
export async function accessibilityFaults(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8'));
  return page.evaluate(async () => {
    const { violations } = await window.axe.run({ resultTypes: ['violations'] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.target}: ${node.failureSummary}`));
  });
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
        Object.entries(wanted).every(([key, value]) => String(__data__.datum[key]).trim() === String(value)),
      ),
    fields,
  );
  expect(index).toBeGreaterThanOrEqual(0);
  await marks.nth(index).hover({ force: true });
  return shownTooltip(chart.page());
}

export const shownTooltip = async (page) => (await page.locator('#vg-tooltip-element.visible').innerText()).split('\n');

/** The rows that the table shows, as objects by heading. */
export const tableRows = (page) =>
  page.$eval('#cells table', ({ rows: [head, ...rows] }) =>
    rows.map(({ cells }) =>
      Object.fromEntries([...cells].map((cell, at) => [head.cells[at].firstChild.textContent, cell.textContent])),
    ),
  );
