import { execFile } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect, test } from 'vitest';
import { fromRoot, scratch } from '../../support/sim.js';

const MINUTES = 60_000;
// npm's own variables would tie these installs to the checkout that runs the tests.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(package|lifecycle|config_(local_)?prefix|config_global_prefix)/i.test(name),
  ),
);
Object.assign(env, { npm_config_audit: 'false', npm_config_fund: 'false', npm_config_update_notifier: 'false' });
const run = async (cwd, program, ...words) =>
  (await promisify(execFile)(program, words, { cwd, env, maxBuffer: 1e8 })).stdout;

let repository;
let url;
beforeAll(async () => {
  // A repository of the files as they are now, so that the test neither rebuilds the checkout nor depends on its commits.
  repository = scratch();
  const files = (await run(fromRoot(), 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split(
    '\0',
  );
  for (const file of files.filter((name) => name && existsSync(fromRoot(name))))
    cpSync(fromRoot(file), join(repository, file));
  await run(repository, 'git', 'init', '-q');
  await run(repository, 'git', 'add', '-A');
  await run(
    repository,
    'git',
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.com',
    'commit',
    '-qm',
    'Snapshot',
  );
  url = `git+file://${repository}`;
});

async function expectWorking(sim) {
  const cwd = scratch();
  const main = JSON.parse(
    await run(cwd, sim, ...'run battle --strategy defensive --n 1e6 --seed 42 --json'.split(' ')),
  );
  expect(Math.abs(main.cells[0].winRate.value - 0.6302141259)).toBeLessThan(4.5 * 0.000483);
  expect(readFileSync(join(cwd, main.folder, 'report.html'), 'utf8')).toContain('vegaEmbed');
  await run(cwd, sim, 'new', 'game', 'mine.ts');
  const [own] = JSON.parse(await run(cwd, sim, ...'run mine.ts --n 5000 --seed 1 --exact --json'.split(' '))).cells;
  expect([own.games, own.exact.flagged]).toEqual([5000, false]);
}

test(
  'the packed tarball installs globally',
  async () => {
    const prefix = scratch();
    // The install from git builds from nothing. This one packs the build that is there.
    cpSync(fromRoot('dist'), join(repository, 'dist'), { recursive: true });
    const tarball = (await run(prefix, 'npm', 'pack', '--silent', repository)).trim().split('\n').at(-1);
    await run(prefix, 'npm', 'install', '--global', '--prefer-offline', '--prefix', prefix, `./${tarball}`);
    await expectWorking(join(prefix, 'bin/sim'));
  },
  10 * MINUTES,
);

test(
  'a git URL installs into a project, without the packages of the cluster',
  async () => {
    const project = join(scratch(), 'project');
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
    await run(project, 'npm', 'install', '--prefer-offline', url);
    const sim = join(project, 'node_modules/.bin/sim');
    await expectWorking(sim);
    cpSync(fromRoot('examples/fair-start.js'), join(project, 'script.js'));
    expect(await run(project, process.execPath, 'script.js')).toContain('head start of 2');
    const refusal = await run(project, sim, 'worker', '--queue', 'redis://127.0.0.1:1').catch(
      (failure) => failure.stderr,
    );
    expect(refusal).toMatch(/npm install.*bullmq.*ioredis/);
  },
  10 * MINUTES,
);

test('npx sim in the checkout leaves a current build alone', async () => {
  const built = () => statSync(fromRoot('dist/cli/main.js')).mtimeMs;
  const before = built();
  expect(await run(fromRoot(), 'npx', '--offline', 'sim', 'list')).toContain('Dice Battle');
  expect(built()).toBe(before);
});
