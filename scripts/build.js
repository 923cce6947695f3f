import { execFileSync } from 'node:child_process';
import { chmodSync, rmSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const fromRoot = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const tsc = (project) =>
  execFileSync(process.execPath, [fromRoot('node_modules/typescript/bin/tsc'), '-p', fromRoot(project)], {
    stdio: 'inherit',
  });

rmSync(fromRoot('dist'), { recursive: true, force: true });
try {
  tsc('tsconfig.json');
} catch {
  process.exit(1);
}
// tsc writes the command without its run bit.
chmodSync(fromRoot('dist/cli/main.js'), 0o755);

// The report's script and styles, which every page carries inside it. `npm run lint` checks their types.
await build({
  entryPoints: ['main.ts', 'page.css'].map((name) => fromRoot(`src/report/browser/${name}`)),
  outdir: fromRoot('dist/report/browser'),
  bundle: true,
  minify: true,
  target: 'es2022',
});

const { z } = await import('zod');
const { fileSchema } = await import('../dist/sim/experiment/file-schema.js');
writeFileSync(
  fromRoot('experiment.schema.json'),
  `${JSON.stringify(z.toJSONSchema(fileSchema, { target: 'draft-7' }), null, 2)}\n`,
);
