import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { die, integer } from '../../src/node/index.js';
import { csvFiles, fromRoot, recordIn, scratch, sim, simJson } from '../support/sim.js';
import { csvRows, planFor, simulate } from '../support/simulate.js';

const SHIP = fromRoot('examples/ship-captain-crew.ts');
const REROLL = fromRoot('test/faults/reroll-score.ts');
const SKIRMISH = fromRoot('test/games/skirmish.ts');
const [d6, dMillion] = [die(6), die(1000).map((face) => face * 1000)];

const gameOf = (players, step, more) => ({
  name: 'one-step',
  setup: (rules, metrics) => ({ players, start: () => ({}), step: (_, table) => void step(table, metrics, rules) }),
  ...more,
});
const words = (file, text) => text.split(' ').toSpliced(1, 0, file);

describe('the objective', () => {
  const reroll = { game: REROLL, strategies: ['never', 'underSeven'], n: 4000, seed: '1' };

  test('ranks and compares in either direction', async () => {
    const [most, least] = [
      await simulate({ ...reroll, maximize: 'score' }),
      await simulate({ ...reroll, minimize: 'score' }),
    ];
    expect([most, least].map(({ groups }) => groups[0].ranking)).toEqual([
      [2, 1],
      [1, 2],
    ]);
    expect([most, least].map(({ comparisons }) => comparisons[0].verdict)).toEqual(['better', 'worse']);
    const { low, high } = least.comparisons[0].difference;
    expect([low < 2.493056, high > 2.493056, high - low < 0.3]).toEqual([true, true, true]);
    expect(most.cells[0].objective).toMatchObject({ measure: 'score', direction: 'maximize' });
    expect(most.cells[0].objective.value).toBeCloseTo(most.cells[0].scores[0].mean, 10);
    expect(least.finding).toMatch(/^never is best, with the lowest mean score/);
  });

  test('ranks exact cells', async () => {
    const { groups, finding } = await simJson(words(REROLL, 'exact --strategy never,underSeven --maximize score'));
    expect(groups[0].ranking).toEqual([2, 1]);
    expect(finding).toBe('underSeven is best, with the highest mean score, 15.493056, ahead of never by 2.493056.');
  });

  test('is named where every game ends alike', async () => {
    expect((await simulate(reroll)).finding).toMatch(/Every game ends alike.*--maximize score/);
  });

  test.each([
    ['win', (cell) => cell.winRate.value],
    ['draw', (cell) => cell.draws / cell.games],
    ['length', (cell) => cell.length.mean],
    ['knockouts', (cell) => cell.metrics[0].mean],
  ])('%s is player 1’s with seats swapped, and its difference is that of the cells', async (maximize, read) => {
    const { cells, comparisons } = await simulate({
      game: 'battle',
      strategies: ['defensive', 'random'],
      swapSeats: true,
      n: 1001,
      seed: '1',
      maximize,
    });
    for (const cell of cells) expect(cell.objective.value).toBeCloseTo(read(cell), 12);
    expect(comparisons[0].difference.value).toBeCloseTo(read(cells[1]) - read(cells[0]), 12);
  });

  test('may be the seat edge', async () => {
    const rules = { lead: integer(0) };
    const game = gameOf(2, (table, _, { lead }) => table.finish([table.roll(d6, 0) + lead, table.roll(d6, 1)]), {
      rules,
    });
    const { groups, comparisons } = await simulate({
      game,
      sweep: { lead: [2, 0] },
      minimize: 'seatEdge',
      n: 2000,
      seed: '1',
    });
    expect([groups[0].ranking, comparisons[0].verdict]).toEqual([[2, 1], 'better']);
  });

  test('takes a margin against the best of the others', async () => {
    const game = gameOf(3, (table) => table.finish([5, 1, 7]));
    expect((await simulate({ game, maximize: 'margin', n: 10, seed: '1' })).cells[0].objective.value).toBe(-2);
  });

  test('stops at a precision in its own units', async () => {
    const [cell] = (
      await simulate({ ...reroll, strategies: ['never'], n: undefined, maximize: 'score', precision: 0.2 })
    ).cells;
    expect([cell.stoppedBy, cell.games]).toEqual(['precision', 2500]);
    await expect(planFor({ game: SHIP, precision: 2 })).resolves.toMatchObject({ experiment: { precision: 2 } });
    await expect(planFor({ game: SHIP, precision: '1%' })).rejects.toThrow('in the units of the objective');
  });

  test('claims nothing from one game, nor from lengths that were cut short', async () => {
    const one = await simulate({ ...reroll, n: 1, maximize: 'score' });
    expect([one.comparisons, one.groups[0].tiedWithLeader.length, one.cells[0].objective.low]).toEqual([[], 1, null]);
    const cut = await simulate({
      game: SHIP,
      strategies: ['content', 'greedy'],
      minimize: 'length',
      maxSteps: 3,
      rules: { throws: 4 },
      n: 2000,
      seed: '1',
    });
    expect(cut.comparisons[0].verdict).toBe('undecided');
    expect(cut.finding).toBe('Most games did not finish, so there is no verdict.');
  });

  test('sums decimals alike however the games are cut up', async () => {
    const game = gameOf(2, (table) => table.finish([table.roll(dMillion, 0) ** 2 / 7, 1e-9 / table.roll(d6, 1)]));
    const asked = { game, maximize: 'margin', swapSeats: true, n: 1500, seed: '1' };
    const [whole, pieces] = [await simulate(asked), await simulate(asked, {}, { taskGames: 7 })];
    expect(pieces.cells[0].objectiveSums).toEqual(whole.cells[0].objectiveSums);
    expect(whole.cells[0].objectiveSums.bits).toBeGreaterThan(0);
  });

  test('gives the same files on two workers and after a resume, and reproduces', async () => {
    const [whole, resumed] = [join(scratch(), 'a'), join(scratch(), 'b')];
    const asked = words(SKIRMISH, 'run --sweep monsterHp=60,70 --minimize taken --seed 1');
    await simJson([...asked, '--n', 1500, '--workers', 2, '--out', whole]);
    await simJson([...asked, '--n', 333, '--out', resumed]);
    await simJson(['resume', resumed, '--n', 1500]);
    expect(csvFiles(resumed)).toEqual(csvFiles(whole));
    const [row] = csvRows(csvFiles(whole)['summary.csv']);
    expect([row.objective, row.direction]).toEqual(['taken', 'minimize']);
    expect(Number(row.objective_value_low)).toBeCloseTo(recordIn(whole).cells[0].objective.low, 8);
    expect(await simJson(['reproduce', resumed])).toMatchObject({ reproduced: true });
  });

  test('is the share in a resumed record of release 1', async () => {
    const folder = join(scratch(), 'run');
    cpSync(fromRoot('test/release-1/runs/interrupted'), folder, { recursive: true });
    for (const { objective, share } of (await simJson(['resume', folder])).cells)
      expect(objective).toEqual({ measure: 'share', direction: 'maximize', ...share });
  });
});

