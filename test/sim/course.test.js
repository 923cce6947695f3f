import { always, defineGame, die, exact } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { simulate } from '../support/simulate.js';

/** `step` gets the table, the number of the step from 1, the handles and the state. */
const tracking = (step, play = {}, tracks = { level: {} }) =>
  defineGame({
    name: 'tracking',
    metrics: { counted: {} },
    tracks,
    setup: (_, handles) => ({
      players: 1,
      start: () => ({ steps: 0 }),
      step: (state, table) => step(table, ++state.steps, handles, state),
      ...play,
    }),
  });

const cellOf = async (game, more, options) => (await simulate({ game, n: 4, seed: 1, ...more }, {}, options)).cells[0];
const meansOf = ({ points }) => Object.fromEntries(points.map(({ length, mean }) => [length, mean]));
const means = async (game) => meansOf((await cellOf(game)).course.tracks[0]);

describe('the value at a length', () => {
  test('is the last of its step, stays through steps without one, and is missing before the first', async () => {
    const game = tracking((table, step, { level }) => {
      if (step === 2) for (const value of [9, -0.25]) table.track(level, value);
      if (step === 4) table.track(level, 3);
      if (step === 5) table.win(0);
    });
    expect(await means(game)).toEqual({ 2: -0.25, 3: -0.25, 4: 3, 5: 3 });
  });

  test("is the last of its round, where a round's first step ticks", async () => {
    const round = (table, step, { level }) => {
      if (step % 3 === 2) table.tick();
      table.track(level, step);
      if (step === 9) table.lose();
    };
    expect(await means(tracking(round, { countsLength: true }))).toEqual({ 0: 1, 1: 4, 2: 7, 3: 9 });
  });

  test('goes with the tick of its step, even if it is tracked before that', async () => {
    const round = (table, step, { level }) => {
      table.track(level, 10 * step);
      table.tick();
      if (step === 3) table.win(0);
    };
    expect(await means(tracking(round, { countsLength: true }))).toEqual({ 1: 10, 2: 20, 3: 30 });
  });

  test('follows each tick of a game that is played in one step', async () => {
    const whole = (table, _, { level }) => {
      for (const round of [1, 2, 3, 4]) {
        table.tick();
        if (round !== 3) table.track(level, 10 * round);
      }
      table.win(0);
    };
    expect(await means(tracking(whole, { countsLength: true }))).toEqual({ 1: 10, 2: 20, 3: 20, 4: 40 });
  });

  test('is kept at a few hundred lengths of a very long game', async () => {
    const game = tracking((table, step, { level }) => {
      table.track(level, step);
      if (step === 300_000) table.win(0);
    });
    const [{ points }] = (await cellOf(game, { n: 2, maxSteps: 1e6 })).course.tracks;
    expect(points.length).toBeLessThan(500);
    expect(points.at(-1).length).toBeGreaterThan(290_000);
    expect(points.filter(({ length, mean, games }) => mean !== length || games !== 2)).toEqual([]);
  });
});

test('each point is of the finished games that lasted so long, and knows which of them were won', async () => {
  const d5 = die(5);
  const game = tracking((table, step, { level }, state) => {
    state.end ??= table.roll(d5);
    table.track(level, state.end);
    if (step === state.end) step % 2 === 1 ? table.win(0) : table.draw();
  });
  const { course, lengthCounts: counts, unfinished } = await cellOf(game, { n: 1000, maxSteps: 4 });
  expect(unfinished).toBeGreaterThan(0);
  const games = counts[2] + counts[3] + counts[4];
  expect(course.lasted.slice(2)).toMatchObject([
    { length: 2, games, wins: counts[3], winRate: { value: counts[3] / games } },
    { length: 3, games: counts[3] + counts[4], wins: counts[3] },
    { length: 4, games: counts[4], wins: 0 },
  ]);
  const point = course.tracks[0].points[1];
  expect(point).toMatchObject({ length: 2, games, min: 2, max: 4, meanInWins: 3 });
  expect(point.meanOtherwise).toBeCloseTo((2 * counts[2] + 4 * counts[4]) / (counts[2] + counts[4]), 12);
});

