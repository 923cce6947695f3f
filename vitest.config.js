import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { BaseSequencer } from 'vitest/node';

const url = (path) => new URL(path, import.meta.url);
const file = (path) => fileURLToPath(url(path));

const NEED_THE_BUILD = ['test/{e2e,docs}/**/*.test.js'];

/** Started first, so that none of them is left running alone at the end. */
const SLOW =
  /\/(package|release-1|examples|lab\/(browsers|page)|report-(charts|reach)|cluster\/faults|coverage|solve\/optimal)\.test\.js$/;

class SlowFirst extends BaseSequencer {
  async sort(files) {
    // A process serves one project, so the files of each stay together.
    const rank = ({ project, moduleId }) => (project.name === 'unit' ? 0 : 2) + (SLOW.test(moduleId) ? 0 : 1);
    return (await super.sort(files)).toSorted((one, other) => rank(one) - rank(other));
  }
}

const shared = {
  testTimeout: 120_000,
  hookTimeout: 120_000,
  // The product is loaded and warmed up once in each process, not once for each file.
  isolate: false,
  setupFiles: ['test/support/setup.js'],
  execArgv: ['--import', url('test/support/loader/register.js').href],
  // Node loads the product, untouched by Vitest, as it does for users.
  server: { deps: { external: [/\/src\/.*\.ts$/, /\/dist\//, /\/support\/loader\//] } },
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    sequence: { sequencer: SlowFirst },
    projects: [
      {
        resolve: { alias: { dicesim: file('src/node/index.ts') } },
        test: {
          ...shared,
          name: 'unit',
          provide: { entry: 'src/cli/command-line.ts' },
          include: ['test/**/*.test.js'],
          exclude: NEED_THE_BUILD,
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
        test: { ...shared, name: 'e2e', provide: { entry: 'dist/cli/command-line.js' }, include: NEED_THE_BUILD },
      },
    ],
  },
});
