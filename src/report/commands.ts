import { printable } from '../engine/words.js';
import { shownPath } from '../sim/paths.js';

function shellWord(word: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", `'\\''`)}'`;
  const escaped = [...word].map((character) =>
    printable(character) === character && !/['\\]/.test(character)
      ? character
      : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return `$'${escaped.join('')}'`;
}

/** A command that can be pasted into a POSIX shell, whatever its words hold. */
export const command = (...words: readonly (string | number)[]): string =>
  ['sim', ...words].map((word) => shellWord(String(word))).join(' ');

/** A folder as an argument, which must not look like a flag. */
export const folderArgument = (folder: string): string => shownPath(folder).replace(/^-/, './-');
