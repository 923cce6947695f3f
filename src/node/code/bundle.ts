import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../engine/errors.js';
import { sha256 } from '../../engine/portable.js';
import { quoted } from '../../engine/words.js';
import { type Bundle, type Hashes, isCodeFile } from '../../experiment/code-host.js';
import { withLineEndings } from '../decode-text.js';
import { shownPath } from '../paths.js';

export const bundleId = (hashes: readonly string[]): string => sha256(hashes.join());

export function hashesOf(path: string): Hashes {
  const bytes = readFileSync(path);
  const saved = sha256(bytes);
  // A game can see the line endings of a text that it imports.
  if (!isCodeFile(path) && !path.endsWith('.json')) return { saved, lf: saved, crlf: saved };
  return { saved, lf: sha256(withLineEndings(bytes, '\n')), crlf: sha256(withLineEndings(bytes, '\r\n')) };
}

export async function bundleFile(file: string): Promise<Bundle> {
  const path = resolve(file);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile())
    throw new InputError(`There is no file ${quoted(shownPath(path))}.`);
  const { compile } = await import('./compile.js');
  const { code, sourceMap, imports } = await compile(path);
  const paths = [path, ...imports];
  const hashes = paths.map(hashesOf);
  const inputs = paths.map((input, at) => ({ path: input, sha256: hashes[at].saved }));
  return { id: bundleId(hashes.map(({ lf }) => lf)), path, code, sourceMap, inputs, hashes };
}
