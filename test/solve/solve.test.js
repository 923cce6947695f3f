import { die, exact, solve } from 'dicesim';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nodeHost } from '../../src/node/host.js';
import { bestReplies, solveMatrixGame } from '../../src/solve/optimise/matrix-game.js';
import { gameOf } from '../support/games.js';
import { fromRoot, sim, simJson } from '../support/sim.js';

const cellOf = async (experiment) => (await solve(experiment)).cells[0];
const within = (found, value, tolerance = 1e-9) => expect(Math.abs(found - value)).toBeLessThanOrEqual(tolerance);
const d6 = die(6);

describe('battle', () => {
  test('the equilibrium, and what to notice in it', async () => {
    const { cells, finding } = await simJson('solve battle --no-save');
    expect(cells[0].onlyMix).toEqual([true, true]);
    expect(cells[0].useRange[0].attack).toEqual({ least: 0, most: 0 });
    const [{ mix, use, dominated, bestReplies: replies, value, exploitability }] = cells;
    for (const seat of mix) {
      expect(Object.keys(seat)).toEqual(['0/7/0/0', '3/0/0/4', '0/0/0/7']);
      for (const [at, weight] of Object.values(seat).entries()) within(weight, [3586, 2599, 170][at] / 6355);
    }
    within(value, 0.5);
    expect(exploitability).toBeLessThan(1e-9);
    within(use[0].life, (7 * 3586) / 6355);
    expect(use[0].attack).toBe(0);
    expect(dominated.map(({ action }) => action)).toContain('7/0/0/0');
    expect(dominated.filter(({ action }) => action in mix[0])).toEqual([]);
    expect(replies[0]).toMatchObject({ against: 'random', reply: '4/0/0/3' });
    within(replies[0].share, 0.9325996304);
    expect(finding).toMatch(/3 of 120 allocations are played, and attack never/);
  });

  test('with more life to start, five allocations are played', async () => {
    const cell = await cellOf({ game: 'battle', rules: { startLife: 5, lifeGain: 2 } });
    const [mix] = cell.mix;
    expect(cell.onlyMix).toEqual([true, true]);
    for (const { least, most } of Object.values(cell.useRange[0]))
      expect([least > 1.5, most < 2]).toEqual([true, true]);
    expect(Object.keys(mix)).toHaveLength(5);
    expect(Object.keys(mix)[0]).toBe('0/4/3/0');
    within(mix['0/4/3/0'], 0.39475, 5e-6);
  });

  test('a sweep gives a row for each rule set', async () => {
    const { stdout } = await sim('solve battle --set dice=3 --sweep bigPenalty=1..3 --no-save');
    expect(stdout.match(/^bigPenalty=\d +50\.0000% +\d\.\d\d +\d+ of 20/gm)).toHaveLength(3);
  });

  test('nothing beats nash, also where the seats differ', async () => {
    const rules = { dice: 4, speedTie: 'first-seat' };
    const { value } = await cellOf({ game: 'battle', rules });
    const { cells } = await exact({
      game: 'battle',
      rules,
      strategies: ['every', 'best-response'],
      opponents: ['nash'],
    });
    expect(value).toBeGreaterThan(0.5);
    for (const cell of cells) expect(cell.share.value + cell.neverEnds / 2).toBeLessThan(value + 1e-9);
    within(cells.at(-1).share.value, value);
  });

  test('rules under which nobody can score are a draw', async () => {
    const rules = { dice: 2, attackDamage: 0, bigDamage: 0, lifeGain: 0 };
    const cell = await cellOf({ game: 'battle', rules });
    within(cell.value, 0.5);
    within(cell.neverEnds, 1);
  });

  test('counter opens as nash does, then answers the last allocation', async () => {
    const { mix } = await cellOf({ game: 'battle', rules: { dice: 4 } });
    const [reply] = Object.keys((await cellOf({ game: 'battle', rules: { dice: 4 }, opponents: ['turtle'] })).mix[0]);
    const { steps } = await simJson('replay battle 1 --set dice=4 --strategy counter --opponent turtle --seed 1');
    const [first, ...later] = steps.map(({ lines }) => lines[0].text.match(/counter chooses (.*)\./)[1]);
    expect(mix[0]).toHaveProperty([first]);
    expect(new Set(later)).toEqual(new Set([reply]));
  });
});

