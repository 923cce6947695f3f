import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../engine/errors.js';
import { quoted } from '../../engine/words.js';
import { withLineEndings } from '../decode-text.js';
import { shownPath } from '../paths.js';

/** A file's hash as it is saved, and with each kind of line ending. */
export interface Hashes {
  saved: string;
  lf: string;
  crlf: string;
}

/** A user's file and all that it imports, as one script. Every thread runs these same bytes, whatever is edited later. */
export interface Bundle {
  /** A hash of the contents of the inputs, and so the same wherever the files are kept and however their lines end. */
  id: string;
  path: string;
  code: string;
  sourceMap: string;
  /** The file itself first. */
  inputs: { path: string; sha256: string }[];
  /** By input. */
  hashes: Hashes[];
}

export const sha256 = (data: string | Uint8Array): string => createHash('sha256').update(data).digest('hex');

export const isCodeFile = (name: string): boolean => /\.[cm]?[jt]s$/i.test(name);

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
