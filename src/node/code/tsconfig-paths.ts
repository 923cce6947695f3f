import { isBuiltin } from 'node:module';
import { build, type Plugin, type ResolveOptions } from 'esbuild';

const WITHOUT_TSCONFIG = 'without tsconfig';

/** esbuild takes all of a tsconfig.json or none of it, so an empty build that takes all of it is asked the way. */
async function resolveWithTsconfig(name: string, from: ResolveOptions, preserveSymlinks?: boolean): Promise<string> {
  let path = '';
  const asker: Plugin = {
    name: 'asker',
    setup(bundler) {
      bundler.onStart(async () => {
        const found = await bundler.resolve(name, from);
        if (!found.external) path = found.path;
      });
    },
  };
  await build({ bundle: true, write: false, platform: 'node', preserveSymlinks, logLevel: 'silent', plugins: [asker] });
  return path;
}

/** Follows `paths` and `baseUrl` of the nearest tsconfig.json or jsconfig.json, and none of its other options. */
export const tsconfigPaths: Plugin = {
  name: 'tsconfig-paths',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, async ({ path: name, importer, resolveDir, kind, pluginData }) => {
      if (pluginData === WITHOUT_TSCONFIG || kind === 'entry-point') return undefined;
      if (name === 'dicesim' || isBuiltin(name) || /[\\/]node_modules[\\/]/.test(importer)) return undefined;
      const from = { importer, resolveDir, kind };
      const path = await resolveWithTsconfig(name, from, bundler.initialOptions.preserveSymlinks);
      const usual = await bundler.resolve(name, { ...from, pluginData: WITHOUT_TSCONFIG });
      return path === '' || path === usual.path ? undefined : { path };
    });
  },
};
