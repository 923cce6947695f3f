import { defineGame, die, exact, simulate, solve } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { gameOf } from '../support/games.js';
import { fromRoot } from '../support/sim.js';

const d6 = die(6);
const cellOf = async (experiment) => (await solve(experiment)).cells[0];
const within = (found, value, tolerance = 1e-6) => expect(Math.abs(found - value)).toBeLessThanOrEqual(tolerance);
const REROLL = fromRoot('test/faults/reroll-score.ts');

/** A game whose `play` is given its metrics. */
const counting = (metrics, play) =>
  defineGame({ name: 'toy', metrics, setup: (_, handles) => ({ players: 1, start: () => ({}), ...play(handles) }) });

describe('alone', () => {
  test('the reroll game, for the score', async () => {
    const { cells, finding } = await solve({ game: REROLL, maximize: 'score' });
    expect(cells[0].objective).toMatchObject({ measure: 'score', direction: 'maximize' });
    within(cells[0].objective.value, 15.493056);
    expect(finding).toBe('Optimal play for the highest score reaches a mean of 15.493056.');
  });

  test('where every game is won, the finding names the flag', async () => {
    expect((await solve({ game: REROLL })).finding).toMatch(/Every game ends alike.*--maximize score/);
  });

  test('three dice of Yahtzee, for the chance box', async () => {
    const game = fromRoot('test/games/yahtzee.ts');
    within((await cellOf({ game, preset: 'chance', rules: { dice: 3 }, maximize: 'score' })).objective.value, 14);
  });

  test('one turn of Pig, for points', async () => {
    const game = gameOf({
      start: () => ({ turn: 0 }),
      actions: ({ turn }) => (turn < 60 ? ['roll', 'hold'] : ['hold']),
      step(state, table) {
        if (table.ask(0) === 'hold') return table.finish([state.turn]);
        const face = table.roll(d6, 0);
        if (face === 1) return table.finish([0]);
        state.turn += face;
      },
    });
    within((await cellOf({ game, maximize: 'score' })).objective.value, 8.141795);
  });

  test('Shut the Box, for the least score', async () => {
    const sumOf = (tiles) =>
      [1, 2, 3, 4, 5, 6, 7, 8, 9].reduce((sum, tile) => sum + tile * ((tiles >> (tile - 1)) & 1), 0);
    const least = [0];
    for (let open = 1; open < 512; open++) {
      const after = new Map();
      for (let shut = open; shut > 0; shut = (shut - 1) & open)
        after.set(sumOf(shut), Math.min(after.get(sumOf(shut)) ?? Infinity, least[open - shut]));
      least[open] = 0;
      for (let roll = 2; roll <= 12; roll++)
        least[open] += ((6 - Math.abs(roll - 7)) / 36) * (after.get(roll) ?? sumOf(open));
    }
    within(
      (await cellOf({ game: fromRoot('examples/shut-the-box.ts'), minimize: 'score' })).objective.value,
      least[511],
    );
  });

  test('a metric needs no running total in the state', async () => {
    const game = counting({ points: {} }, ({ points }) => ({
      start: () => ({ left: 10, face: 0 }),
      actions: ['keep', 'again'],
      step(state, table) {
        if (state.face === 0) {
          state.face = table.roll(d6, 0);
          return;
        }
        table.add(points, table.ask(0) === 'keep' ? state.face : table.roll(d6, 0));
        state.face = 0;
        if (--state.left === 0) table.win(0);
      },
    }));
    const [most, least] = [await cellOf({ game, maximize: 'points' }), await cellOf({ game, minimize: 'points' })];
    within(most.objective.value, 42.5);
    within(least.objective.value, 27.5);
    expect(most.states).toBe(70);
  });
});

describe('games that can go on for ever', () => {
  /** Two rooms. Pacing between them earns `wage`, and leaving works on a 6, which scores -5. */
  const rooms = (wage, back = wage) =>
    counting({ pay: {} }, ({ pay }) => ({
      start: () => ({ room: 0 }),
      actions: ['pace', 'wait', 'leave'],
      step(state, table) {
        const action = table.ask(0);
        if (action === 'pace') table.add(pay, state.room === 0 ? wage : back);
        if (action === 'leave') table.add(pay, -1);
        if (action === 'leave' && table.roll(d6, 0) === 6) table.finish([-5]);
        if (action !== 'wait' && (action === 'pace' || state.room === 1)) state.room = 1 - state.room;
      },
    }));

  test('stalling is no way to dodge a cost', async () => {
    for (const [aim, value] of [
      [{ maximize: 'pay' }, -6],
      [{ maximize: 'score' }, -5],
      [{ minimize: 'length' }, 6],
    ]) {
      const cell = await cellOf({ game: rooms(0), ...aim });
      within(cell.objective.value, value, 1e-9);
      expect(cell.neverEnds).toBe(0);
    }
  });

  test('a circle that loses on the whole is used only as far as it pays', async () => {
    within((await cellOf({ game: rooms(0, -3), maximize: 'pay' })).objective.value, -6, 1e-9);
  });

  test.each([
    [rooms(1), { maximize: 'pay' }],
    [rooms(3, -2), { maximize: 'pay' }],
    [rooms(-1), { minimize: 'pay' }],
    [rooms(0), { maximize: 'length' }],
  ])('gains without limit are refused: %#', async (game, aim) => {
    await expect(solve({ game, ...aim })).rejects.toThrow(/do better without limit/);
  });

  test('a risk of never ending is avoided, and refused where it cannot be', async () => {
    const pit = (actions) =>
      gameOf({
        start: () => ({ fallen: false }),
        actions,
        step(state, table) {
          const action = table.ask(0);
          if (state.fallen) return;
          if (action === 'walk') table.finish([1]);
          else if (table.roll(d6, 0) > 1) table.finish([100]);
          else state.fallen = true;
        },
      });
    expect((await cellOf({ game: pit(['jump', 'walk']), maximize: 'score' })).objective.value).toBe(1);
    await expect(solve({ game: pit(['jump']), maximize: 'score' })).rejects.toThrow(/no way to play is sure to end/);
  });
});