describe('an endless game counts as a draw', () => {
  const stalling = (least, players) =>
    gameOf({
      players,
      start: () => ({ place: 0 }),
      actions: ['wait', 'try'],
      step(state, table) {
        if (table.ask(0) === 'wait') state.place = 1 - state.place;
        else if (table.roll(d6) >= least) table.win(0);
        else if (players === 2) table.win(1);
        else table.lose();
      },
    });

  test.each([1, 2])('with %i playing, good odds are taken and bad ones are waited out', async (players) => {
    const [good, bad] = [await cellOf({ game: stalling(3, players) }), await cellOf({ game: stalling(5, players) })];
    within(good.value, 2 / 3);
    expect(good.neverEnds).toBe(0);
    expect(bad).toMatchObject({ value: 0.5, neverEnds: 1 });
  });

  test('a loss that comes late is not hidden by waiting', async () => {
    const game = gameOf({
      players: 2,
      start: () => ({ place: 0 }),
      actions: ['wait', 'try'],
      step(state, table) {
        if (state.place < 2 && table.ask(0) === 'wait') state.place = 1 - state.place;
        else if (state.place < 2 && table.roll(d6) === 6) table.win(0);
        else if (state.place < 6) state.place = Math.max(2, state.place + 1);
        else if (table.ask(1) === 'wait') state.place = 0;
        else table.win(1);
      },
    });
    expect(await cellOf({ game })).toMatchObject({ value: 0.5, neverEnds: 1 });
  });
});

test('rock, paper, scissors with ties played again', async () => {
  const hands = ['rock', 'paper', 'scissors'];
  const game = gameOf({
    players: 2,
    actions: hands,
    step(_state, table) {
      const [one, two] = table.askAll().map((hand) => hands.indexOf(hand));
      if (one !== two) table.win((one + 1) % 3 === two ? 1 : 0);
    },
  });
  const { mix, length } = await cellOf({ game });
  for (const hand of hands) within(mix[1][hand], 1 / 3);
  within(length.mean, 1.5);
});

test('no reply gains against the solution of any matrix game, however small its payoffs', async () => {
  const highs = await nodeHost().loadHighs();
  const size = fc.integer({ min: 1, max: 9 });
  const matrices = fc
    .tuple(size, size, fc.constantFrom(1, 1e-3, 1e-7))
    .chain(([rows, columns, scale]) =>
      fc
        .array(fc.integer({ min: -9, max: 9 }), { minLength: rows * columns, maxLength: rows * columns })
        .map((payoffs) => ({ rows, columns, scale, payoffs: Float64Array.from(payoffs, (payoff) => payoff * scale) })),
    );
  const isSolved = (matrix) => {
    const { most, least } = bestReplies(matrix, solveMatrixGame(matrix, highs));
    within((most - least) / matrix.scale, 0);
  };
  fc.assert(fc.property(matrices, isSolved), { seed: 4, numRuns: 100 });
});

test.each([
  ['solve mud', /no decisions.*sim exact/],
  [`solve ${fromRoot('examples/twelve.ts')}`, /hidden information/],
  ['solve battle --set dice=2 --opponent counter', /memory.*sim run/],
  ['run battle --strategy best-response --opponent best-response', /use optimal/],
  ['run battle --set dice=70 --strategy nash', /too large.*other than nash/],
])('sim %s is refused', async (words, cause) => {
  const { status, stderr } = await sim(words);
  expect([status, stderr]).toEqual([2, expect.stringMatching(cause)]);
});
