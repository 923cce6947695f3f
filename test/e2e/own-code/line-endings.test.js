import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { manifestOf, whyNotServed } from '../../../src/node/cluster/manifest.js';
import { bundleFile } from '../../../src/node/code/bundle.js';
import { readRecord } from '../../../src/node/record/read.js';
import { loadRecordedCode } from '../../../src/node/record/recorded-code.js';
import { project } from '../../support/project.js';
import { csvFiles, fromRoot, scratch, sim } from '../../support/sim.js';

describe('a change of line endings is no change of code', () => {
  const convert = (path, ending) => writeFileSync(path, readFileSync(path, 'utf8').replace(/\r?\n/g, ending));

  test.each(['utf8', 'utf16le'])('for a worker, in %s', async (encoding) => {
    const [lf, crlf, edited] = await Promise.all(
      ['\n', '\r\n', ';\n'].map((ending) => {
        const files = {
          'game.js': Buffer.from(`\uFEFFexport { default } from './n.json'${ending}`, encoding),
          'n.json': Buffer.from(`\uFEFF7${ending.replace(';', '')}`, encoding),
        };
        return bundleFile(join(project(files), 'game.js'));
      }),
    );
    expect(whyNotServed(manifestOf(lf.id, [lf]), [crlf])).toBeUndefined();
    expect(whyNotServed(manifestOf(lf.id, [lf]), [edited])).toContain('game.js differs');
  });

  test.each([
    ['games-csv', 'debts-crlf.js', '\n'],
    ['games-csv', 'debts-crlf.js', '\r\n'],
    ['solved-strategy', 'dice.ts', '\r\n'],
    ['solved-strategy', 'timid.js', '\r\n'],
  ])("for release 1's %s, with %s ending in %j", async (run, file, ending) => {
    const root = scratch();
    cpSync(fromRoot('test/release-1'), root, { recursive: true });
    const [folder, path] = [join(root, 'runs', run), join(root, 'files', file)];
    const changed = async () => (await loadRecordedCode(await readRecord(folder), folder)).changed;
    convert(path, ending);
    expect(await changed()).toEqual([]);
    writeFileSync(path, `${readFileSync(path)}// More.`);
    expect(await changed()).toEqual([path]);
  });

  test.each([
    ['\n', 'runs/interrupted-games-csv', ['--out', 'runs/interrupted-games-csv']],
    ['\r\n', undefined, []],
  ])("for release 1's interrupted command, given again with lines ending in %j", async (ending, given, out) => {
    const cwd = scratch();
    cpSync(fromRoot('test/release-1'), cwd, { recursive: true });
    const stored = join(cwd, 'runs/interrupted-games-csv');
    const { id, experiment } = await readRecord(stored);
    const folder = join(cwd, given ?? `results/${experiment.name}-${id.slice(0, 8)}`);
    if (folder !== stored) cpSync(stored, folder, { recursive: true });
    convert(join(cwd, 'files/debts-crlf.js'), ending);
    const words = 'run files/debts-crlf.js --n 400 --seed 7 --games-csv'.split(' ');
    expect(await sim([...words, ...out], { cwd })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('interrupted before'),
    });
    expect(csvFiles(folder)['scores.csv']).toBe(csvFiles(join(cwd, 'finished/interrupted-games-csv'))['scores.csv']);
  });
});
