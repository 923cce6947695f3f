import { Console } from 'node:console';
import { existsSync, realpathSync } from 'node:fs';
import { createRequire, isBuiltin } from 'node:module';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as authoring from '../../experiment/authoring.js';

/** A file's `require`: for the modules bundled with it, for this dicesim, and for whatever it names only as it runs. */
function requireFrom(path: string, bundled: Record<string, () => unknown> = {}) {
  const fromDisk = createRequire(path);
  const require = (name: string): unknown => {
    if (Object.hasOwn(bundled, name)) return bundled[name]();
    return name === 'dicesim' ? authoring : fromDisk(name);
  };
  return Object.assign(require, fromDisk);
}

/** A file's `import.meta`. */
function metaOf(filename: string) {
  const url = pathToFileURL(filename).href;
  const resolve = (name: string): string => {
    if (/^\.{0,2}\//.test(name) || URL.canParse(name)) return new URL(name, url).href;
    return isBuiltin(name) ? `node:${name}` : pathToFileURL(createRequire(filename).resolve(name)).href;
  };
  return { url, filename, dirname: dirname(filename), resolve };
}

/** The names that the script of the file at `path` may use. */
export function scopeFor(path: string) {
  const module = { exports: {} as Record<string, unknown> };
  return {
    module,
    exports: module.exports,
    require: requireFrom(existsSync(path) ? realpathSync(path) : path),
    // Standard output is kept for results, so users' own logging goes to standard error.
    console: new Console(process.stderr),
    __requireFrom: requireFrom,
    __metaOf: metaOf,
  };
}
