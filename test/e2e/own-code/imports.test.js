import { cpSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { Sources } from '../../../src/experiment/sources.js';
import { manifestOf, whyNotServed } from '../../../src/node/cluster/manifest.js';
import { bundleFile } from '../../../src/node/code/bundle.js';
import { nodeHost } from '../../../src/node/host.js';
import { readRecord } from '../../../src/node/record/read.js';
import { loadRecordedCode } from '../../../src/node/record/recorded-code.js';
import { csvFiles, fromRoot, scratch, sim } from '../../support/sim.js';

/** A folder of these files. `{ link }` makes a symbolic link. */
function project(files) {
  const root = scratch();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    if (typeof content.link === 'string') symlinkSync(join(root, content.link), join(root, name));
    else writeFileSync(join(root, name), content);
  }
  return root;
}

async function exported(root, file) {
  const sources = new Sources(nodeHost());
  return sources.definition(sources.addBundle(await bundleFile(join(root, file))));
}

describe('imports resolve as under Node and tsc', () => {
  test("through pnpm's links", async () => {
    const root = project({
      'node_modules/.pnpm/a/node_modules/a/index.js': "module.exports = require('b') + 1;",
      'node_modules/.pnpm/b/node_modules/b/index.js': 'module.exports = 6;',
      'node_modules/.pnpm/a/node_modules/b': { link: 'node_modules/.pnpm/b/node_modules/b' },
      'node_modules/a': { link: 'node_modules/.pnpm/a/node_modules/a' },
      'game.js': "import a from 'a'; export default a;",
    });
    expect(await exported(root, 'game.js')).toBe(7);
  });

  test.each(['real', 'linked'])('from a linked file, with its import in the %s folder', async (folder) => {
    const root = project({
      'real/game.js': "export { default } from './target.js';",
      [`${folder}/target.js`]: 'export default 7;',
      'linked/game.js': { link: 'real/game.js' },
    });
    expect(await exported(root, 'linked/game.js')).toBe(7);
  });

  test('by paths and baseUrl, while no other option of tsconfig.json counts', async () => {
    const root = project({
      'base.json': '{ "compilerOptions": { "baseUrl": "lib", "paths": { "@dice/*": ["dice/*"] } } }',
      'tsconfig.json': '{ "extends": "./base.json", "compilerOptions": { "useDefineForClassFields": false }, }',
      'lib/dice/six.ts': 'export class Six { sides?: number }',
      'lib/one.ts': 'export const one: number = 1;',
      'games/game.ts': `import { Six } from '@dice/six.js'; import { one } from 'one';
        export default [Object.keys(new Six()), one];`,
    });
    expect(await exported(root, 'games/game.ts')).toEqual([['sides'], 1]);
  });

  test('and a broken tsconfig.json stops nothing', async () => {
    const root = project({
      'tsconfig.json': '{ nonsense',
      'node_modules/a/index.js': 'module.exports = 7;',
      'game.ts': "import a from 'a'; export default a;",
    });
    expect(await exported(root, 'game.ts')).toBe(7);
  });

  test('and each module knows its own place', async () => {
    const root = project({
      'lib/meta.ts': `#!/usr/bin/env node\nconst { url, dirname, filename } = import.meta;
        export default [url, dirname, filename, import.meta.resolve('./x.txt'), __dirname];`,
      'lib/own.js': "const __dirname = 'mine'; export default __dirname;",
      'old/place.cjs': "const name = 'data'; module.exports = [__dirname, __filename, require('./' + name + '.json')];",
      'old/data.json': '7',
      'game.js': `import meta from './lib/meta.ts'; import own from './lib/own.js'; import old from './old/place.cjs';
        export default [meta, own, old, import.meta.dirname];`,
    });
    const [lib, meta] = [join(root, 'lib'), join(root, 'lib/meta.ts')];
    expect(await exported(root, 'game.js')).toEqual([
      [pathToFileURL(meta).href, lib, meta, pathToFileURL(join(lib, 'x.txt')).href, lib],
      'mine',
      [join(root, 'old'), join(root, 'old/place.cjs'), 7],
      root,
    ]);
  });

  test('and only CommonJS helpers are sloppy', async () => {
    const strict = '(function () { return this === undefined; })()';
    const root = project({
      'sloppy.js': `with ({ eight: 010 }) module.exports = [${strict}, eight, require('./module.ts').default];`,
      'strict.cjs': `'use strict'; module.exports = ${strict};`,
      'module.ts': `export default ${strict};`,
      'game.js': `import a from './sloppy.js'; import b from './strict.cjs'; export default [a, b, ${strict}];`,
    });
    expect(await exported(root, 'game.js')).toEqual([[false, 8, true], true, true]);
  });

  test('and a fault is placed in the helper and in its caller', async () => {
    const root = project({
      'deep/real/helper.cjs': "// Fails.\n\nexports.fail = () => {\n  throw new Error('no');\n};",
      'deep/real/game.js': "import { fail } from './helper.cjs';\nexport default fail();",
      linked: { link: 'deep/real' },
    });
    await expect(exported(root, 'linked/game.js')).rejects.toThrow(
      `${join(root, 'deep/real/helper.cjs')}:4: Error: no (called from ${join(root, 'deep/real/game.js')}:2)`,
    );
  });
});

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