describe('two players', () => {
  const PAYS = [
    [30, -10],
    [-20, 10],
  ];
  /** The first seat's mix is 3/7 and 4/7, and the game is worth 10/7 to it. */
  const pennies = (scoresOf) =>
    counting({ coins: { perPlayer: true } }, ({ coins }) => ({
      players: 2,
      actions: [0, 1],
      step(_, table) {
        const [row, column] = table.askAll();
        table.add(coins, PAYS[row][column], 0);
        table.add(coins, -PAYS[row][column], 1);
        table.finish(scoresOf(PAYS[row][column]));
      },
    }));
  const uneven = pennies((paid) => [paid, 0]);

  test.each([
    [uneven, 'margin', 10 / 7],
    [uneven, 'coins', 10 / 7],
    [pennies((paid) => [50 + paid, 50 - paid]), 'score', 50 + 10 / 7],
  ])('a zero-sum objective is solved: %#', async (game, maximize, value) => {
    const cell = await cellOf({ game, maximize });
    within(cell.objective.value, value, 1e-9);
    within(cell.mix[0][0], 3 / 7, 1e-9);
  });

  test.each(['score', 'length', 'draw'])('%s is refused, with what would do', async (maximize) => {
    const advice = /one's gain is the other's loss.*--maximize margin.*--opponent/;
    await expect(solve({ game: uneven, maximize })).rejects.toThrow(advice);
    await expect(simulate({ game: uneven, maximize, strategies: ['optimal'], n: 10 })).rejects.toThrow(advice);
  });

  test('a best response takes any objective, from either seat', async () => {
    within((await cellOf({ game: uneven, minimize: 'score', opponents: ['random'] })).objective.value, -5, 1e-9);
    const experiment = { game: uneven, maximize: 'coins', strategies: ['best-response'], opponents: ['random'] };
    within((await exact({ ...experiment, swapSeats: true })).cells[0].objective.value, (10 + 0) / 2, 1e-9);
  });

  test('exact ranks by the margin', async () => {
    const { cells, groups } = await exact({
      game: uneven,
      minimize: 'margin',
      strategies: ['0', '1'],
      opponents: ['random'],
    });
    expect(cells.map(({ objective }) => objective.value)).toEqual([10, -5]);
    expect(groups[0].ranking).toEqual([2, 1]);
  });
});

describe('bans', () => {
  /** Whoever takes the last of five stones wins. The last two must be taken together. */
  const nim = gameOf({
    players: 2,
    start: () => ({ stones: 5, seat: 0 }),
    actions: ({ stones }) => (stones === 2 ? [2] : [1, 2].filter((take) => take <= stones)),
    step(state, table) {
      state.stones -= table.ask(state.seat);
      if (state.stones === 0) table.win(state.seat);
      state.seat = 1 - state.seat;
    },
  });

  test('a solved strategy plays its best without the action', async () => {
    const { cells } = await exact({ game: REROLL, maximize: 'score', strategies: ['optimal'], ban: ['again', 'keep'] });
    for (const [at, value] of [15.493056, 13, 14.986111].entries()) within(cells[at].objective.value, value);
  });

  // Taking one stone where it can, it wins from 1 and 2, loses from 3, and wins from 4. From 5 it meets 3 or 2.
  test('in either seat, and the only legal action is still taken', async () => {
    const experiment = { game: nim, opponents: ['random'], ban: ['2'], swapSeats: true };
    const [, banned] = (await exact({ ...experiment, strategies: ['best-response'] })).cells;
    const [, always] = (await exact({ ...experiment, strategies: ['optimal'] })).cells;
    within(banned.share.value, (0.5 + 0.5) / 2, 1e-9);
    within(always.share.value, banned.share.value, 1e-9);
  });
});

describe('two players who may stall', () => {
  /** Each in turn passes, or rolls for the pot: a 6 takes it, and any other face pays the other seat `fee`. */
  const pot = (fee) =>
    counting({ coins: { perPlayer: true } }, ({ coins }) => ({
      players: 2,
      start: () => ({ seat: 0 }),
      actions: ['pass', 'roll'],
      step(state, table) {
        const { seat } = state;
        if (table.ask(seat) === 'roll') {
          const gain = table.roll(d6, seat) === 6 ? 11 : -fee;
          table.add(coins, gain, seat);
          table.add(coins, -gain, 1 - seat);
          if (gain === 11) table.finish(seat === 0 ? [11, 0] : [0, 11]);
        }
        state.seat = 1 - seat;
      },
    }));

  // With both rolling, v = (11 - 5 × fee) / 6 - 5v / 6.
  test.each([
    ['margin', 1],
    ['coins', 6 / 11],
    ['win', 6 / 11],
  ])('%s, where it pays to play on', async (maximize, value) => {
    within((await cellOf({ game: pot(1), maximize })).objective.value, value, 1e-9);
  });

  test('where both would rather pass for ever, there is no answer', async () => {
    await expect(solve({ game: pot(3), maximize: 'coins' })).rejects.toThrow(/go on for ever/);
  });
});
