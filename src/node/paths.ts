import { isAbsolute, relative, sep } from 'node:path';

export const withSlashes = (path: string): string => path.split(sep).join('/');

/** A path as a person would type it from here. */
export function shownPath(path: string): string {
  if (!isAbsolute(path)) return path;
  const near = relative(process.cwd(), path);
  return near.startsWith('..') ? path : near || '.';
}
