import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { tune } from 'dicesim';
import { beforeAll, expect, it, test } from 'vitest';
import { accessibilityFaults, chartsDrawn, describeIn, openIn } from '../support/browser.js';
import { describeWithRedis, startServer, startWorker } from '../support/cluster.js';
import { csvFiles, fromRoot, recordIn, scratch, sim, simJson } from '../support/sim.js';
import { csvRows } from '../support/simulate.js';

/** Too large to cover whole, so that the search has a path to repeat. */
const QUESTION = {
  game: 'mud',
  rules: { target: 12 },
  vary: { target: '5..30', headStart: '0..6', hotRodTurns: '0..9', escapeScore: 'sum,lower' },
  target: { win: '45%..52%', length: '5..6' },
  budget: 6e4,
  seed: 7,
};
const flagsOf = (flag, pairs) => Object.entries(pairs).flatMap((pair) => [flag, pair.join('=')]);
const WORDS = [
  ...['tune', 'mud', '--budget', QUESTION.budget, '--seed', QUESTION.seed],
  ...[flagsOf('--set', QUESTION.rules), flagsOf('--vary', QUESTION.vary), flagsOf('--target', QUESTION.target)].flat(),
];

let [folder, said, files] = [];
beforeAll(async () => {
  folder = join(scratch(), 'run');
  said = (await sim([...WORDS, '--out', folder])).stdout;
  files = csvFiles(folder);
});

test('the terminal, the record and the CSV files agree, and the printed command runs', async () => {
  const { candidates, tried, search, finding, games } = recordIn(folder);
  const [best] = candidates;
  expect([best.met, search.size, search.tried < search.size, games <= QUESTION.budget]).toEqual([
    true,
    3640,
    true,
    true,
  ]);
  expect(said.trimEnd().endsWith(finding)).toBe(true);
  expect(said).toMatch(/^Skipped +\d+ refused, such as .*It must start below the target/m);
  const rows = csvRows(files['candidates.csv']);
  expect(rows.map(({ rank }) => rank)).toEqual([...candidates.map((_, at) => String(at + 1)), 'present']);
  expect(rows[0]).toMatchObject({ rule_target: String(best.rules.target), met: 'true', win_verdict: 'met' });
  expect(Number(rows[0].length_low)).toBeCloseTo(best.measures.length.low, 9);
  expect(csvRows(files['tried.csv'])).toHaveLength(tried.length);

  const [, command] = said.match(/^Run the best +sim (.*)$/m);
  const { cells } = await simJson(`${command} --seed 7 --n ${best.games} --no-save`);
  expect([cells[0].rules, cells[0].winRate]).toEqual([best.rules, best.measures.win]);
});

test('any number of workers, and the library, give the same files', async () => {
  const out = join(scratch(), 'run');
  await tune(QUESTION, { out, workers: 3 });
  expect(csvFiles(out)).toEqual(files);
});

test('an interrupted search resumes to the same answer, without playing its games again', async () => {
  const [out, stop, seen] = [join(scratch(), 'run'), new AbortController(), []];
  const onProgress = (progress) => seen.push(progress) && progress.done > 15_000 && stop.abort();
  await expect(tune(QUESTION, { out, workers: 1, signal: stop.signal, onProgress })).rejects.toThrow(/abort/);
  expect(seen.at(-1)).toMatchObject({
    stage: 'playing',
    total: QUESTION.budget,
    task: expect.stringMatching(/^Searching/),
  });
  const saved = recordIn(out);
  expect([saved.complete, saved.candidates, saved.games > 10_000]).toEqual([false, [], true]);
  expect(saved.finding).toMatch(/The most promising so far has target=\d+.* That may be luck/);
  expect(await sim(['reproduce', out])).toMatchObject({ status: 0 });

  expect(await sim(['resume', out])).toMatchObject({ status: 0 });
  expect(csvFiles(out)).toEqual(files);
  expect([recordIn(out).games, recordIn(out).work]).toEqual([recordIn(folder).games, undefined]);

  // Saved work is believed, past the first of it, which is checked.
  const last = saved.work.findLast(([, { figures }]) => figures);
  Object.assign(last[1].figures[1], { value: 1234, low: 1233, high: 1235 });
  writeFileSync(join(out, 'run.json'), JSON.stringify(saved));
  const { tried } = await simJson(['resume', out]);
  expect(tried.some(({ measures }) => measures.length > 100)).toBe(true);
});

