import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** The path of the first of `names` on the PATH. Without one, tests skip, or fail where `CI` is set. */
export function findProgram(...names) {
  const path = names
    .flatMap((name) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, name)))
    .find(existsSync);
  if (path === undefined) {
    if (process.env.CI) throw new Error(`The tests of pages need ${names[0]} on the PATH.`);
    console.warn(`Skipping the tests that open pages with ${names[0]}, which is not on the PATH.`);
  }
  return path;
}
