import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { exact, simulate, solve } from 'dicesim';
import { build } from 'esbuild';
import { beforeAll, expect, test } from 'vitest';
import { bundleFile } from '../../src/node/code/bundle.js';
import { describeInBrowser, openReport } from '../support/browser.js';
import { fromRoot, scratch } from '../support/sim.js';

const PAGE = `
  import loadHighs from 'highs';
  import wasm from 'highs/runtime';
  import { answer } from './src/analysis/questions.js';
  import { SOLVING } from './src/experiment/experiment.js';
  import { planExperiment } from './src/experiment/plan.js';
  import { Sources } from './src/experiment/sources.js';
  import { csvText } from './src/report/csv/text.js';
  import { presenterOf } from './src/report/presenters/presenters.js';
  import { worded } from './src/report/words/worded.js';
  import { webHost } from './src/web/host.js';

  const highs = () => loadHighs({ locateFile: () => wasm });
  globalThis.ask = async ({ kind, experiment, bundles, worker }) => {
    const host = webHost(bundles, URL.createObjectURL(new Blob([worker])), highs);
    const sources = new Sources(host);
    const plan = await planExperiment(experiment, sources, kind === 'solve' ? SOLVING : {});
    const result = worded(await answer(kind, { plan, sources, host }));
    return JSON.stringify({ result, summary: [...csvText(presenterOf(result).csvTables()[0])].join('') });
  };`;

/** Bundling for a browser fails if any of our code imports one of Node's modules. */
async function bundled(options) {
  const { outputFiles } = await build({
    bundle: true,
    write: false,
    platform: 'browser',
    loader: { '.wasm': 'dataurl' },
    alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' },
    absWorkingDir: fromRoot(),
    // HiGHS asks for these only under Node.
    plugins: [
      {
        name: 'highs',
        setup: ({ onResolve }) =>
          onResolve({ filter: /^node:/ }, ({ importer }) => (importer.includes('highs') ? { external: true } : null)),
      },
    ],
    ...options,
  });
  return outputFiles[0].text;
}

describeInBrowser('the core in Chromium', () => {
  const [folder, zombie, pig] = [scratch(), fromRoot('test/games/zombie.ts'), fromRoot('examples/pig.ts')];
  let worker;
  let bundles;

  beforeAll(async () => {
    const script = await bundled({ stdin: { contents: PAGE, resolveDir: fromRoot() }, format: 'esm' });
    writeFileSync(join(folder, 'report.html'), `<meta charset="utf-8"><script type="module">${script}</script>`);
    worker = await bundled({ entryPoints: ['src/web/worker.ts'] });
    bundles = await Promise.all([zombie, pig].map(bundleFile));
  });

  test.each([
    ['run', simulate, { game: 'battle', strategies: ['defensive', 'nash'], rules: { dice: 4 }, n: 5000, seed: 'é' }],
    ['run', simulate, { game: zombie, strategies: ['table', 'shots'], rules: { players: 3 }, n: 2000, seed: 1 }],
    ['run', simulate, { game: pig, strategies: ['optimal'], rules: { target: 15 }, rng: 'alea', n: 1000, seed: 1 }],
    ['exact', exact, { game: 'mud', sweep: { players: [2, 3] }, rules: { target: 40 } }],
    ['solve', solve, { game: 'battle', rules: { dice: 4 } }],
  ])('gives what Node gives for %s, case %#', async (kind, inNode, experiment) => {
    const [out, page] = [scratch(), await openReport(folder)];
    await page.waitForFunction(() => globalThis.ask);
    const found = JSON.parse(await page.evaluate((given) => ask(given), { kind, experiment, bundles, worker }));
    const { folder: _, ...due } = await inNode(experiment, { out, workers: 1 });
    expect(found.result).toEqual(JSON.parse(JSON.stringify(due)));
    expect(found.summary).toBe(readFileSync(join(out, 'summary.csv'), 'utf8'));
  });
});
