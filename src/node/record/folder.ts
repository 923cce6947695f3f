import { closeSync, existsSync, mkdirSync, openSync, readdirSync, rmdirSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { codeOf, InputError } from '../../engine/errors.js';
import { printable } from '../../engine/words.js';
import { BEST_FILE } from '../../report/tune/best-file.js';
import { hyphenated, shownPath } from '../paths.js';
import { cannotWrite, causeOf, PARTIAL, remove, rename } from './files.js';
import { isLockFile, lockFolder } from './lock.js';
import { RECORD_FILE } from './record.js';

export const GAMES_FILE = 'games.csv';
export const GAME_PARTS = '.games';
const DETAIL_TABLES = ['metric-values', 'metric-outcomes', 'course', 'course-wins'];
const TABLES = [
  ...DETAIL_TABLES,
  'summary',
  'lengths',
  'metrics',
  'scores',
  'comparisons',
  'race',
  'ladder',
  'thought',
  'candidates',
  'effects',
  'tried',
  'matchups',
  'ranking',
  'mix',
  'policy',
  'players',
  'actions',
];
/** Nothing else in a folder is ever removed or replaced, even with --force. */
const OWN_FILES = [
  RECORD_FILE,
  'report.html',
  GAMES_FILE,
  GAME_PARTS,
  BEST_FILE,
  ...TABLES.map((table) => `${table}.csv`),
];

/** Only letters and digits of a name reach the path, so a name cannot steer it. */
export function defaultFolder(name: string, id: string): string {
  const words = name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '-');
  return join('results', `${hyphenated([...words].slice(0, 48).join('')) || 'run'}-${id.slice(0, 8)}`);
}

/** Node's recursive mkdir can loop for ever where a parent exists but refuses children, as /proc does. */
export function makeFolders(folder: string): string[] {
  if (existsSync(folder)) return [];
  const made = makeFolders(dirname(folder));
  try {
    mkdirSync(folder);
  } catch (error) {
    if (!existsSync(folder)) throw error;
  }
  return [folder, ...made];
}

/** A run folder that this process alone may write, until `release`. */
export class RunFolder {
  private constructor(
    readonly path: string,
    private readonly unlock: () => void,
    private readonly made: readonly string[],
  ) {}

  static async open(path: string): Promise<RunFolder> {
    try {
      const made = makeFolders(resolve(path));
      return new RunFolder(path, await lockFolder(path), made);
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(
        `Cannot write to the folder ${printable(shownPath(path))}: ${causeOf(error)}. Choose another with --out.`,
      );
    }
  }

  /** The names in it, less the lock and a record that was never finished. */
  get contents(): string[] {
    return readdirSync(this.path).filter((name) => !isLockFile(name) && name !== RECORD_FILE + PARTIAL);
  }

  /** Fails now, rather than after the work, if Windows would not let a file be replaced. */
  requireFilesClosed(): void {
    for (const path of OWN_FILES.map((name) => join(this.path, name))) {
      try {
        closeSync(openSync(path, 'r+'));
      } catch (error) {
        if (codeOf(error) === 'EBUSY') throw cannotWrite(path, error);
      }
    }
  }

  /** Removes the project's own files, so that none outlives the record that it came from. All go, or none does. */
  clear(keep: readonly string[] = []): void {
    const names = OWN_FILES.filter((name) => !keep.includes(name) && existsSync(join(this.path, name)));
    const paths = names.map((name) => join(this.path, name));
    const removeAside = (index: number) => remove(paths[index] + PARTIAL, names[index] === GAME_PARTS);
    paths.forEach((path, index) => {
      try {
        removeAside(index);
        rename(path, path + PARTIAL);
      } catch (error) {
        for (const moved of paths.slice(0, index)) rename(moved + PARTIAL, moved);
        throw cannotWrite(path, error);
      }
    });
    for (const index of paths.keys()) removeAside(index);
  }

  release(): void {
    this.unlock();
    for (const folder of this.made) {
      if (!existsSync(folder) || readdirSync(folder).length > 0) return;
      rmdirSync(folder);
    }
  }
}
