import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { chartsDrawn, describeIn, openIn } from '../support/browser.js';
import { fileFrom, openLab, writeLab } from '../support/lab.js';
import { runFolder } from '../support/report-runs.js';
import { csvFiles, fromRoot, scratch } from '../support/sim.js';

let folder;
let alone;
beforeAll(async () => {
  folder = await runFolder('run battle --set dice=4 --strategy every --n 200');
  alone = join(scratch(), 'report.html');
  copyFileSync(join(folder, 'report.html'), alone);
});

for (const browser of ['firefox', 'webkit']) {
  describeIn(browser)(`a page sent on its own, in ${browser}`, () => {
    test('draws its charts, filters its table, and saves its data and pictures', async () => {
      const tab = await openIn(browser, alone);
      await chartsDrawn(tab);
      const marks = await tab.evaluate(() =>
        [...document.querySelectorAll('figure')].map((each) => each.querySelectorAll('.role-mark path').length),
      );
      expect(marks.length).toBeGreaterThan(3);
      expect(marks).not.toContain(0);

      await tab.type('#cells input', '3/0/');
      expect(await tab.evaluate(() => document.querySelectorAll('#cells tbody tr').length)).toBe(4);

      const csv = await tab.download('a[download="summary.csv"]');
      expect([csv.name, new TextDecoder().decode(csv.bytes)]).toEqual(['summary.csv', csvFiles(folder)['summary.csv']]);
      const svg = await tab.download('.exports button:nth-of-type(1)');
      expect(String(svg.bytes)).toMatch(/^<svg.*>The strategies, ranked</s);
      const { bytes: png } = await tab.download('.exports button:nth-of-type(2)');
      expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1600]);
    });
  });
}

// The lab's own tests drive the other two browsers. This one is here since WebKit is already running.
describeIn('webkit')('a lab page from disk, in webkit', () => {
  test('has the counts of the command line', async () => {
    const words = [fromRoot('templates/game.ts'), '--seed', '7', '--n', '200'];
    const summary = await fileFrom(['run', ...words], 'summary.csv');
    expect(await (await openLab('webkit', await writeLab(words))).saved('summary.csv')).toBe(summary);
  });
});
