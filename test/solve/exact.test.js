import { readFileSync } from 'node:fs';
import { battle, die, exact, mud, pool, simulate, weighted } from 'dicesim';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkAgainst } from '../../src/analysis/sampled/exact-check.js';
import { gameOf } from '../support/games.js';
import { fromRoot } from '../support/sim.js';

const expected = JSON.parse(readFileSync(fromRoot('test/expected.json'), 'utf8'));
const cellOf = async (experiment, options) => (await exact(experiment, options)).cells[0];
const within = (found, value, tolerance = 1e-9) => expect(Math.abs(found - value)).toBeLessThanOrEqual(tolerance);
const total = (chances) => Object.values(chances).reduce((sum, chance) => sum + chance, 0);
const d6 = die(6);

describe('known values', () => {
  test.each(expected)('$game $rules $strategies', async ({ game, rules, strategies = [], winRate, meanLength }) => {
    const cell = await cellOf({ game, rules, strategies: strategies.slice(0, 1), opponents: strategies.slice(1) });
    within(cell.winRate.value, winRate);
    within(cell.length.mean, meanLength);
    expect(cell.neverEnds).toBe(0);
    expect(cell.tail).toBeLessThan(1e-10);
    within(total(cell.lengthChances), 1, cell.tail + 1e-13);
  });

  test('craps', async () => {
    const cell = await cellOf({ game: 'goal', preset: 'craps' });
    within(cell.winRate.value, 244 / 495, 1e-14);
    within(cell.length.mean, 557 / 165, 1e-13);
    within(cell.lengthChances[1], 12 / 36, 1e-15);
    expect(cell.length.median).toBe(2);
  });

  test('Pig, holding at 20', async () => {
    within((await cellOf({ game: fromRoot('examples/pig.ts') })).winRate.value, 0.5346983262, 1e-9);
  });
});

describe('cycles', () => {
  test('a game that never ends has no length', async () => {
    const cell = await cellOf({ game: 'battle', strategies: ['7/0/0/0'], opponents: ['7/0/0/0'] });
    expect(cell).toMatchObject({ winRate: { value: 0 }, length: null, drawChance: 0, lossChance: 0 });
    within(cell.neverEnds, 1, 1e-13);
  });

  test('the length is that of the games that end', async () => {
    const game = gameOf({
      start: () => ({ trapped: 0 }),
      step(state, table) {
        const face = table.roll(d6);
        if (state.trapped > 0) state.trapped = 3 - state.trapped;
        else if (face === 1) state.trapped = 1;
        else if (face > 4) table.win(0);
      },
    });
    const cell = await cellOf({ game });
    within(cell.neverEnds, 1 / 3, 1e-15);
    within(cell.winRate.value, 2 / 3, 1e-15);
    within(cell.length.mean, 2, 1e-14);
    within(cell.length.sd, Math.SQRT2, 1e-14);
  });

  test('a ring that is left once in a billion steps', async () => {
    const exit = weighted([
      ['stay', 1e9 - 3],
      ['win', 1],
      ['lose', 2],
    ]);
    const game = gameOf({
      start: () => ({ place: 0 }),
      step(state, table) {
        const outcome = table.roll(exit);
        if (outcome === 'win') table.win(0);
        if (outcome === 'lose') table.lose();
        state.place = (state.place + 1) % 5;
      },
    });
    const { cells, warnings } = await exact({ game });
    within(cells[0].winRate.value, 1 / 3, 1e-12);
    within(cells[0].length.mean / (1e9 / 3), 1, 1e-12);
    expect(cells[0].length.median).toBeNull();
    expect(warnings.join()).toMatch(/too long to list/);
  });

  test('a loop of rolls inside one step', async () => {
    const game = gameOf({
      step(_state, table) {
        let face = table.roll(d6);
        while (face === 1) face = table.roll(d6);
        if (face === 6) table.win(0);
        else table.lose();
      },
    });
    const cell = await cellOf({ game });
    within(cell.winRate.value, 1 / 5, 1e-15);
    expect(cell.tail).toBeGreaterThan(0);
  });
});

describe('declared structure changes no answer', () => {
  const without = (game, structure) => ({ ...game, setup: (...given) => ({ ...game.setup(...given), structure }) });

  test.each([
    ['no structure', undefined],
    ['rounds alone', { rounds: {} }],
  ])('battle with %s', async (_name, structure) => {
    const experiment = {
      rules: { dice: 3, speedTie: 'first-seat' },
      strategies: ['1/1/0/1'],
      opponents: ['uniform'],
      swapSeats: true,
    };
    const plain = await cellOf({ ...experiment, game: without(battle, structure) });
    const quick = await cellOf({ ...experiment, game: battle });
    within(plain.winRate.value, quick.winRate.value, 1e-13);
    within(plain.length.sd, quick.length.sd, 1e-12);
  });

  test('mud for three', async () => {
    const rules = { players: 3, target: 9, headStart: 1 };
    const [plain, quick] = [await cellOf({ game: without(mud), rules }), await cellOf({ game: mud, rules })];
    for (const seat of [0, 1, 2]) within(plain.seatShares[seat], quick.seatShares[seat], 1e-12);
    within(plain.length.mean, quick.length.mean, 1e-11);
    expect(quick.states).toBeLessThan(plain.states);
  });

  test('rounds that depend on the state are refused', async () => {
    const game = gameOf({
      players: 2,
      start: () => ({ round: 0 }),
      actions: ['go'],
      structure: { rounds: {} },
      step(state, table) {
        table.askAll();
        if (table.roll(d6) > 5 - state.round) table.win(0);
        else state.round++;
      },
    });
    await expect(exact({ game })).rejects.toThrow(/declares structure.rounds, but/);
  });
});

