import { scratch } from '../sim.js';
import { complaintsOf, deadEnd } from './dead-end.js';
import { emptied } from './emptied.js';
import { savedFile } from './saved-file.js';

/** Playwright drives only its own build of Firefox, and Puppeteer the one that people have. */
export async function launchFirefox(executablePath) {
  const [{ launch }, proxy, downloads] = [await import('puppeteer-core'), await deadEnd(), scratch()];
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    timeout: 100_000,
    // Without this, Firefox ignores `services.settings.server` and keeps calling home.
    env: { ...process.env, MOZ_REMOTE_SETTINGS_DEVTOOLS: '1' },
    extraPrefsFirefox: {
      'services.settings.server': 'data:,',
      'network.proxy.type': 1,
      'network.proxy.http': '127.0.0.1',
      'network.proxy.http_port': proxy.port,
      'network.proxy.ssl': '127.0.0.1',
      'network.proxy.ssl_port': proxy.port,
      'network.proxy.failover_direct': false,
      'network.proxy.allow_bypass': false,
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
      // Nobody watches, and no second tab is coming.
      'layout.frame_rate': 10,
      'ui.prefersReducedMotion': 1,
      'dom.ipc.processPrelaunch.enabled': false,
      'browser.sessionhistory.max_total_viewers': 0,
      'dom.ipc.keepProcessesAlive.file': 1,
    },
  });
  const spare = [];
  return {
    close: () => browser.close().finally(proxy.close),
    async open(url, { viewport }) {
      const page = spare.pop() ?? (await browser.newPage());
      const complaints = complaintsOf(page, url);
      page.setDefaultTimeout(60_000);
      await page.setViewport(viewport);
      await page.goto(url);
      // A click by position misses a control that charts, drawn meanwhile, push down the page.
      const click = async (selector) => {
        await page.bringToFront();
        const control = await page
          .locator(selector)
          .setVisibility('visible')
          .filter(({ disabled }) => !disabled)
          .waitHandle();
        await control.evaluate((element) => element.click());
      };
      return {
        page,
        evaluate: (code, argument) => page.evaluate(code, argument),
        click,
        type: (selector, text) => page.type(selector, text),
        download: (selector) => click(selector).then(() => savedFile(downloads)),
        screenshot: () => page.screenshot({ fullPage: true }),
        async close() {
          spare.push(await emptied(page));
          return complaints();
        },
      };
    },
  };
}
