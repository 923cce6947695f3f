import { defineGame, die, exact, simulate, solve } from 'dicesim';
import { expect, test } from 'vitest';

const d6 = die(6);
const gameOf = (names, play) =>
  defineGame({
    name: 'toy',
    metrics: Object.fromEntries(names.map((name) => [name, {}])),
    setup: (_, handles) => ({ players: 1, start: () => ({}), ...play(handles) }),
  });
const meansOf = async (game) =>
  Object.fromEntries((await exact({ game })).cells[0].metrics.map((each) => [each.name, each.mean ?? each.whyUnknown]));

test.each([
  [{ game: 'battle', rules: { dice: 3 }, strategies: ['random'], opponents: ['turtle'], swapSeats: true }, 'comebacks'],
  [{ game: 'mud', rules: { players: 3, target: 40, headStart: 3 } }, 'leadChanges'],
])('the means of metrics agree with a simulation, but for one that needs notes: %#', async (experiment, noted) => {
  const [{ metrics }] = (await exact(experiment)).cells;
  const [sampled] = (await simulate({ ...experiment, n: 40_000, seed: 'metrics', confidence: 0.9999 }, { workers: 1 }))
    .cells;
  expect(metrics.map(({ name, player }) => [name, player])).toEqual(
    sampled.metrics.map(({ name, player }) => [name, player]),
  );
  for (const [at, { name, mean, whyUnknown }] of metrics.entries()) {
    expect(whyUnknown).toBe(name === noted ? 'notes' : undefined);
    if (name === noted) continue;
    expect(mean).toBeGreaterThanOrEqual(sampled.metrics[at].low);
    expect(mean).toBeLessThanOrEqual(sampled.metrics[at].high);
  }
});

/** Rolls until a 1. `bonus` is counted before the notes are read, and again after nine sixes in a row. */
const streaks = (longest, readsFirst) =>
  gameOf(['pips', 'bonus'], ({ pips, bonus }) => ({
    notes: () => ({ streak: 0 }),
    step(_, table, notes) {
      const face = table.roll(d6, 0);
      table.count(bonus);
      if (!readsFirst) table.add(pips, face);
      notes.streak = face === 6 ? Math.min(longest, notes.streak + 1) : 0;
      if (readsFirst) table.add(pips, face);
      if (notes.streak === 9) table.add(bonus, 1000);
      if (face === 1) table.win(0);
    },
  }));

test.each([
  [10, true],
  [Infinity, false],
])('a rare use of the notes is found, with streaks kept up to %d', async (longest, readsFirst) => {
  expect(await meansOf(streaks(longest, readsFirst))).toEqual({ pips: expect.closeTo(21, 9), bonus: 'notes' });
});

test('a metric that needs notes is no objective', async () => {
  await expect(exact({ game: streaks(10), maximize: 'bonus' })).rejects.toThrow(/depend on the game's notes/);
  await expect(solve({ game: 'battle', opponents: ['turtle'], maximize: 'comebacks' })).rejects.toThrow(/notes/);
});

test('a metric that watches the other racers is not worked out from each alone', async () => {
  const game = gameOf(['behind', 'turns'], ({ behind, turns }) => ({
    players: 2,
    start: () => ({ seat: 0, at: [0, 0] }),
    structure: { race: { giveTurn: (state, seat) => Object.assign(state, { seat }) } },
    step(state, table) {
      const { seat, at } = state;
      table.count(turns);
      if (at[seat] < at[1 - seat]) table.count(behind);
      at[seat] += table.roll(d6, seat);
      if (at[seat] >= 12) table.win(seat);
      state.seat = 1 - seat;
    },
  }));
  const { length } = (await exact({ game })).cells[0];
  expect(await meansOf(game)).toEqual({ behind: 'structure', turns: expect.closeTo(length.mean, 9) });
});

test('there is no mean where some games never end', async () => {
  const game = gameOf(['steps'], ({ steps }) => ({
    start: () => ({ stuck: false }),
    step(state, table) {
      table.count(steps);
      state.stuck ||= table.roll(d6, 0) === 1;
      if (!state.stuck) table.win(0);
    },
  }));
  expect(await meansOf(game)).toEqual({ steps: 'endless' });
});
