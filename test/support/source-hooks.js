/** Module hooks with which Node itself loads src/. Vitest's own loader makes each use of an import a call, which slows games severalfold. */
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { transform } from 'esbuild';

const SOURCE = new URL('../../src/', import.meta.url).href;

export function resolve(specifier, context, next) {
  const withinSource = specifier.startsWith('.') && context.parentURL?.startsWith(SOURCE);
  return next(withinSource ? specifier.replace(/\.js$/, '.ts') : specifier, context);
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
