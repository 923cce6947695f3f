/** Makes one script of a file and its imports, in which each module behaves as it does under Node. */
import { readFileSync, realpathSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { type BuildFailure, type BuildOptions, build, type Metafile, type Plugin, transform } from 'esbuild';
import { InputError, messageOf } from '../../engine/errors.js';
import type { Bundle } from '../../experiment/code-host.js';
import { decodeText } from '../decode-text.js';
import { shownPath } from '../paths.js';
import { tsconfigPaths } from './tsconfig-paths.js';

/** The code expects the names of `scopeFor`. `imports` has the real paths of all that the file imports, however indirectly. */
type Script = Pick<Bundle, 'code' | 'sourceMap'> & { imports: string[] };

const CODE = /\.[cm]?[jtJT][sS]$/;
const ASKS_WHERE_IT_IS = /\bimport\s*\.\s*meta\b|\b__(dir|file)name\b/;

export const loaderOf = (path: string) => (/ts$/i.test(path) ? 'ts' : 'js');
const literal = JSON.stringify;

/** esbuild reads only UTF-8, and some Windows tools save UTF-16. */
export const textOf = (path: string): string => decodeText(readFileSync(path)).replace(/^\uFEFF/, '');
export const codeOf = (path: string): string => textOf(path).replace(/^#!/, '//');

export const reader = (read: (path: string) => string): Plugin => ({
  name: 'reader',
  setup(bundler) {
    bundler.onLoad({ filter: CODE }, ({ path }) => ({ contents: read(path), loader: loaderOf(path) }));
    bundler.onLoad({ filter: /\.json$/ }, ({ path, with: { type = 'json' } }) =>
      type === 'json' ? { contents: textOf(path), loader: 'json' } : undefined,
    );
  },
});

function explain(failure: unknown, folder: string): InputError {
  const [{ text, location } = { text: messageOf(failure), location: null }] = (failure as BuildFailure).errors ?? [];
  if (location === null) return new InputError(text);
  const cause = text.startsWith('Top-level await') ? 'A game or strategy file cannot await at the top level.' : text;
  return new InputError(
    `${shownPath(resolve(folder, location.file))}:${location.line}:${location.column + 1}: ${cause}`,
  );
}

async function link(entry: string, folder: string, read: (path: string) => string, options: BuildOptions) {
  const { outputFiles, metafile } = await build({
    ...options,
    entryPoints: [entry],
    absWorkingDir: folder,
    outfile: 'bundle.cjs',
    bundle: true,
    write: false,
    metafile: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    external: ['dicesim'],
    sourcemap: 'external',
    sourcesContent: false,
    // Strict mode makes a write to a frozen outcome an error, and a tsconfig.json nearby must not change the game.
    banner: { js: "'use strict';" },
    tsconfigRaw: {},
    logLevel: 'silent',
    plugins: [tsconfigPaths, reader(read)],
  });
  const output = (ending: string) => outputFiles.find((made) => made.path.endsWith(ending))?.text ?? '';
  const modules = new Map(Object.entries(metafile.inputs).map(([path, module]) => [resolve(folder, path), module]));
  return { code: output('.cjs'), map: fromFolder(folder, output('.map')), modules };
}

/** A source map with whole paths, since a way through `..` goes astray from a linked folder. */
function fromFolder(folder: string, sourceMap: string): object {
  const map: { sources: string[] } = JSON.parse(sourceMap);
  return { ...map, sources: map.sources.map((source) => resolve(folder.replaceAll('%', '%25'), source)) };
}

/** Stands in the strict bundle for a CommonJS file, and hands it the modules that it requires. */
function standIn(path: string, index: number, { imports }: Metafile['inputs'][string]): string {
  const names = imports.flatMap(({ kind, external, original }) =>
    kind === 'require-call' && !external && original !== undefined && !original.includes('*')
      ? [literal(original)]
      : [],
  );
  const require = `__requireFrom(${literal(path)}, { ${names.map((name) => `[${name}]: () => require(${name})`)} })`;
  return `__helper${index}.call(exports, exports, ${require}, module, ${literal(path)}, ${literal(dirname(path))});`;
}

/** Nothing within strict code can be sloppy, so CommonJS files follow the bundle as functions of their own. */
async function withHelpers(strict: { code: string; map: object }, helpers: readonly string[]) {
  if (helpers.length === 0) return strict;
  let code = `(() => { ${strict.code}\n})();\n`;
  const sections = [{ offset: { line: 0, column: 0 }, map: strict.map }];
  for (const [index, path] of helpers.entries()) {
    const helper = await transform(codeOf(path), {
      loader: loaderOf(path),
      target: 'node20',
      sourcefile: basename(path),
      sourcemap: 'external',
      sourcesContent: false,
    });
    code += `function __helper${index}(exports, require, module, __filename, __dirname) {\n`;
    const line = code.split('\n').length - 1;
    sections.push({ offset: { line, column: 0 }, map: fromFolder(dirname(path), helper.map) });
    code += `${helper.code}}\n`;
  }
  return { code, map: { version: 3, sections } };
}

async function compileFrom(entry: string, folder: string, preserveSymlinks: boolean): Promise<Script> {
  const plain = await link(entry, folder, codeOf, { preserveSymlinks });
  const files = [...plain.modules].filter(([path]) => CODE.test(path));
  const helpers = files.filter(([path, { format }]) => path !== entry && format !== 'esm');
  const standIns = new Map(helpers.map(([path, module], index) => [path, standIn(path, index, module)]));
  const placed = (path: string) => {
    const code = codeOf(path);
    return ASKS_WHERE_IT_IS.test(code) ? `var __meta = __metaOf(${literal(path)}); ${code}` : code;
  };
  const strict =
    helpers.length === 0 && !files.some(([path]) => ASKS_WHERE_IT_IS.test(codeOf(path)))
      ? plain
      : await link(entry, folder, (path) => standIns.get(path) ?? placed(path), {
          preserveSymlinks,
          define: { 'import.meta': '__meta', __dirname: '__meta.dirname', __filename: '__meta.filename' },
        });
  const { code, map } = await withHelpers(strict, [...standIns.keys()]);
  return { code, sourceMap: JSON.stringify(map), imports: [...plain.modules.keys()].filter((path) => path !== entry) };
}

export async function compile(path: string): Promise<Script> {
  const real = realpathSync(path);
  try {
    return await compileFrom(real, dirname(real), false);
  } catch (failure) {
    // What a linked file imports may lie beside the link, as under Node's --preserve-symlinks.
    const folder = realpathSync(dirname(path));
    return compileFrom(resolve(folder, basename(path)), folder, true).catch(() => {
      throw explain(failure, dirname(real));
    });
  }
}
