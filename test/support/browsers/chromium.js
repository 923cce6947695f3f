import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { complaintsOf } from './dead-end.js';
import { emptied } from './emptied.js';

/** Clicks, and returns the file that the page saves. */
export async function downloadBy(control) {
  const [download] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** Chromium would imitate a graphics card, and start a cold process for each page. */
const ARGS = ['--disable-gpu', '--disable-software-rasterizer', '--renderer-process-limit=1', '--process-per-site'];

export async function launchChromium(executablePath) {
  const browser = await chromium.launch({ executablePath, args: ARGS, handleSIGINT: false, handleSIGTERM: false });
  // Vitest allows a process half a second to end. On exit, Playwright kills the browser and removes its files at once.
  process.once('SIGTERM', () => {
    process.emit('exit', 0);
    process.kill(process.pid);
  });
  // A new window costs more than most tests. Only one with options that cannot be changed is closed.
  const spare = [];
  return {
    close: () => browser.close(),
    async open(url, { viewport, colorScheme = 'light', ...fixed }) {
      const isPlain = Object.keys(fixed).length === 0;
      const page = (isPlain && spare.pop()) || (await browser.newPage({ offline: true, viewport, ...fixed }));
      const complaints = complaintsOf(page, url);
      page.setDefaultTimeout(60_000);
      await Promise.all([page.setViewportSize(viewport), page.emulateMedia({ media: null, colorScheme })]);
      await page.goto(url);
      const first = (selector) => page.locator(selector).first();
      return {
        page,
        evaluate: (code, argument) => page.evaluate(code, argument),
        click: (selector) => first(selector).click(),
        type: (selector, text) => first(selector).pressSequentially(text),
        download: (selector) => downloadBy(first(selector)),
        screenshot: () => page.screenshot({ fullPage: true }),
        async close() {
          if (isPlain) spare.push(await emptied(page));
          else await page.close();
          return complaints();
        },
      };
    },
  };
}
