import { existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { InputError } from '../../engine/errors.js';
import { listed, printable } from '../../engine/words.js';
import { shownPath } from '../paths.js';
import { causeOf, PARTIAL } from './files.js';
import { isLockFile, lockFolder } from './lock.js';
import { RECORD_FILE } from './record.js';

export const GAMES_FILE = 'games.csv';
export const GAME_PARTS = '.games';
const TABLES = ['summary', 'lengths', 'metrics', 'scores', 'comparisons', 'matchups', 'ranking', 'mix'];
/** Nothing else in a folder is ever removed or replaced, even with --force. */
const OWN_FILES = [RECORD_FILE, 'report.html', GAMES_FILE, GAME_PARTS, ...TABLES.map((table) => `${table}.csv`)];

/** Only letters and digits of a name reach the path, so a name cannot steer it. */
export function defaultFolder(name: string, id: string): string {
  const words = [
    ...name
      .normalize('NFC')
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, '-'),
  ]
    .slice(0, 48)
    .join('');
  return join('results', `${words.replace(/^-|-$/g, '') || 'run'}-${id.slice(0, 8)}`);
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

  /** Opens a folder for the run with this id. It must be empty, hold that same run, or be forced. */
  static async claim(path: string, id: string, force: boolean): Promise<RunFolder> {
    const folder = await RunFolder.open(path);
    const others = readdirSync(path).filter((name) => !isLockFile(name) && name !== RECORD_FILE + PARTIAL);
    if (force || others.length === 0 || folder.recordedId() === id) return folder;
    folder.release();
    const holds = others.includes(RECORD_FILE) ? 'another run' : `other files (${printable(listed(others, 'and', 3))})`;
    throw new InputError(
      `The folder ${shownPath(path)} holds ${holds}. Choose another with --out, or overwrite with --force.`,
    );
  }

  recordedId(): unknown {
    try {
      return JSON.parse(readFileSync(join(this.path, RECORD_FILE), 'utf8')).id;
    } catch {
      return undefined;
    }
  }

  /** Removes the project's own files, so that none outlives the record that it came from. */
  clear(keep: readonly string[] = []): void {
    for (const name of OWN_FILES.filter((own) => !keep.includes(own))) {
      rmSync(join(this.path, name), { force: true, recursive: name === GAME_PARTS });
    }
  }

  release(): void {
    this.unlock();
    for (const folder of this.made) {
      if (!existsSync(folder) || readdirSync(folder).length > 0) return;
      rmdirSync(folder);
    }
  }
}
