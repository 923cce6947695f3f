import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { complaintsOf } from './dead-end.js';

/** Clicks, and returns the file that the page saves. */
export async function downloadBy(control) {
  const [download] = await Promise.all([control.page().waitForEvent('download'), control.click()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function launchChromium(executablePath) {
  const browser = await chromium.launch({ executablePath });
  return {
    close: () => browser.close(),
    async open(url, options) {
      const page = await browser.newPage({ offline: true, ...options });
      const complaints = complaintsOf(page, url);
      page.setDefaultTimeout(60_000);
      await page.goto(url);
      const first = (selector) => page.locator(selector).first();
      return {
        page,
        evaluate: (code, argument) => page.evaluate(code, argument),
        click: (selector) => first(selector).click(),
        type: (selector, text) => first(selector).pressSequentially(text),
        download: (selector) => downloadBy(first(selector)),
        screenshot: () => page.screenshot({ fullPage: true }),
        close: () => page.close().then(() => complaints),
      };
    },
  };
}
