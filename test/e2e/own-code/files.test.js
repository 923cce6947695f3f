import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot, recordIn, scratch, sim, simJson } from '../../support/sim.js';

test.each([
  ['game', 'new game.ts', (file) => [file]],
  ['game', 'plain.js', (file) => [file]],
  ['strategy', 'mine.ts', (file) => ['battle', '--strategy', `${file}:lead=2`]],
  ['experiment', 'deep/été.yaml', (file) => [file]],
  ['experiment', '007.json', (file) => [file]],
])('sim new %s %s writes something that runs, and never overwrites', async (kind, file, what) => {
  const cwd = scratch();
  expect((await sim(['new', kind, file], { cwd })).status).toBe(0);
  expect((await simJson(['run', ...what(file), '--n', '200', '--no-save'], { cwd })).cells[0].games).toBe(200);
  writeFileSync(join(cwd, file), 'my work');
  expect((await sim(['new', kind, file], { cwd })).status).toBe(2);
  expect(readFileSync(join(cwd, file), 'utf8')).toBe('my work');
});

function project() {
  const root = join(scratch(), 'a, b & c');
  mkdirSync(join(root, 'lib'), { recursive: true });
  cpSync(fromRoot('examples/pig.ts'), join(root, 'pig.ts'));
  writeFileSync(join(root, 'lib/limit.ts'), 'export const limit: number = 20;\n');
  writeFileSync(
    join(root, 'twenty.ts'),
    "import { limit } from './lib/limit.js';\nexport default (state) => (state.turn < limit ? 'roll' : 'hold');\n",
  );
  writeFileSync(join(root, 'lib/try.yaml'), 'game: ../pig.ts\nstrategies: [hold20, ../twenty.ts]\nn: 2000\nseed: 3\n');
  return root;
}

test('an experiment names files from its own folder, and a strategy in a file plays as one in the game', async () => {
  const { cells } = await simJson(['run', join(project(), 'lib/try.yaml'), '--no-save']);
  expect(cells.map((cell) => cell.strategies[0])).toEqual(['hold20', 'twenty']);
  expect(cells[1].lengthCounts).toEqual(cells[0].lengthCounts);
});

test('a record follows its project, and says which file has changed', async () => {
  const root = project();
  await simJson('run lib/try.yaml --out results/one', { cwd: root });
  const moved = join(scratch(), 'moved');
  cpSync(root, moved, { recursive: true });
  const out = join(moved, 'results/one');
  expect(recordIn(out).files.map(({ path, imports }) => [path, ...imports.map((each) => each.path)])).toEqual([
    ['pig.ts'],
    ['twenty.ts', 'lib/limit.ts'],
  ]);
  expect(await sim(['reproduce', out])).toMatchObject({ status: 0, stderr: '' });

  appendFileSync(join(moved, 'lib/limit.ts'), '// a comment\n');
  expect(await sim('reproduce results/one', { cwd: moved })).toMatchObject({
    status: 0,
    stderr: 'lib/limit.ts has changed since this run was recorded.\n',
  });
  writeFileSync(join(moved, 'lib/limit.ts'), 'export const limit = 21;\n');
  expect(await sim(['reproduce', out])).toMatchObject({ status: 1, stdout: expect.stringContaining('cell 2: wins') });
  expect(await sim(['resume', out, '--n', '3000', '--force'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('now go differently'),
  });
});

test('a strategy with memory starts afresh each game, on any number of workers', async () => {
  const words = [
    'run',
    'battle',
    '--strategy',
    fromRoot('examples/scout.ts'),
    '--opponent',
    'turtle',
    '--n',
    '9000',
    '--seed',
    '1',
    '--no-save',
  ];
  const [one, three] = await Promise.all(['1', '3'].map((workers) => simJson([...words, '--workers', workers])));
  expect(three.cells).toEqual(one.cells);
  // Without its memory it would play blitz throughout, which wins 18% of these games.
  expect(one.cells[0].winRate.low).toBeGreaterThan(0.8);
});

test.each([
  ['export const nothing = 1;', /export default defineGame/],
  ["export default { name: 'x', rule: {}, setup() {} };", /Unknown key 'rule'. Did you mean 'rules'/],
  ["export default { name: 'x', rules: { target: 100 }, setup() {} };", /Declare the rule target with integer/],
])('%s is refused', async (source, message) => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'x.js'), source);
  expect(await sim('run x.js', { cwd })).toMatchObject({ status: 2, stderr: expect.stringMatching(message) });
});

test('a game saved as UTF-16 with CRLF is the same game', async () => {
  const cwd = scratch();
  const source = readFileSync(fromRoot('examples/pig.ts'), 'utf8');
  writeFileSync(join(cwd, 'plain.ts'), source);
  writeFileSync(join(cwd, 'windows.ts'), `\uFEFF${source.replaceAll('\n', '\r\n')}`, 'utf16le');
  const [plain, windows] = await Promise.all(
    ['plain', 'windows'].map((name) => simJson(`run ${name}.ts --n 500 --seed 1 --no-save`, { cwd })),
  );
  expect(windows.cells).toEqual(plain.cells);
});
