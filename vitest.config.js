import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { dicesim: fileURLToPath(new URL('dist/node/index.js', import.meta.url)) } },
  test: {
    include: ['test/**/*.test.js'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
    // Tests run the built files untransformed, exactly as users and worker threads do.
    server: { deps: { external: [/\/dist\//] } },
  },
});
