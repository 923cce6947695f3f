import { isAbsolute, relative, sep } from 'node:path';

export const withSlashes = (path: string): string => path.split(sep).join('/');

/** Only the letters and digits of a name, with a hyphen for whatever stood between them. */
export const hyphenated = (name: string): string => (name.match(/[\p{L}\p{N}]+/gu) ?? []).join('-');

/** A path as a person would type it from here. */
export function shownPath(path: string): string {
  if (!isAbsolute(path)) return path;
  const near = relative(process.cwd(), path);
  return near.startsWith('..') ? path : near || '.';
}