test('it reproduces, notices a figure that differs, and writes its files again', async () => {
  expect((await sim(['reproduce', folder])).stdout).toMatch(
    /^Reproduced: every count is the same, over [\d,]+ games\./,
  );
  const [copy, record] = [scratch(), recordIn(folder)];
  copyFileSync(join(folder, 'run.json'), join(copy, 'run.json'));
  await sim(['report', copy]);
  expect(csvFiles(copy)).toEqual(files);

  record.candidates[0].measures.win.value += 0.001;
  writeFileSync(join(copy, 'run.json'), JSON.stringify(record));
  expect(await sim(['reproduce', copy])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('candidate 1: measures.win.value'),
  });
  expect(await sim(['replay', folder, 3])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('sim replay mud 3 --set'),
  });
});

test('an unmet target is an answer, and --exact is part of the question', async () => {
  const words = 'tune mud --set target=10 --vary headStart=0..2 --target win=..5% --budget 2000 --seed 1';
  const cwd = scratch();
  const [sampled, exact] = [await simJson(words, { cwd }), await simJson(`${words} --exact`, { cwd })];
  for (const { candidates } of [sampled, exact])
    expect(candidates[0]).toMatchObject({ met: false, rules: { headStart: 2 } });
  expect(exact.folder).not.toBe(sampled.folder);
  expect(await sim(['reproduce', exact.folder], { cwd })).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/every figure/),
  });
});

test('the best rule set of a search with a mix is run from a file', async () => {
  const cwd = scratch();
  copyFileSync(fromRoot('examples/pig.ts'), join(cwd, 'pig.ts'));
  const players = { strategies: [{ name: 'bold', mix: { roll: 5, hold: 1 } }], opponents: ['hold'] };
  const question = { game: 'pig.ts', ...players, vary: { target: '10,12', 'opponent.at': '2,9' }, maximize: 'win' };
  writeFileSync(join(cwd, 'bold.json'), JSON.stringify(question));
  const { stdout } = await sim('tune bold.json --budget 2000 --seed 1 --engine plain --out runs/bold', { cwd });
  const [, command] = stdout.match(/^Run the best +sim (.*)$/m);
  const [best] = recordIn(join(cwd, 'runs/bold')).candidates;
  const [cell] = (await simJson(`${command} --seed 1 --n ${best.games} --no-save`, { cwd })).cells;
  expect([cell.rules, cell.strategies, cell.winRate]).toEqual([best.rules, ['bold', 'hold:at=2'], best.measures.win]);
});

test('a fault of the game comes with a command that replays it', async () => {
  const cwd = scratch();
  const pig = readFileSync(fromRoot('examples/pig.ts'), 'utf8');
  writeFileSync(join(cwd, 'pig.ts'), pig.replace(/step\(.*\{/, "$& if (target === 13) throw new Error('Unlucky');"));
  const { status, stderr } = await sim('tune pig.ts --vary target=12..14 --maximize win --budget 1e4 --seed 1', {
    cwd,
  });
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/pig\.ts:\d+: Error: Unlucky.* That was with target=13\./),
  ]);
  const [, command] = stderr.match(/To see the game: sim (.*)/);
  expect(await sim(command, { cwd })).toMatchObject({ status: 1, stderr: expect.stringContaining('Unlucky') });
});

describeWithRedis('a cluster', () => {
  it('gives the same files', async () => {
    const [server, out] = [await startServer(), join(scratch(), 'run')];
    await startWorker(server);
    expect(await sim([...WORDS, '--out', out, '--queue', server.url], { env: {} })).toMatchObject({ status: 0 });
    expect(csvFiles(out)).toEqual(files);
  });
});

describeIn('chromium')('the page', () => {
  test('draws every rule set against the box, fits a phone, and is accessible', async () => {
    const { tried, candidates, effects } = recordIn(folder);
    const tab = await openIn('chromium', join(folder, 'report.html'), { viewport: { width: 390, height: 800 } });
    await chartsDrawn(tab);
    const found = await tab.evaluate(() => {
      const count = (selector) => document.querySelectorAll(selector).length;
      return {
        spots: count('figure:first-of-type .mark-symbol path'),
        boxes: count('figure:first-of-type .mark-rect.role-mark path'),
        rows: [count('#candidates tbody tr'), count('#effects tbody tr')],
        varied: [...document.querySelectorAll('#rules .marked td:first-of-type')].map(({ firstChild }) =>
          firstChild.data.trim(),
        ),
        overflows: document.documentElement.scrollWidth > innerWidth,
        commands: [...document.querySelectorAll('#repeat code')].map((code) => code.textContent),
      };
    });
    expect(found).toMatchObject({
      spots: tried.length,
      boxes: 1,
      rows: [candidates.length + 1, effects.length],
      varied: ['5..30', '0..9', 'sum and lower', '0..6'],
      overflows: false,
    });
    expect(await accessibilityFaults(tab.page)).toEqual([]);
    const again = await simJson(found.commands[0].replace(/^sim /, ''));
    expect(again.candidates).toEqual(candidates);
  });
});
