import { commandFor } from '../report/shell.js';
import { shownPath, withSlashes } from './paths.js';

/** A command that can be pasted into this system's shells. */
export const command = (...words: readonly (string | number)[]): string =>
  commandFor(process.platform === 'win32' ? 'windows' : 'posix', words);

/** A folder as an argument, which must not look like a flag. */
export const folderArgument = (folder: string): string => withSlashes(shownPath(folder)).replace(/^-/, './-');
