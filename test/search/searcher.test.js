import { die, pool } from 'dicesim';
import { describe, expect, test } from 'vitest';
import pig from '../../examples/pig.ts';
import { nextWord, rollFrom, startGame, takeBank } from '../../src/engine/random/stream.js';
import { Streams } from '../../src/engine/random/streams.js';
import { Effort } from '../../src/search/effort.js';
import { Searcher } from '../../src/search/searcher.js';
import { Words } from '../../src/search/words.js';
import { battle } from '../../src/strategies/catalogue.js';
import noughts from '../games/noughts.ts';
import yahtzee from '../games/yahtzee.ts';
import { gameWith, seeds, sharesOf, taskFor } from './support.js';

const d6 = die(6);
const choices = (task, state, seat, count) =>
  seeds(count).map((seed) => new Searcher(task, seat).think(state, seed).action);

function after(...squares) {
  const board = new Array(9).fill(-1);
  for (const [move, square] of squares.entries()) board[square] = move % 2;
  return { seat: squares.length % 2, board };
}

describe('the budget', () => {
  const positions = {
    'two moves': [pig, { seat: 0, scores: [80, 80], turn: 6 }],
    'many moves': [yahtzee, { open: [1, 13], dice: [1, 2, 3, 4, 6], left: 2, upper: 0, total: 0 }],
    'simultaneous moves': [battle, { points: [1, 1] }],
  };
  test.each(Object.keys(positions))('is never passed and mostly used, with %s', (name) => {
    const [game, state] = positions[name];
    for (const budget of [2, 3, 7, 50, 200]) {
      const [effort, before] = [new Effort(), structuredClone(state)];
      const task = taskFor(game, { budget });
      const { action } = new Searcher(task, 0, { effort }).think(state, budget);
      expect(task.ruleSet.isLegal(action, state, 0)).toBe(true);
      expect(effort.playouts).toBeLessThanOrEqual(budget);
      expect(effort.playouts).toBeGreaterThanOrEqual(budget < 50 ? 0 : 0.8 * budget);
      expect(state).toEqual(before);
    }
  });

  test('also holds the games that try out moves which the rollouts never make', () => {
    const effort = new Effort();
    new Searcher(taskFor(noughts, { budget: 500, rollouts: ({ board }) => board.indexOf(-1) }), 1, { effort }).think(
      after(0),
      1,
    );
    expect(effort.playouts).toBeGreaterThan(480);
    expect(effort.playouts).toBeLessThanOrEqual(500);
  });
});

describe('tactics', () => {
  test('it answers opposite corners with a side, where random play favours a corner, which loses', () => {
    for (const square of choices(taskFor(noughts, { budget: 2000 }), after(0, 4, 8), 1, 5))
      expect([1, 3, 5, 7]).toContain(square);
  });

  test('it sees a threat that its rollouts would never carry out', () => {
    const firstFree = ({ board }) => board.indexOf(-1);
    expect(choices(taskFor(noughts, { budget: 2000, rollouts: firstFree }), after(8, 4, 7), 1, 3)).toEqual([6, 6, 6]);
  });
});

describe('a move that ends the game', () => {
  /** Each in turn raises a count, or stops, which wins at a multiple of three and otherwise loses. */
  const stopping = (onStep) =>
    gameWith({
      players: 2,
      countsLength: true,
      start: () => ({ seat: 0, count: 1, stopped: false }),
      actions: ['stop', 1, 2],
      step(state, table) {
        const move = table.ask(state.seat);
        onStep({ ...state, move });
        state.stopped = move === 'stop';
        if (state.stopped) return table.win(state.count % 3 === 0 ? state.seat : 1 - state.seat);
        table.tick();
        state.count += move;
        state.seat = 1 - state.seat;
      },
    });

  test('is made only to win, and leaves no trace where it is tried and loses', () => {
    const steps = [];
    const task = taskFor(stopping((step) => steps.push(step)));
    expect(choices(task, task.ruleSet.play.start(), 0, 5)).toEqual([1, 1, 1, 1, 1]);
    const retaken = steps.filter(({ count }, at) => steps[at - 1]?.move === 'stop' && steps[at - 1].count === count);
    expect(retaken.filter(({ count }) => count > 1).length).toBeGreaterThan(100);
    expect(steps.filter(({ stopped }) => stopped)).toEqual([]);
  });

  test('is stepped through only once as an opening', () => {
    let stops = 0;
    const task = taskFor(stopping(({ count, move }) => (stops += Number(count === 1 && move === 'stop'))));
    const { moves } = new Searcher(task, 0).think(task.ruleSet.play.start(), 1);
    expect(moves.at(-1)).toMatchObject({ action: 'stop', value: 0 });
    expect(moves.at(-1).games).toBeGreaterThan(20);
    expect(stops).toBe(1);
  });
});