describe('the solver and the simulator agree', () => {
  const agree = async (experiment) => {
    const [cell] = (
      await simulate({ ...experiment, n: 20_000, seed: 'agree', maxSteps: 500 }, { exact: true, workers: 1 })
    ).cells;
    expect(cell.exact.winRateErrors).not.toBeNull();
    expect(cell.exact).toMatchObject({ flagged: false });
  };
  const small = (min, max) => fc.integer({ min, max });
  const property = (arbitrary) => fc.assert(fc.asyncProperty(arbitrary, agree), { seed: 2026, numRuns: 6 });
  const strategy = fc.constantFrom('random', 'uniform', 'comeback', 'balanced', 'nash').map((name) => [name]);

  test('goal', () => {
    const totals = (offset) => fc.subarray([2, 4, 6, 8].map((each) => each + offset));
    const rules = fc.record({
      dice: small(1, 3),
      sides: small(2, 6),
      winOn: totals(0),
      loseOn: totals(1),
      bustOn: totals(1),
    });
    return property(fc.record({ game: fc.constant('goal'), rules }));
  });

  test('battle', () => {
    const rules = fc.record({
      ...{
        dice: small(2, 4),
        sides: small(4, 6),
        startLife: small(0, 3),
        bigPenalty: small(1, 3),
        pointsToWin: small(1, 3),
      },
      knockout: fc.constantFrom('zero', 'below-zero'),
      speedBy: fc.constantFrom('pips', 'successes'),
      speedTie: fc.constantFrom('coin', 'simultaneous', 'first-seat'),
      penaltyWhen: fc.constantFrom('allocated', 'success'),
    });
    return property(fc.record({ game: fc.constant('battle'), rules, strategies: strategy, swapSeats: fc.boolean() }));
  });

  test('mud', () => {
    const rules = fc.record({
      ...{
        players: small(2, 5),
        sides: small(3, 8),
        target: small(10, 40),
        hotRodTurns: small(0, 3),
        headStart: small(0, 2),
      },
      mudFaces: fc.subarray([1, 2, 3]),
      mudBlocksEscape: fc.boolean(),
    });
    return property(fc.record({ game: fc.constant('mud'), rules }));
  });

  test('a deck, hidden hands, ties and scores', async () => {
    const experiment = {
      game: fromRoot('examples/twelve.ts'),
      rules: { limit: 6 },
      strategies: ['stand:margin=1'],
      swapSeats: true,
    };
    const [sampled] = (await simulate({ ...experiment, n: 30_000, seed: 1, confidence: 0.99999 })).cells;
    const { playerShares, seatShares, scores, length } = await cellOf(experiment);
    const pairs = [
      ...playerShares.map((share, player) => [share, sampled.playerShares[player]]),
      ...seatShares.map((share, seat) => [share, sampled.seatShares[seat]]),
      [scores[0].mean, sampled.scores[0]],
      [length.mean, sampled.length],
    ];
    for (const [value, { low, high }] of pairs) expect(low < value && value < high).toBe(true);
  });

  test('an estimate is flagged past 4.5 standard errors', () => {
    const figures = { winRate: 0.5, share: 0.5, meanLength: 4, sdLength: 1 };
    const flagged = (wins, mean) =>
      checkAgainst({ games: 10_000, wins: [wins], unfinished: 0, length: { mean } }, figures).flagged;
    expect([flagged(5220, 4), flagged(5230, 4), flagged(5000, 4.044), flagged(5000, 3.954)]).toEqual([
      false,
      true,
      false,
      true,
    ]);
  });
});

describe('refusals point to sim run', () => {
  const counter = gameOf({
    start: () => ({ total: 0 }),
    step(state, table) {
      state.total += table.roll(d6);
    },
  });
  const manyRolls = gameOf({
    step: (_state, table) => table.win(0, [[1, 2, 3, 4, 5, 6].reduce((sum) => sum + table.roll(pool(9, d6).sum()), 0)]),
  });

  test.each([
    ['endless states', { game: counter }, /more than 5,000 states/],
    ['too many pairs of actions', { game: 'battle', rules: { dice: 70 } }, /too/],
    ['too many rolls in a step', { game: manyRolls }, /dice of one step/],
    ['memory', { game: 'battle', rules: { dice: 2 }, strategies: ['counter'] }, /counter has memory/],
  ])('%s', async (_name, experiment, cause) => {
    const refusal = await exact(experiment, { maxStates: 5000 }).catch((error) => error);
    expect(refusal.name).toBe('InputError');
    expect(refusal.message).toMatch(cause);
    expect(refusal.message).toContain('sim run');
  });
});

test('a huge game is refused from a sample of its states', async () => {
  const refusal = exact({ game: fromRoot('examples/pig.ts'), rules: { target: 5000 } });
  await expect(refusal).rejects.toThrow(/games played at random show/);
});
