import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { chartsOn, describeInBrowser, openReport } from '../support/browser.js';
import { csvFiles, fromRoot, recordIn, scratch, sim, simJson } from '../support/sim.js';

describe('sim odds', () => {
  test('joins the words that a shell cut apart', async () => {
    const { rolls, versus } = await simJson('odds 3d6 vs d20');
    expect([rolls.map(({ expression }) => expression), versus.equal]).toEqual([['3d6', 'd20'], 0.05]);
    expect((await simJson('odds 2d6 + 3 -d4')).rolls.map(({ mean }) => mean)).toEqual([10, -2.5]);
  });

  test('points at what it cannot read', async () => {
    const { status, stderr } = await sim('odds 3d6>=15');
    expect(status).toBe(2);
    expect(stderr).toContain('--at-least 15.\n  3d6>=15\n     ^\n');
  });

  test('replaces earlier odds in a folder, and nothing else', async () => {
    const out = scratch();
    await sim(['odds', 'd2 vs d4', '--out', out]);
    expect(csvFiles(out)['versus.csv']).toBe('first,second,higher,equal,lower\nd2,d4,0.125,0.25,0.625\n');
    await sim(['odds', '{d2,1}kh1', '--out', out]);
    expect(csvFiles(out)['odds.csv']).toBe(
      'expression,total,exactly,at_least,at_most\n"{d2,1}kh1",1,0.5,1,0.5\n"{d2,1}kh1",2,0.5,0.5,1\n',
    );
    expect(existsSync(join(out, 'versus.csv'))).toBe(false);

    for (const name of ['report.html', 'run.json']) {
      const other = scratch();
      writeFileSync(join(other, name), 'mine');
      expect((await sim(['odds', 'd6', '--out', other])).status).toBe(2);
      expect(readFileSync(join(other, name), 'utf8')).toBe('mine');
    }
  });
});

describeInBrowser('the page of odds', () => {
  test.each([
    ['4d6kh3', 3],
    ['d6! vs 2d4/3', 4],
  ])('draws the charts of %s', async (text, count) => {
    const out = scratch();
    const { finding } = await simJson(['odds', text, '--out', out]);
    const page = await openReport(out, { viewport: { width: 390, height: 800 } });
    expect(await page.textContent('#finding')).toBe(finding);
    expect((await chartsOn(page)).filter(({ marks }) => marks > 2)).toHaveLength(count);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  });
});

describe('dice as a rule', () => {
  const cwd = scratch();
  writeFileSync(
    join(cwd, 'blow.js'),
    `import { defineGame, dice, integer } from 'dicesim';
    export default defineGame({
      name: 'blow',
      rules: { damage: dice('2D6 + 3') },
      presets: { weak: { damage: 'd10' } },
      check: ({ damage }, { warn }) => damage.chances().length === 1 && warn(damage.toString() + ' is certain.'),
      setup: ({ damage }) => ({ players: 1, actions: ['hit', 'wait'], start: () => ({}),
        step: (_, table) => (table.ask(0) === 'hit' && table.roll(damage, 0) >= 10 ? table.win(0) : table.lose()) }),
      strategies: { moody: { params: { mood: dice('1'), least: integer(1) },
        setup: ({ damage }, { mood, least }) => damage.chain(() => mood).map((shown) => (shown >= least ? 'hit' : 'wait')) } },
    });`,
  );
  const exact = async (...words) => (await simJson(['exact', 'blow.js', '--no-save', ...words], { cwd })).cells;
  const chance = ({ winRate }) => Number(winRate.value.toFixed(12));

  test('is set as text, and solved', async () => {
    const found = [await exact(), await exact('--preset', 'weak'), await exact('--set', 'damage=d20 − 1')].flat();
    expect(found.map((cell) => [cell.rules.damage, chance(cell)])).toEqual([
      ['2d6+3', 0.583333333333],
      ['d10', 0.1],
      ['d20-1', 0.5],
    ]);
    expect((await sim('exact blow.js --no-save --set damage=7', { cwd })).stderr).toContain('7 is certain.');
    expect((await sim('exact blow.js --set damage=2d', { cwd })).stderr).toContain("got '2d'. At column 3");
  });

  test.each([
    ['{d4,{d6,d8}kl1}kh1, 2d6,100d6', '{d4,{d6,d8}kl1}kh1 2d6 100d6'],
    ['2d6+0..2', '2d6+0 2d6+1 2d6+2'],
    ['1d6..3d6,1..2d8', '1d6 2d6 3d6 1d8 2d8'],
    ['d4..d8:2,4..5', 'd4 d6 d8 4 5'],
  ])('is swept over %s', async (typed, values) => {
    expect((await exact('--sweep', `damage=${typed}`)).map(({ rules }) => rules.damage).join(' ')).toBe(values);
  });

  test("is a strategy's parameter", async () => {
    const cells = await exact('--set', 'damage=10', '--strategy', 'moody:mood={d2,d2=2}kh1,least=2,wait');
    expect(cells.map(chance)).toEqual([0.5, 0]);
  });

  test('stays text in the record and the CSV files, from which the run is reproduced', async () => {
    writeFileSync(join(cwd, 'blows.yaml'), 'game: blow.js\nn: 200\nsweep:\n  damage: ["{d8,d12}kh1", 3d6!, 12]\n');
    await simJson('run blows.yaml --out run', { cwd });
    expect(recordIn(join(cwd, 'run')).cells.map(({ rules }) => rules.damage)).toEqual(['{d8,d12}kh1', '3d6!', '12']);
    expect(csvFiles(join(cwd, 'run'))['summary.csv']).toContain('"{d8,d12}kh1"');
    expect((await sim('reproduce run', { cwd })).status).toBe(0);
  });
});

test('a replay says what each roll was', async () => {
  const { stdout } = await sim(['replay', fromRoot('test/games/skirmish.ts'), 1, '--seed', 1]);
  expect(stdout).toContain('Player 1 rolls d20: 13, 2d6+3: 3 3 = 9, d20: 14, 2d6+3: 6 2 = 11.');
});