test('sums decimals and huge values exactly, however the games are cut up', async () => {
  const values = [0.1, -7.000001, 2 ** 31, -1234567890.123456, 5, 200_000];
  const dice = die(values.length);
  const game = tracking((table, _, { level }) => {
    const roll = table.roll(dice);
    table.track(level, values[roll - 1]);
    table.win(0, [roll]);
  });
  const [whole, cut] = [await cellOf(game, { n: 140_000 }), await cellOf(game, { n: 140_000 }, { taskGames: 777 })];
  expect(cut.course).toEqual(whole.course);
  const total = (power) =>
    values.reduce((sum, value, at) => {
      const millionths = BigInt(value.toFixed(6).replace('.', ''));
      return sum + millionths ** power * BigInt(whole.scoreCounts[0][at + 1]);
    }, 0n);
  expect(whole.course.tracks[0].points).toMatchObject([
    { sum: String(total(1n)), sumInWins: String(total(1n)), sumOfSquares: String(total(2n)), min: values[3] },
  ]);
});

test('follows the players, not the seats, where those are swapped', async () => {
  const step = (table, _, { bid }) => {
    const bids = table.askAll();
    for (const [seat, amount] of bids.entries()) table.track(bid, amount, seat);
    table.win(bids.indexOf(7));
  };
  const strategies = { high: { setup: () => always(7) }, low: { setup: () => always(2) } };
  const game = { ...tracking(step, { players: 3, actions: [2, 7] }, { bid: { perPlayer: true } }), strategies };
  const { course } = await cellOf(game, { n: 60, strategies: ['high'], opponents: ['low'], swapSeats: true });
  expect(course.tracks.map(({ player, points: [{ mean, wins }] }) => [player, mean, wins])).toEqual([
    [1, 7, 60],
    [2, 2, 0],
    [3, 2, 0],
  ]);
  expect(course.lasted.at(-1)).toMatchObject({ games: 60, wins: 60 });
});

test.each([
  [(table) => table.track('level', 1), /takes a track from the second argument of setup\(\); got 'level'/],
  [(table, { counted }) => table.track(counted, 1), /got a metric\. Declare it beside metrics/],
  [(table, { level }) => table.add(level, 1), /A track is not added to/],
  [(table, { level }) => table.track(level, 1, 0), /level needs perPlayer: true/],
  [(table, { own }) => table.track(own, 1), /own is per player, so it needs a seat/],
  [(table, { own }) => table.track(own, 0, 12), /no seat 12/],
  [(table, { level }) => table.track(level, 0 / 0), /level takes a number; got NaN/],
  [(table, { level }) => table.track(level), /level takes a number; got undefined/],
  [(table, { level }) => table.track(level, 1e12), /Track it in larger units/],
])('refuses %s', async (call, message) => {
  const game = tracking((table, _, handles) => call(table, handles), {}, { level: {}, own: { perPlayer: true } });
  await expect(cellOf(game)).rejects.toThrow(message);
});

test.each([
  [['level'], /Declare tracks by name/],
  [{ counted: {} }, /name of a metric and of a track/],
])('refuses the tracks %j', (tracks, message) =>
  expect(cellOf(tracking((table) => table.lose(), {}, tracks))).rejects.toThrow(message),
);

test('a value that is kept from game to game is noticed', async () => {
  let games = 0;
  const game = tracking((table, _, { level }) => {
    table.track(level, games++);
    table.win(0);
  });
  await expect(cellOf(game)).rejects.toThrow(/went differently/);
});

test('the solver passes over it', async () => {
  const d4 = die(4);
  const game = tracking((table, _, { level }) => {
    table.track(level, 0.5);
    table.roll(d4) === 1 ? table.win(0) : table.lose();
  });
  expect((await exact({ game })).cells[0].winRate.value).toBe(0.25);
});
