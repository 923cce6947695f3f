import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

const url = (path) => new URL(path, import.meta.url);
const file = (path) => fileURLToPath(url(path));

const NEED_THE_BUILD = ['test/{e2e,docs,own-code}/**/*.test.js', 'test/*.test.js'];

const shared = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // Node loads the product, untouched by Vitest, as it does for users.
  server: { deps: { external: [/\/src\/.*\.ts$/, /\/dist\//] } },
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        resolve: { alias: { dicesim: file('src/node/index.ts') } },
        test: {
          ...shared,
          name: 'unit',
          include: ['test/**/*.test.js'],
          exclude: NEED_THE_BUILD,
          execArgv: ['--import', url('test/support/load-source.js').href],
        },
      },
      {
        // An import of src/ gives the built file, so that a test shares its modules with the threads and the command.
        resolve: {
          alias: [
            { find: /^dicesim$/, replacement: file('dist/node/index.js') },
            { find: /^(\.\.\/)+src\//, replacement: file('dist/') },
          ],
        },
        test: { ...shared, name: 'e2e', include: NEED_THE_BUILD },
      },
    ],
  },
});
