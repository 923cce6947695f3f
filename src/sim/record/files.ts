import { closeSync, fsyncSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { codeOf, messageOf, RunError } from '../../engine/errors.js';
import { shownPath } from '../paths.js';

export const PARTIAL = '.partial';
const BATCH = 1 << 18;

const CAUSES: Record<string, string> = {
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

/** Writes a file whole or not at all. The pieces are written as they come, so a large file is never in memory. */
export function writeWhole(path: string, pieces: Iterable<string | Uint8Array>): void {
  const partial = path + PARTIAL;
  try {
    rmSync(partial, { force: true });
    const file = openSync(partial, 'wx');
    try {
      let batch = '';
      for (const piece of pieces) {
        if (typeof piece === 'string') batch += piece;
        if (typeof piece === 'string' && batch.length < BATCH) continue;
        writeFileSync(file, batch);
        if (typeof piece !== 'string') writeFileSync(file, piece);
        batch = '';
      }
      writeFileSync(file, batch);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(partial, path);
  } catch (error) {
    try {
      rmSync(partial, { force: true });
    } catch {
      // What stopped the write may stop this too, and the first failure is the one to report.
    }
    throw cannotWrite(path, error);
  }
}
