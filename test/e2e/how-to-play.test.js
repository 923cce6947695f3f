import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { unpackMap } from '../../src/solve/positions/packed-map.js';
import { describeInBrowser, openReport } from '../support/browser.js';
import { playOneGame } from '../support/play.js';
import { fromRoot, scratch, sim, simJson } from '../support/sim.js';

const REROLL = fromRoot('test/faults/reroll-score.ts');

function policyIn(folder) {
  const [names, ...rows] = readFileSync(join(folder, 'policy.csv'), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(names.map((name, at) => [name, row[at]])));
}

const pig = {};
beforeAll(async () => {
  pig.folder = scratch();
  const words = ['solve', fromRoot('examples/pig.ts'), '--set', 'target=42', '--policy', '--out', pig.folder];
  [pig.cell] = (await simJson(words)).cells;
  pig.rows = policyIn(pig.folder);
});

test('policy.csv has each position, with its best action, its value and the cost of the next best', async () => {
  const folder = scratch();
  const { stdout } = await sim(['solve', REROLL, '--maximize', 'score', '--policy', '--out', folder]);
  expect(stdout).toMatch(/likeliest positions:\nhand\[0\] +hand\[1\] +Per game +Best +Value +Next best +Cost\n/);
  const rows = policyIn(folder);
  expect(rows).toHaveLength(78);
  for (const row of rows) {
    const [low, high] = [row['hand[0]'], row['hand[1]']].map(Number);
    expect([row.best_action, row.next_best]).toEqual(low < 6.5 ? ['again', 'keep'] : ['keep', 'again']);
    expect(Number(row.value)).toBeCloseTo(high + Math.max(low, 6.5), 9);
    expect(Number(row.cost)).toBeCloseTo(Math.abs(low - 6.5), 9);
    expect(Number(row.visits)).toBeCloseTo((low === high ? 1 : 2) / 144, 9);
  }
});

test("a value is the mover's own, in either seat", () => {
  const opening = (seat) =>
    pig.rows.find((row) => row.seat === seat && row['scores[0]'] + row['scores[1]'] + row.turn === '000');
  expect(Number(opening('0').value)).toBeCloseTo(pig.cell.value, 9);
  expect(Number(opening('1').value)).toBeCloseTo(pig.cell.value, 9);
  expect(Number(opening('1').cost)).toBeCloseTo(2 * pig.cell.value - 1, 9);
});

test("the record's map holds what policy.csv does", () => {
  const columns = unpackMap(pig.cell.guide.map);
  const mapped = pig.rows.map((_, row) => columns.map(({ levels, of }) => levels[of[row]]).join());
  expect(mapped).toEqual(
    pig.rows.map((row) => [row.seat, row['scores[0]'], row['scores[1]'], row.turn, row.best_action].join()),
  );
});

test('the report is made again from the record', async () => {
  const page = join(pig.folder, 'report.html');
  const before = readFileSync(page, 'utf8');
  rmSync(page);
  await simJson(['report', pig.folder]);
  expect(readFileSync(page, 'utf8').match(/<section id="guide">.*?<\/section>/s)[0]).toBe(
    before.match(/<section id="guide">.*?<\/section>/s)[0],
  );
});

test('a lost policy.csv is made again, and a stale one is removed', async () => {
  const folder = scratch();
  await simJson(['solve', REROLL, '--maximize', 'score', '--policy', '--out', folder]);
  const rows = policyIn(folder);
  rmSync(join(folder, 'policy.csv'));
  await simJson(['report', folder]);
  expect(policyIn(folder)).toEqual(rows);
  await simJson(['solve', REROLL, '--minimize', 'score', '--out', folder, '--force']);
  expect(() => policyIn(folder)).toThrow(/ENOENT/);
});

test('exact says which metrics it cannot give', async () => {
  expect((await sim('exact mud --set target=20 --no-save')).stdout).toContain('No exact mean for leadChanges');
});

test('a run with optimal plays for the objective, and is reproduced', async () => {
  const cwd = scratch();
  const words = ['run', REROLL, '--strategy', 'optimal', '--n', 4000, '--seed', 1];
  const most = await simJson([...words, '--maximize', 'score'], { cwd });
  const least = await simJson([...words, '--minimize', 'score'], { cwd });
  expect(most.cells[0].scores[0].mean).toBeCloseTo(15.49, 0);
  expect(least.cells[0].scores[0].mean).toBeCloseTo(12.49, 0);
  expect((await simJson(['reproduce', most.folder], { cwd })).reproduced).toBe(true);
});

test('hints give the mean score and the move for it', async () => {
  const reply = (prompt) => (/Enter/.test(prompt) ? '' : '1');
  const { stdout } = await playOneGame([REROLL, '--maximize', 'score', '--hints', '--seed', '1'], ['Ann', '1'], reply);
  expect(stdout).toContain('with best play for the highest score');
  expect(stdout).toMatch(/Ann's mean final score is \d+\.\d\d\. The best move is (keep|again)/);
});

describeInBrowser('the map', () => {
  test('says when to hold at the scores that the reader picks', async () => {
    const hold = pig.rows.find((row) => row.seat === '1' && row['scores[0]'] === '2' && row.best_action === 'hold');
    const page = await openReport(pig.folder);
    for (const [menu, label] of [
      ['Across', 'scores[1]'],
      ['Up', 'turn'],
      ['seat', '1'],
      ['scores[0]', '2'],
    ])
      await page.getByLabel(menu, { exact: true }).selectOption({ label });
    const words = await page.locator('.action-map li').allTextContents();
    const expected = `With scores[1] ${hold['scores[1]']}: roll at turn 0 to ${hold.turn - 1}; hold at turn ${hold.turn}`;
    expect(words).toContainEqual(expect.stringContaining(expected));
    await page.locator('.action-map canvas').hover({ position: { x: 300, y: 450 } });
    expect(await page.locator('.reading').textContent()).toMatch(/^With scores\[1\] \d+: .* At turn \d+: roll\.$/);
  });
});

test('a solve that stopped part of the way resumes to the policy.csv of an unbroken one', async () => {
  const [folder, unbroken] = [scratch(), scratch()];
  const words = ['solve', fromRoot('examples/pig.ts'), '--sweep', 'target=4,12', '--policy', '--out'];
  const stopped = await sim([...words, folder, '--max-states', '200']);
  expect([stopped.status, stopped.stderr]).toEqual([2, expect.stringContaining('sim resume')]);
  expect(() => policyIn(folder)).toThrow(/ENOENT/);
  await simJson(['resume', folder]);
  await simJson([...words, unbroken]);
  expect(new Set(policyIn(folder).map(({ cell }) => cell))).toEqual(new Set(['1', '2']));
  expect(policyIn(folder)).toEqual(policyIn(unbroken));
});