describe('a measure that a game lacks', () => {
  test.each([
    ['nonsense', 'Unknown measure'],
    ['score', 'ends without scores'],
    ['margin', 'played alone'],
    ['seatEdge', 'played alone'],
    ['leastUse', 'optimal play'],
    ['use.attack', 'optimal play'],
  ])('%s gets status 2 and the list', async (measure, cause) => {
    const { status, stderr } = await sim(['run', SKIRMISH, '--maximize', measure]);
    expect(status).toBe(2);
    expect(stderr).toContain(cause);
    expect(stderr).toContain('win, share, draw, length, dealt, taken, hpLeft and downed');
  });

  test('is not a score that is merely rare', async () => {
    const setup = () => ({
      players: 1,
      start: () => ({}),
      step: (_, table) => (table.pick([1, 1e9]) === 0 ? table.win(Math.min(0, 1), [5]) : table.lose()),
    });
    const { cells, finding } = await simulate({ game: { name: 'rare', setup }, maximize: 'score', n: 10, seed: '1' });
    expect([cells[0].objective.value, finding]).toEqual([
      null,
      'No game ended with scores, so there is no mean score to give.',
    ]);
  });

  test('gives way to a metric of its name', async () => {
    const game = gameOf(1, (table, { score }) => [table.add(score, 3), table.win(0)], { metrics: { score: {} } });
    const { cells } = await simulate({ game, maximize: 'score', n: 10, seed: '1' });
    expect(cells[0].objective).toMatchObject({ measure: 'metric.score', value: 3 });
  });
});

describe('a game played alone for its score', () => {
  test.each(['run --n 2000', 'run --n 2000 --strategy average,greedy', 'exact', 'exact --sweep throws=2,3'])(
    'shows no win rate: %s',
    async (command) => {
      const out = join(scratch(), 'run');
      const { stdout } = await sim([...words(SHIP, command), '--out', out]);
      expect(stdout).toContain('mean score');
      expect(stdout).not.toMatch(/\bwin/i);
      const page = readFileSync(join(out, 'report.html'), 'utf8');
      expect(page).not.toMatch(/Win rate|\d wins|>Wins</);
      expect(recordIn(out).cells[0].winRate.value).toBeCloseTo(1, 9);
    },
  );

  test('is tallied by score in sim play', async () => {
    const { stdout } = await sim(['play', SHIP, '--seed', 1], { input: 'Ann\n2\n3\nq\n' });
    expect(stdout).toMatch(/Computer finishes with a score of \d+ after/);
    expect(stdout).toMatch(/Computer: mean score [\d.]+/);
    expect(stdout).not.toMatch(/\bwins?\b/);
  });
});
