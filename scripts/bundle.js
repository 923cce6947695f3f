/**
 * Bundles the command and the worker from dist/, since Node takes longer to load their modules one by one than to play
 * a million games. The library stays as it is. src/node/bundled.cts runs the bundles.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { setFlagsFromString } from 'node:v8';
// Unlike esbuild, it keeps a module's constants as `const`, which V8 needs to fold them into the code that plays.
import { build } from 'rolldown';

const DIST = new URL('../dist/', import.meta.url);
const inDist = (path) => fileURLToPath(new URL(path, DIST));
const require = createRequire(import.meta.url);

const ENTRIES = { command: 'cli/command-line.js', worker: 'node/threads/worker.js' };
/** These find files of their own, or are optional. */
const LEFT_OUT = ['esbuild', 'bullmq', 'ioredis'];

const forScripts = {
  name: 'for-scripts',
  // A script cannot await at the top level, and need not: cephes's build for Node is ready as soon as it has loaded.
  resolveId: (name) => (name === 'cephes' ? require.resolve(name) : null),
  transform(code, path) {
    const { href } = pathToFileURL(path);
    // A module keeps the address that it has in dist/, so that it finds the same files.
    const address = JSON.stringify(
      href.startsWith(DIST.href) ? href.slice(DIST.href.length) : 'bundled/command/index.js',
    );
    // seedrandom loads crypto, which is slow, only to make up a seed, and is always given one.
    return code
      .replace('await cephes.compiled;', '')
      .replace("nodecrypto = require('crypto');", '')
      .replaceAll('import.meta.url', `(__dist + ${address})`)
      .replaceAll('import.meta.resolve', '__resolve');
  },
};

/** The licences of the libraries among these modules, which must go wherever their code does. */
export function licences(modules) {
  const folders = modules.flatMap((path) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0] ?? []);
  const texts = [...new Set(folders)].sort().map((folder) => {
    const { name, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
    // A library without a file for it has its licence at the end of its README.
    const text = file
      ? readFileSync(join(folder, file), 'utf8')
      : readFileSync(join(folder, 'README.md'), 'utf8').replace(/^.*\n(?=#* *licen[cs]e)/is, '');
    return `==== ${name} (${license}) ====\n\n${text}`;
  });
  return texts.join('\n\n');
}

function saveBytecode(files) {
  const { scriptOf, bytecodeFile } = require(inDist('node/bundled.cjs'));
  // V8 would put off compiling each function until its first call. Bytecode is valid under the flags it was saved with.
  setFlagsFromString('--no-lazy');
  const scripts = files.map((file) => scriptOf(file));
  setFlagsFromString('--lazy');
  for (const [at, file] of files.entries()) writeFileSync(bytecodeFile(file), scripts[at].createCachedData());
}

export async function bundle() {
  const [files, modules] = [[], []];
  for (const [name, entry] of Object.entries(ENTRIES)) {
    const { output } = await build({
      input: { index: inDist(entry) },
      cwd: inDist('..'),
      platform: 'node',
      // A worker is handed users' files ready compiled, and is best left in one piece.
      external: name === 'worker' ? [...LEFT_OUT, './compile.js'] : LEFT_OUT,
      plugins: [forScripts],
      // The worker uses nothing of cephes, which would compile its WebAssembly in every thread.
      treeshake: { moduleSideEffects: [{ test: /[\\/]cephes[\\/]/, sideEffects: false }] },
      output: {
        dir: inDist(`bundled/${name}`),
        format: 'cjs',
        strict: true,
        dynamicImportInCjs: false,
        comments: false,
      },
    });
    files.push(...output.map(({ fileName }) => new URL(`bundled/${name}/${fileName}`, DIST)));
    modules.push(...output.flatMap(({ moduleIds }) => moduleIds));
  }
  writeFileSync(inDist('bundled/LICENCES.txt'), licences(modules));
  saveBytecode(files);
}
