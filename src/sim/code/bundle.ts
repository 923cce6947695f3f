import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, Plugin } from 'esbuild';
import { InputError, messageOf } from '../../engine/errors.js';
import { quoted } from '../../engine/words.js';
import { decodeText } from '../decode-text.js';
import { shownPath } from '../paths.js';

/** A user's file and all that it imports, as one script. Every thread runs these same bytes, whatever is edited later. */
export interface Bundle {
  /** A hash of the contents of the inputs, and so the same wherever the files are kept. */
  id: string;
  path: string;
  code: string;
  sourceMap: string;
  /** The file itself first. */
  inputs: { path: string; sha256: string }[];
}

export const sha256 = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

export const isCodeFile = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);

function explain(failure: unknown, folder: string): InputError {
  const [{ text, location } = { text: messageOf(failure), location: null }] = (failure as BuildFailure).errors ?? [];
  if (location === null) return new InputError(text);
  const cause = text.startsWith('Top-level await') ? 'A game or strategy file cannot await at the top level.' : text;
  return new InputError(
    `${shownPath(resolve(folder, location.file))}:${location.line}:${location.column + 1}: ${cause}`,
  );
}

/** esbuild reads only UTF-8, and some Windows tools save UTF-16. */
const anyEncoding: Plugin = {
  name: 'any-encoding',
  setup(build) {
    build.onLoad({ filter: /\.[cm]?[jtJT][sS]$/ }, ({ path }) => ({
      contents: decodeText(readFileSync(path)),
      loader: /ts$/i.test(path) ? 'ts' : 'js',
    }));
  },
};

export async function bundleFile(file: string): Promise<Bundle> {
  const path = resolve(file);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`There is no file ${quoted(shownPath(path))}.`);
  const folder = dirname(path);
  const { build } = await import('esbuild');
  const { outputFiles, metafile } = await build({
    entryPoints: [path],
    absWorkingDir: folder,
    outfile: 'bundle.cjs',
    bundle: true,
    write: false,
    metafile: true,
    format: 'cjs',
    platform: 'node',
    target: 'node20',
    external: ['dicesim'],
    preserveSymlinks: true,
    sourcemap: 'external',
    sourcesContent: false,
    // Strict mode makes a write to a frozen outcome an error, and a tsconfig.json nearby must not change the game.
    banner: { js: "'use strict';" },
    tsconfigRaw: {},
    define: {
      'import.meta.url': JSON.stringify(pathToFileURL(path).href),
      'import.meta.dirname': JSON.stringify(folder),
    },
    logLevel: 'silent',
    plugins: [anyEncoding],
  }).catch((failure) => {
    throw explain(failure, folder);
  });
  const helpers = Object.keys(metafile.inputs)
    .map((input) => resolve(folder, input))
    .filter((input) => input !== path);
  const inputs = [path, ...helpers].map((input) => ({ path: input, sha256: sha256(readFileSync(input)) }));
  const output = (ending: string) => outputFiles.find((made) => made.path.endsWith(ending))?.text ?? '';
  const id = sha256(inputs.map((input) => input.sha256).join());
  return { id, path, code: output('.cjs'), sourceMap: output('.map'), inputs };
}