describe('with dice', () => {
  const holdAt20 = ({ turn }) => (turn < 20 ? 'roll' : 'hold');

  test('it rolls on a small turn total, and holds a large one', () => {
    const rolls = (turn) => sharesOf(choices(taskFor(pig), { seat: 0, scores: [40, 40], turn }, 0, 20)).roll ?? 0;
    expect(rolls(3)).toBeGreaterThan(0.89);
    expect(rolls(45)).toBeLessThan(0.21);
  });

  test('it improves on its rollouts: against a rival who is about to win, it rolls on', () => {
    const state = { seat: 0, scores: [70, 98], turn: 27 };
    expect(new Set(choices(taskFor(pig, { rollouts: holdAt20 }), state, 0, 10))).toEqual(new Set(['roll']));
  });

  test('it keeps to its rollouts where it finds nothing better', () => {
    const pointless = gameWith({
      players: 1,
      start: () => ({}),
      actions: ['a', 'b', 'c'],
      step: (_, table) => (table.ask(0) && table.roll(d6) > 3 ? table.win(0) : table.lose()),
    });
    expect(new Set(choices(taskFor(pointless, { rollouts: () => 'b' }), {}, 0, 20))).toEqual(new Set(['b']));
    expect(new Set(choices(taskFor(pointless), {}, 0, 20)).size).toBe(3);
  });

  test('all moves get the same luck, so it finds one point among a great deal of noise', () => {
    const noise = pool(20, die(100)).sum();
    const game = gameWith({
      players: 1,
      start: () => ({}),
      actions: [0, 1],
      step: (_, table) => table.finish([table.ask(0) + table.roll(noise)]),
    });
    const task = taskFor(game, { budget: 2, objective: { measure: 'score', direction: 'maximize' } });
    expect(new Set(choices(task, {}, 0, 20))).toEqual(new Set([1]));
  });

  test('dice that roll part by part come out as they do in a real game', () => {
    const dice = pool(60, die(20))
      .sorted()
      .chain((faces) => die(faces[59] + faces[0]).map((face) => [face, faces]));
    expect(dice.rollsWhole()).toBe(false);
    takeBank(new Streams('parts'));
    startGame(1, 1);
    const real = rollFrom(0, dice);
    startGame(1, 1);
    expect(Object.assign(new Words(), { next: () => nextWord(0) }).roll(dice)).toEqual(real);
  });
});

describe('objectives', () => {
  const fates = {
    wins: [1, 0, 9],
    rich: [50, 60, 0],
    ahead: [20, 0, 0],
    slow: [5, 9, 0],
    draws: [7, 7, 0],
    digs: [3, 9, 30],
  };
  const game = gameWith(
    ({ gems }) => ({
      players: 2,
      start: () => ({ fate: '', wait: 0 }),
      actions: Object.keys(fates),
      step(state, table) {
        if (state.fate === '') state.fate = table.ask(1);
        if (state.fate === 'slow' && state.wait++ < 3) return;
        const [own, other, found] = fates[state.fate];
        table.add(gems, found, 1);
        if (state.fate === 'wins') table.win(1, [other, own]);
        else if (state.fate === 'draws') table.draw(undefined, [other, own]);
        else table.win(0, [other, own]);
      },
    }),
    { metrics: { gems: { perPlayer: true } } },
  );
  test.each([
    ['maximize', 'share', 'wins'],
    ['maximize', 'win', 'wins'],
    ['maximize', 'draw', 'draws'],
    ['maximize', 'score', 'rich'],
    ['minimize', 'score', 'wins'],
    ['maximize', 'margin', 'ahead'],
    ['minimize', 'margin', 'rich'],
    ['maximize', 'length', 'slow'],
    ['maximize', 'gems', 'digs'],
  ])('to %s %s, the second seat chooses "%s"', (direction, measure, action) => {
    expect(choices(taskFor(game, { objective: { measure, direction } }), { fate: '', wait: 0 }, 1, 2)).toEqual([
      action,
      action,
    ]);
  });
});

test('it counts on a partner, and not on a rival', () => {
  const game = gameWith({
    players: 3,
    start: () => ({ judge: -1 }),
    actions: ({ judge }) => (judge < 0 ? [1, 2] : ['us', 'them']),
    step(state, table) {
      if (state.judge < 0) state.judge = table.ask(0);
      else table.win(table.ask(state.judge) === 'us' ? [0, 2] : [1]);
    },
  });
  expect(new Set(choices(taskFor(game), { judge: -1 }, 0, 10))).toEqual(new Set([2]));
});

