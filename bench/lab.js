/** The lab's page in Chromium, opened from its file. Times are taken inside the page. */
import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { command, sim } from './measure.js';

const BATTLE = 'battle --strategy defensive --seed 1';
const ROUNDS = 5;

const executablePath = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync);

const digits = (value) => Number(value.toPrecision(3));
const median = (values, key = (value) => value) => values.toSorted((a, b) => key(a) - key(b))[(values.length - 1) >> 1];

async function inTurn(rounds, measure) {
  const found = [];
  for (let round = 0; round < rounds; round++) found.push(await measure(round));
  return found;
}

async function withFile(words, work) {
  const folder = mkdtempSync(join(tmpdir(), 'dicesim-bench-'));
  try {
    const file = join(folder, 'lab.html');
    command(['lab', words, '--out', file].filter(Boolean).join(' '));
    return await work(file);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs in the page. `seen` gives the time of the first frame in which something matches. */
function probes() {
  window.seen = (selector) =>
    new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        if (document.querySelector(selector) === null) return;
        watcher.disconnect();
        requestAnimationFrame(() => resolve(performance.now()));
      });
      watcher.observe(document, { subtree: true, childList: true, attributes: true });
    });
  const FIGURES = '.findings:not(.stale) .key-figures';
  const DONE = '[data-work="done"]';
  window.opened = Promise.all([seen(FIGURES), seen(DONE)]);
  window.change = async (name, value) => {
    const started = performance.now();
    Object.assign(document.querySelector(`[name="${name}"]`), { value }).dispatchEvent(new Event('input'));
    const [figures, done] = await Promise.all([seen(FIGURES), seen(DONE)]);
    return { figures: (figures - started) / 1000, done: (done - started) / 1000 };
  };
}

const chartsDrawn = (page) =>
  page.waitForFunction(() => !document.querySelector(':is(.details, figure)[aria-busy="true"]'), null, {
    polling: 100,
  });

/** `work` can open the page as often as it likes, each time with nothing cached. */
function inBrowser(words, work) {
  if (executablePath === undefined)
    return { figure: 'skipped', detail: 'chromium is not installed', target: '', met: true };
  return withFile(words, async (file) => {
    const browser = await (await import('playwright-core')).chromium.launch({
      executablePath,
      args: ['--js-flags=--expose-gc'],
    });
    const visit = async (use) => {
      const page = await browser.newPage();
      await page.addInitScript(probes);
      await page.goto(pathToFileURL(file).href);
      const [figures] = await page.evaluate(() => opened);
      await chartsDrawn(page);
      return Promise.resolve(use(page, figures / 1000)).finally(() => page.close());
    };
    return work(visit, browser).finally(() => browser.close());
  });
}

const change = (page, name, value) => page.evaluate((given) => change(...given), [name, String(value)]);

function timeRow(times, most) {
  const detail = `from ${digits(Math.min(...times))} to ${digits(Math.max(...times))} s`;
  return { figure: `${digits(median(times))} s`, detail, target: `≤ ${most} s`, met: median(times) <= most };
}

const size = () =>
  withFile('', (file) => {
    const megabytes = statSync(file).size / 1e6;
    return {
      figure: `${digits(megabytes)} MB`,
      detail: 'with every built-in game and example',
      target: '< 5 MB',
      met: megabytes < 5,
    };
  });

const opening = (words) => () =>
  inBrowser(words, async (visit) => timeRow(await inTurn(ROUNDS, () => visit((_, seconds) => seconds)), 1.5));

const changing = (words, rule, first) => () =>
  inBrowser(words, (visit) =>
    visit(async (page) => {
      const timed = async (round) => {
        const { figures } = await change(page, `set.${rule}`, first + round);
        await chartsDrawn(page);
        return figures;
      };
      return timeRow(await inTurn(9, timed), 0.3);
    }),
  );

const million = () =>
  inBrowser(`${BATTLE} --n 100`, async (visit) => {
    const rounds = await inTurn(ROUNDS, async () => {
      const [workers, { done }] = await visit(async (page) => [
        await page.evaluate(() => navigator.hardwareConcurrency),
        await change(page, 'n', 1e6),
      ]);
      const reference = 1e6 / sim(`run ${BATTLE} --n 1e6 --engine plain --workers ${workers}`).gamesPerSecond;
      return { done, reference, ratio: done / reference };
    });
    const { done, reference, ratio } = median(rounds, (round) => round.ratio);
    const range = [Math.min, Math.max].map((end) => end(...rounds.map((round) => round.ratio)).toFixed(2)).join(' to ');
    return {
      figure: `${ratio.toFixed(2)} × (${range})`,
      detail: `${digits(done)} s against ${digits(reference)} s`,
      target: '≤ 2 ×',
      met: ratio <= 2,
    };
  });

/** Of the process that holds the page and its workers, once each has collected its garbage. */
async function megabytesOf(browser, page) {
  for (const thread of [page, ...page.workers()])
    await thread.evaluate(() => gc({ type: 'major', flavor: 'last-resort' }));
  await page.waitForTimeout(2000);
  const { processInfo } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getProcessInfo');
  const ids = processInfo.filter(({ type }) => type === 'renderer').map(({ id }) => id);
  return (
    Math.max(
      ...String(execFileSync('ps', ['-o', 'rss=', '-p', ids.join()]))
        .trim()
        .split(/\s+/)
        .map(Number),
    ) / 1024
  );
}

const memory = () =>
  inBrowser(`${BATTLE} --n 10k`, (visit, browser) =>
    visit(async (page) => {
      let made = 0;
      const after = async (changes) => {
        await inTurn(changes, async () => {
          await change(page, 'set.bigDamage', 6 + made);
          if (++made % 4 === 0) await chartsDrawn(page);
        });
        return megabytesOf(browser, page);
      };
      const [early, late] = [await after(40), await after(200)];
      return {
        figure: `${(late / early).toFixed(2)} ×`,
        detail: `${digits(late)} MB against ${digits(early)} MB`,
        target: '≤ 1.15 ×',
        met: late / early <= 1.15,
      };
    }),
  );

const SKIRMISH = 'test/games/skirmish.ts --seed 1 --n 20k';

export const labRows = [
  ['lab-size', "The lab's file", size],
  ['lab-open', "The lab's first figures for `battle`, from opening", opening(BATTLE)],
  ['lab-open', 'The same for `test/games/skirmish.ts`', opening(SKIRMISH)],
  ['lab-change', "The lab's first figures for `battle`, from a change", changing(BATTLE, 'dice', 8)],
  ['lab-change', 'The same for `test/games/skirmish.ts`', changing(SKIRMISH, 'monsterHp', 41)],
  ['lab-million', 'A million games of `battle` in the lab, over the plain engine in Node', million],
  ['lab-memory', "The lab's memory after 200 more changes, over that after 40", memory],
];
