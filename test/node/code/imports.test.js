import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { Sources } from '../../../src/experiment/sources.js';
import { bundleFile } from '../../../src/node/code/bundle.js';
import { nodeHost } from '../../../src/node/host.js';
import { project } from '../../support/project.js';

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
