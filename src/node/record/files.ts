import { closeSync, fsyncSync, openSync, readSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { codeOf, messageOf, RunError } from '../../engine/errors.js';
import { shownPath } from '../paths.js';

export const PARTIAL = '.partial';
const BATCH = 1 << 18;
const MOST_READ_AT_ONCE = 1 << 27;

/** On Windows, a virus scanner or an indexer holds a new file for a moment, and Excel for as long as it shows it. */
const HELD = ['EPERM', 'EBUSY', 'EACCES'];
const PAUSES_MS = [10, 20, 50, 100, 200, 400, 800];

const CAUSES: Record<string, string> = {
  EBUSY: 'it is open in another program, such as Excel. Close it there, and try again',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file is larger than the system allows',
  ENOTDIR: 'a part of the path is a file',
  EEXIST: 'it is a file',
  EISDIR: 'it is a folder',
  ERR_FS_EISDIR: 'a folder is in its way',
  ENOENT: 'it does not exist and cannot be made',
  ENAMETOOLONG: 'the name is too long',
};

export const causeOf = (error: unknown): string => CAUSES[codeOf(error) ?? ''] ?? messageOf(error);

export function cannotWrite(path: string, error: unknown): unknown {
  return codeOf(error) === undefined ? error : new RunError(`Cannot write ${shownPath(path)}: ${causeOf(error)}.`);
}

function patiently(change: () => void): void {
  for (let tries = 0; ; tries++) {
    try {
      change();
      return;
    } catch (error) {
      if (!HELD.includes(codeOf(error) ?? '')) throw error;
      // Windows also answers EPERM to a rename onto a file that is open.
      if (tries === PAUSES_MS.length) throw codeOf(error) === 'EPERM' ? { code: 'EBUSY' } : error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, PAUSES_MS[tries]);
    }
  }
}

export const rename = (from: string, to: string): void => patiently(() => renameSync(from, to));

export const remove = (path: string, recursive = false): void =>
  patiently(() => rmSync(path, { force: true, recursive }));

/** Reads no further than `most` bytes. Unlike `readFileSync`, it goes past 2 GB and ends on an endless device. */
export function readAtMost(path: string, most: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(most);
    let length = 0;
    for (let read = 1; read > 0 && length < most; length += read)
      read = readSync(file, bytes.subarray(length, length + MOST_READ_AT_ONCE));
    return bytes.subarray(0, length);
  } finally {
    closeSync(file);
  }
}

/** Joins short texts, since each write has a cost of its own. */
export function* batched<Piece extends string | Uint8Array>(pieces: Iterable<Piece>): Generator<Piece | string> {
  let batch = '';
  for (const piece of pieces) {
    if (typeof piece === 'string') batch += piece;
    if (typeof piece === 'string' && batch.length < BATCH) continue;
    yield batch;
    if (typeof piece !== 'string') yield piece;
    batch = '';
  }
  yield batch;
}

/** Writes a file whole or not at all. The pieces are written as they come, so a large file is never in memory. */
export function writeWhole(path: string, pieces: Iterable<string | Uint8Array>): void {
  const partial = path + PARTIAL;
  try {
    remove(partial);
    const file = openSync(partial, 'wx');
    try {
      for (const piece of batched(pieces)) writeFileSync(file, piece);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    rename(partial, path);
  } catch (error) {
    try {
      rmSync(partial, { force: true });
    } catch {
      // What stopped the write may stop this too, and the first failure is the one to report.
    }
    throw cannotWrite(path, error);
  }
}
