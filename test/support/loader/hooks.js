/** Module hooks with which Node itself loads src/. Vitest's own loader makes each use of an import a call, which slows games severalfold. */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';

const SOURCE = new URL('../../../src/', import.meta.url).href;

const own = (name) => new URL(name, import.meta.url).href;

export async function resolve(specifier, context, next) {
  const { parentURL = '' } = context;
  const withinSource = parentURL.startsWith(SOURCE) && /^(\.|file:)/.test(specifier);
  const found = await next(withinSource ? specifier.replace(/\.js$/, '.ts') : specifier, context);
  if (parentURL.startsWith(own('.'))) return found;
  // Threads start from built files, so these two modules have stand-ins.
  if (/\/node\/threads\/thread-pool\.[jt]s$/.test(found.url))
    return { url: own(`thread-pool.js?real=${encodeURIComponent(found.url)}`), format: 'module' };
  if (found.url === `${SOURCE}node/code/watch.ts`) return { url: own('unwatched.js'), format: 'module' };
  return found;
}

export async function load(url, context, next) {
  if (!url.startsWith(SOURCE)) return next(url, context);
  const sourcefile = fileURLToPath(url);
  const { code } = await transform(readFileSync(sourcefile), {
    loader: 'ts',
    target: 'es2023',
    sourcefile,
    sourcemap: 'inline',
    tsconfigRaw: { compilerOptions: { verbatimModuleSyntax: true, useDefineForClassFields: false } },
  });
  return { format: 'module', source: code, shortCircuit: true };
}
