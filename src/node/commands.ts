import { commandFor, type Shell } from '../report/shell.js';
import { shownPath, withSlashes } from './paths.js';

export const thisShell = (): Shell => (process.platform === 'win32' ? 'windows' : 'posix');

/** A command that can be pasted into this system's shells. */
export const command = (...words: readonly (string | number)[]): string => commandFor(thisShell(), words);

/** A folder as an argument, which must not look like a flag. */
export const folderArgument = (folder: string): string => withSlashes(shownPath(folder)).replace(/^-/, './-');