test('a card that is its own action is played from the imagined hand, and the real one is left alone', () => {
  const game = gameWith({
    players: 1,
    start: () => ({ hand: [3, 9, 1].map((rank) => ({ rank, spent: false })) }),
    actions: ({ hand }) => hand,
    step({ hand }, table) {
      const card = table.ask(0);
      card.spent = true;
      table.finish([hand[hand.indexOf(card)]?.rank ?? 0]);
    },
  });
  const task = taskFor(game, { objective: { measure: 'score', direction: 'maximize' } });
  const state = task.ruleSet.play.start();
  expect(new Searcher(task, 0).choose(state, new Words(1))).toBe(state.hand[1]);
  expect(state).toEqual(task.ruleSet.play.start());
});

test('a banned move is no part of its plans either', () => {
  const game = gameWith({
    players: 1,
    start: () => ({ path: '' }),
    actions: ({ path }) => (path === '' ? ['safe', 'clever'] : ['trick', 'fall']),
    step(state, table) {
      const action = table.ask(0);
      if (action === 'clever') state.path = action;
      else if (action === 'trick' || (action === 'safe' && table.roll(d6) > 4)) table.win(0);
      else table.lose();
    },
  });
  expect(choices(taskFor(game), { path: '' }, 0, 3)).toEqual(['clever', 'clever', 'clever']);
  expect(choices(taskFor(game, { isBanned: (action) => action === 'trick' }), { path: '' }, 0, 3)).toEqual([
    'safe',
    'safe',
    'safe',
  ]);
});

describe('simultaneous moves', () => {
  const matrixGame = (chances) =>
    gameWith({
      players: 2,
      start: () => ({}),
      actions: [...chances.keys()],
      step(_, table) {
        const [row, column] = table.askAll();
        table.win(table.pick([chances[row][column], 1 - chances[row][column]]));
      },
    });

  test('it mixes as the equilibrium does, and drops a move that never pays', () => {
    // Rock wins outright against scissors, and the other wins are half as sure: the equilibrium is 1/4, 1/2, 1/4.
    const game = matrixGame([
      [0.5, 0.25, 1, 0.9],
      [0.75, 0.5, 0.25, 0.9],
      [0, 0.75, 0.5, 0.9],
      [0.1, 0.1, 0.1, 0.5],
    ]);
    const mix = [0, 0, 0, 0];
    for (const seed of seeds(20))
      for (const { action, weight } of new Searcher(taskFor(game, { budget: 4000 }), 1).think({}, seed).moves)
        mix[action] += weight / 20;
    for (const [action, chance] of [0.25, 0.5, 0.25, 0].entries())
      expect(Math.abs(mix[action] - chance)).toBeLessThan(0.05);
    expect(Object.keys(sharesOf(choices(taskFor(game), {}, 0, 40)))).toEqual(['0', '1', '2']);
  });

  test('a small budget leaves most to its rollouts, and a large one nothing', () => {
    const pennies = matrixGame([
      [1, 0],
      [0, 1],
    ]);
    const usual = (budget) => sharesOf(choices(taskFor(pennies, { budget, rollouts: () => 1 }), {}, 0, 100))[1];
    expect(usual(10)).toBeGreaterThan(0.85);
    expect(Math.abs(usual(200) - 0.5)).toBeLessThan(0.15);
  });

  test('a team member does what its rollouts leave undone', () => {
    const game = gameWith({
      players: 3,
      start: () => ({}),
      actions: ['fight', 'heal'],
      step: (_, table) =>
        table.askAll().filter((action) => action === 'heal').length === 1 ? table.win([0, 1, 2]) : table.lose(),
    });
    expect(new Set(choices(taskFor(game, { rollouts: () => 'fight' }), {}, 2, 10))).toEqual(new Set(['heal']));
  });
});

describe('playouts that do not end', () => {
  const waiting = (ends) =>
    gameWith({
      players: 1,
      start: () => ({ stuck: false }),
      actions: ['wait', 'try'],
      step(state, table) {
        if (table.ask(0) === 'wait') state.stuck = true;
        if (ends && !state.stuck) table.finish([-5]);
      },
    });

  test('are cut off, and count for less than any win', () => {
    expect(choices(taskFor(waiting(true), { budget: 20 }), { stuck: false }, 0, 3)).toEqual(['try', 'try', 'try']);
  });

  test('take ever less of its time', () => {
    const effort = new Effort();
    const searcher = new Searcher(taskFor(waiting(false)), 0, { effort });
    for (const seed of seeds(1000)) searcher.think({ stuck: false }, seed);
    expect(effort.unfinished).toBe(effort.playouts);
    expect(effort.playouts).toBeLessThan(100);
  });
});
