/** Runs the bundles that `scripts/bundle.js` makes, with the bytecode that V8 made of them then. */
import fs = require('node:fs');
import url = require('node:url');
import vm = require('node:vm');

const DIST = new URL('..', url.pathToFileURL(__filename)).href;

/** Bytecode is of use only to the Node that made it. Any other compiles the text. */
const bytecodeFile = (file: URL): URL => new URL(`${file}.${process.version}-${process.platform}-${process.arch}.bin`);

function scriptOf(file: URL): vm.Script {
  const bytecode = bytecodeFile(file);
  return new vm.Script(`(function (exports, require, __dist, __resolve) {${fs.readFileSync(file, 'utf8')}\n})`, {
    filename: file.href,
    cachedData: fs.existsSync(bytecode) ? fs.readFileSync(bytecode) : undefined,
  });
}

/** The exports of a bundle. `resolve` stands for `import.meta.resolve` in it. */
function load(bundle: 'command' | 'worker', resolve?: (name: string) => string): unknown {
  const loaded = new Map<string, object>();
  const requirePart = (name: string): unknown => {
    if (!name.startsWith('./')) return require(name);
    if (!loaded.has(name)) {
      loaded.set(name, {});
      const run = scriptOf(new URL(name, `${DIST}bundled/${bundle}/`)).runInThisContext();
      run(loaded.get(name), requirePart, DIST, resolve);
    }
    return loaded.get(name);
  };
  return requirePart('./index.js');
}

export = Object.assign(load, { scriptOf, bytecodeFile });
