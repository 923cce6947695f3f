import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const tsc = (project) =>
  execFileSync(process.execPath, [fromRoot('node_modules/typescript/bin/tsc'), '-p', fromRoot(project)], {
    stdio: 'inherit',
  });

// `npx sim` in a checkout runs `prepare` every time, which must neither take seconds nor pull files from under a run.
const sources = readdirSync(fromRoot('src'), { recursive: true }).map((name) => `src/${name}`);
const hash = createHash('sha256');
const scripts = ['build', 'bundle', 'build-lab'].map((name) => `scripts/${name}.js`);
for (const path of [...sources.sort(), ...scripts, 'tsconfig.json', 'package.json']) {
  if (statSync(fromRoot(path)).isFile()) hash.update(path).update(readFileSync(fromRoot(path)));
}
const [stampFile, stamp] = [fromRoot('dist/.built-from'), hash.digest('hex')];
if (process.argv.includes('--if-changed') && existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp)
  process.exit(0);

rmSync(fromRoot('dist'), { recursive: true, force: true });
try {
  tsc('tsconfig.json');
} catch {
  process.exit(1);
}
// tsc writes the command without its run bit.
chmodSync(fromRoot('dist/cli/main.js'), 0o755);

// The report's script and styles, which every page carries inside it. `npm run lint` checks their types.
const { build } = await import('esbuild');
await build({
  entryPoints: ['main.ts', 'page.css'].map((name) => fromRoot(`src/web/report/${name}`)),
  outdir: fromRoot('dist/web/report'),
  bundle: true,
  minify: true,
  target: 'es2022',
});

const { bundle } = await import('./bundle.js');
const { buildLab } = await import('./build-lab.js');
await Promise.all([bundle(), buildLab()]);

const { z } = await import('zod');
const { fileSchema } = await import('../dist/node/experiment-file/schema.js');
writeFileSync(
  fromRoot('experiment.schema.json'),
  `${JSON.stringify(z.toJSONSchema(fileSchema, { target: 'draft-7' }), null, 2)}\n`,
);
writeFileSync(stampFile, stamp);
