import { printable } from '../engine/words.js';
export type Shell = 'posix' | 'windows';

/** Put first, it has `sim` read `~24~` in the words that follow as the character with that hexadecimal code. */
export const ESCAPED = '--escaped';

const hex = (character: string): string => (character.codePointAt(0) ?? 0).toString(16);

function posixWord(word: string): string {
  if (/^[\p{L}\p{N}_@%+=:,./-]+$/u.test(word)) return word;
  if (printable(word) === word) return `'${word.replaceAll("'", `'\\''`)}'`;
  const escaped = [...word].map((character) =>
    printable(character) === character && !/['\\]/.test(character)
      ? character
      : `\\u${hex(character).padStart(4, '0')}`,
  );
  return `$'${escaped.join('')}'`;
}

/** cmd or PowerShell acts on these even between double quotes, the only quotes that they share. */
const UNQUOTABLE = /[$`"“”„!&|<>^\p{Cc}\u202a-\u202e\u2066-\u2069]|%(?!$)|\\$|^$/gu;

function windowsWord(word: string): string {
  // PowerShell reads 1e6 and 007 as numbers, and cuts -a.b in two.
  const changes = /^[-+.]?\d/.test(word) ? String(Number(word)) !== word : /^-[^-]/.test(word);
  return /^[\p{L}\p{N}_%+=:./-]+$/u.test(word) && !changes ? word : `"${word}"`;
}

function windowsWords(words: readonly string[]): string[] {
  if (words.every((word) => word.search(UNQUOTABLE) < 0)) return words.map(windowsWord);
  const escaped = (word: string) =>
    word.replaceAll('~', '~7e~').replace(UNQUOTABLE, (found) => `~${found && hex(found)}~`);
  return [ESCAPED, ...words.map(escaped).map(windowsWord)];
}

export const unescaped = (word: string): string =>
  word.replace(/~([\da-f]{0,4})~/g, (_, code: string) => code && String.fromCharCode(Number.parseInt(code, 16)));

/** A command that can be pasted into a POSIX shell or, on Windows, into cmd and PowerShell, whatever its words hold. */
export function commandFor(shell: Shell, words: readonly (string | number)[]): string {
  const texts = words.map(String);
  return ['sim', ...(shell === 'windows' ? windowsWords(texts) : texts.map(posixWord))].join(' ');
}
