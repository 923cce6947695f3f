/** Makes what a lab page carries, in dist/web/lab. `npm run lint` checks the types of its scripts. */
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import * as rolldown from 'rolldown';
import { licences } from './bundle.js';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const write = (name, text) => writeFileSync(fromRoot(`dist/web/lab/${name}`), text);
const require = createRequire(import.meta.url);

/** Returns the modules that went in. */
async function forThePage() {
  const { metafile } = await esbuild.build({
    entryPoints: { app: 'src/web/lab/page/main.tsx', editor: 'src/web/lab/editor.ts', lab: 'src/web/lab/lab.css' },
    absWorkingDir: fromRoot(''),
    outdir: 'dist/web/lab',
    bundle: true,
    minify: true,
    metafile: true,
    legalComments: 'none',
    target: 'es2022',
  });
  return Object.keys(metafile.inputs).map(fromRoot);
}

/** In WebKit, a worker that has nothing else to do may wait for ever for WebAssembly that another thread compiles. */
const COMPILING_AT_ONCE = `WebAssembly.instantiate = async (code, imports) => {
  const module = code instanceof WebAssembly.Module ? code : new WebAssembly.Module(code);
  const instance = new WebAssembly.Instance(module, imports);
  return module === code ? instance : { module, instance };
};`;

/** Bundled like the threads of the command, and for the same reason. */
async function forAWorker(name, entry) {
  const { output } = await rolldown.build({
    input: fromRoot(entry),
    platform: 'browser',
    write: false,
    // HiGHS asks for these only under Node, and is handed its WebAssembly.
    external: (id, importer) => id.startsWith('node:') && importer.includes('highs'),
    transform: { define: { 'import.meta.url': '"about:blank"' } },
    treeshake: { moduleSideEffects: [{ test: /[\\/]cephes[\\/]/, sideEffects: false }] },
    checks: { eval: false },
    // Compressing would turn `const` into `let`. Names are kept, as a user's function may be known by its own.
    output: {
      format: 'es',
      codeSplitting: false,
      comments: false,
      minify: { compress: false, mangle: { keepNames: true } },
    },
  });
  // A page that is opened from disk can start only classic workers, which cannot await at the top level.
  write(`${name}.js`, `${COMPILING_AT_ONCE}(async()=>{'use strict';${output[0].code}\n})().catch(reportError)`);
  return output[0].moduleIds.filter((id) => !id.startsWith('\0'));
}

/** A game's source as a user would have written it: what dicesim exports comes from there, and the rest from beside it. */
function asUsersFiles(name, exported, hasStrategies) {
  const paths = new Set([fromRoot(`src/games/${name}.ts`)]);
  const files = [];
  for (const path of paths) {
    const [imports, fromLibrary] = [{}, []];
    const own = readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
    let text = own.replace(/^import (type )?\{([^}]*)\} from '(\.[^']*)\.js';\n/gm, (_, types = '', list, from) => {
      const names = list.split(',').map((each) => types + each.trim());
      if (names.every((each) => each.startsWith('type ') || exported.includes(each)))
        return fromLibrary.push(...names) === names.length ? '\0' : '';
      paths.add(resolve(dirname(path), `${from}.ts`));
      imports[`./${basename(from)}.js`] = `${basename(from)}.ts`;
      return `import {${list}} from './${basename(from)}.js';\n`;
    });
    if (files.length === 0) {
      if (hasStrategies) fromLibrary.unshift(`${name} as builtIn`);
      text += `\nexport default ${hasStrategies ? `{ ...${name}, strategies: { ...builtIn.strategies } }` : name};\n`;
    }
    text = text.replace('\0', `import { ${fromLibrary.join(', ')} } from 'dicesim';\n`);
    files.push({ name: basename(path), text, kind: 'module', imports });
  }
  return files;
}

export async function buildLab() {
  mkdirSync(fromRoot('dist/web/lab'), { recursive: true });
  const modules = await Promise.all([
    forThePage(),
    forAWorker('desk', 'src/web/lab/desk/main.ts'),
    forAWorker('player', 'src/web/workers/player.ts'),
  ]);
  const charts = ['vega', 'vega-lite', 'vega-embed'].map((name) => fileURLToPath(import.meta.resolve(name)));
  const own = `==== dicesim (MIT) ====\n\n${readFileSync(fromRoot('LICENSE'), 'utf8')}`;
  write('LICENCES.txt', `${own}\n\n${licences([...modules.flat(), ...charts])}`);
  write('highs.txt', gzipSync(readFileSync(require.resolve('highs/runtime'))).toString('base64'));

  const exported = Object.keys(await import('../dist/experiment/authoring.js'));
  const { builtInGames } = await import('../dist/strategies/catalogue.js');
  const games = Object.entries(builtInGames).map(([name, game]) => [
    name,
    asUsersFiles(name, exported, game.strategies),
  ]);
  write('built-in.json', JSON.stringify(Object.fromEntries(games)));
}
