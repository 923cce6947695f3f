import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { contentOf, succeed, writeLab } from '../../support/lab.js';
import { fromRoot, scratch, sim, simJson } from '../../support/sim.js';

const TEMPLATE = readFileSync(fromRoot('templates/game.ts'), 'utf8');
const startOf = async (words, cwd) => contentOf(await writeLab(words, cwd)).games[0].start;

test('without a game, the page holds the built-in games, the examples and the template, in under 5 MB', async () => {
  const cwd = scratch();
  const { file, bytes, games } = await simJson('lab', { cwd });
  const examples = readdirSync(fromRoot('examples')).filter((name) => !['fair-start.js', 'scout.ts'].includes(name));
  expect(games).toEqual(['goal', 'battle', 'mud', ...examples.map((name) => name.replace('.ts', '')), 'my-game']);
  expect([file, bytes < 5e6]).toEqual(['dicesim-lab.html', true]);
  expect(contentOf(join(cwd, file)).games[1].strategyFiles).toEqual(['scout.ts']);
  expect(readFileSync(join(cwd, file), 'utf8')).not.toContain(fromRoot());
});

test('the page names no folder of its author’s', async () => {
  const cwd = scratch();
  for (const folder of ['private-a', 'private-b']) mkdirSync(join(cwd, folder));
  writeFileSync(join(cwd, 'private-b/game.ts'), 'export const start = 0;');
  writeFileSync(join(cwd, 'private-a/timid.js'), "export default () => 'safe';");
  const imports = `import { start } from ${JSON.stringify(join(cwd, 'private-b/game.ts'))};\n`;
  writeFileSync(join(cwd, 'private-a/game.ts'), imports + TEMPLATE.replace('[0, 0]', '[start, start]'));
  const file = await writeLab(
    ['private-a/game.ts', '--strategy', 'private-a/timid.js', '--opponent', 'search:rollouts=private-a/timid.js'],
    cwd,
  );
  expect(readFileSync(file, 'utf8')).not.toMatch(/private-[ab]/);
  const [{ files, start }] = contentOf(file).games;
  expect(files.map(({ name }) => name).sort()).toEqual(['game-2.ts', 'game.ts', 'timid.js']);
  expect(start).toMatchObject({ strategies: ['timid.js'], others: ['search:rollouts=timid.js'] });
});

test.each([
  ["import { cpus } from 'os';\ncpus();", 'game.ts:2: This needs Node for os'],
  ['\nconst verbose = process.env.VERBOSE;', 'game.ts:3: This needs Node for process'],
  ['const here = import.meta.dirname;', 'game.ts:2: This needs Node for import.meta'],
  ['namespace Odds { export const one = 1; }', 'game.ts:2: A lab page cannot run a namespace'],
])('a game with %j is refused, with the line', async (lines, message) => {
  const cwd = scratch();
  writeFileSync(join(cwd, 'game.ts'), `// One\n${lines}\n${TEMPLATE}`);
  const { status, stderr } = await sim('lab game.ts', { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
  expect(readdirSync(cwd)).toEqual(['game.ts']);
});

test('a game that reads a file is refused, and one that only has such names of its own is not', async () => {
  const { stderr } = await sim(['lab', fromRoot('test/faults/data-file/race.js')]);
  expect(stderr).toMatch(/race\.js:1: This needs Node for node:fs.*Import data from a \.json/);
  const cwd = scratch();
  const own =
    "const process = (x) => x; process('Buffer'); const fast = typeof setImmediate === 'function' && setImmediate;";
  writeFileSync(join(cwd, 'game.ts'), `${own}\n${TEMPLATE}`);
  expect(existsSync(await writeLab(['game.ts'], cwd))).toBe(true);
});

test('only a page that the command wrote is written over', async () => {
  const cwd = await succeed(['lab', 'goal']);
  await succeed(['lab', 'goal'], cwd);
  writeFileSync(join(cwd, 'goal-lab.html'), 'mine');
  expect(await sim('lab goal', { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(join(cwd, 'goal-lab.html'), 'utf8')).toBe('mine');
  await succeed(['lab', 'goal', '--force'], cwd);
  expect((await sim('lab goal --out goal.ts', { cwd })).stderr).toContain('ends in .html');
});

// The command plans its settings again, and refuses unless they come to the cells of the file.
test.each(readdirSync(fromRoot('experiments')))('experiments/%s is a starting point', async (name) => {
  const text = readFileSync(fromRoot('experiments', name), 'utf8');
  const start = await startOf([fromRoot('experiments', name)]);
  expect(start.question).toBe(/^vary:/m.test(text) ? 'tune' : 'run');
  expect(start.pinned.length > 0).toBe(/^variants:/m.test(text));
  expect(start.strategies.includes('every')).toBe(/\bevery\b\]?$/m.test(text));
});

test('a run folder is a starting point', async () => {
  const pig = fromRoot('examples/pig.ts');
  const flags = '--strategy hold,hold25 --sweep strategy.at=10..12 --set target=20 --n 50 --seed s --out run'.split(
    ' ',
  );
  const cwd = await succeed(['run', pig, ...flags]);
  expect(await startOf(['run'], cwd)).toMatchObject({
    question: 'run',
    rules: { target: '20' },
    sweep: { 'strategy.at': '10..12' },
    strategies: ['hold', 'hold25'],
    more: { n: '50', seed: 's' },
  });
  await succeed(['solve', pig, ...'--set target=8 --opponent hold25 --out solved'.split(' ')], cwd);
  expect(await startOf(['solved'], cwd)).toMatchObject({ question: 'respond', others: ['hold25'] });
});

test('the folder of a search starts the same search, and that of a ladder compares its strategies', async () => {
  const pig = [fromRoot('examples/pig.ts'), ...'--set target=8 --seed s --workers 1'.split(' ')];
  const cwd = await succeed([
    'tune',
    ...pig,
    ...'--vary target=6..7 --target win=60%.. --exact --out tuned'.split(' '),
  ]);
  expect(await startOf(['tuned'], cwd)).toMatchObject({
    question: 'tune',
    rules: { target: '8' },
    vary: { target: '6..7' },
    target: { win: '60%..' },
    more: { exact: true },
  });
  await succeed(['skill', ...pig, ...'--n 10 --out ladder'.split(' ')], cwd);
  expect(await startOf(['ladder'], cwd)).toMatchObject({
    question: 'run',
    rules: { target: '8' },
    strategies: expect.arrayContaining(['random', 'hold20']),
    others: ['random'],
    more: { seed: 's', swapSeats: true },
  });
});
