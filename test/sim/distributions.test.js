import { die, integer } from 'dicesim';
import { expect, test } from 'vitest';
import { presenterOf } from '../../src/report/presenters/presenters.js';
import { flawOf, tallyIn } from '../../src/sim/tally/tally.js';
import { gameOf, oneStepGame } from '../support/games.js';
import { simulate } from '../support/simulate.js';

const cellOf = async (game, more, options) =>
  (await simulate({ game, n: 3000, seed: 1, ...more }, {}, options)).cells[0];

/** A game for one, won on an odd roll of the die, whose metric is `read` from the roll. */
function rolling(sides, read, more) {
  const dice = die(sides);
  const play = (table, _, { value }) => {
    const roll = table.roll(dice);
    table.add(value, read(roll));
    if (roll % 2 === 1) table.win(0);
    else table.lose();
  };
  return oneStepGame(1, play, { metrics: { value: {} }, ...more });
}

test('counts a draw as not won, and an unfinished game not at all', async () => {
  const d3 = die(3);
  const setup = (_, { value }) => ({
    players: 2,
    start: () => ({}),
    step(_state, table) {
      const roll = table.roll(d3);
      table.add(value, roll);
      if (roll === 1) table.win(0);
      if (roll === 2) table.draw();
    },
  });
  const cell = await cellOf(gameOf({}, { metrics: { value: {} }, setup }), { maxSteps: 1 });
  expect(cell.unfinished).toBeGreaterThan(0);
  expect(cell.distributions[0].bins).toEqual([
    [1, cell.wins[0], 0],
    [2, 0, cell.draws],
  ]);
});

test('bins many values alike however the games are cut up, and keeps the ends and the means exact', async () => {
  const game = rolling(1000, (roll) => (roll <= 300 ? -(2 ** 31) : roll * 37 - 20_000));
  const [whole, cut] = [await cellOf(game), await cellOf(game, {}, { taskGames: 7 })];
  expect(JSON.stringify(cut.distributions)).toBe(JSON.stringify(whole.distributions));
  const [{ width, bins, min, max, won, notWon }] = whole.distributions;
  expect([width, min.value, max.value]).toEqual([256, -(2 ** 31), 17_000]);
  expect(min.games).toBe(bins[0][1] + bins[0][2]);
  expect((won.mean * won.games + notWon.mean * notWon.games) / 3000).toBeCloseTo(whole.metrics[0].mean, 4);
});

test('finds counts that do not add up', async () => {
  const tally = tallyIn(await cellOf(rolling(6, (roll) => roll)));
  expect(flawOf(tally, 1)).toBeUndefined();
  tally.distributions[0].bins[0][2]++;
  expect(flawOf(tally, 1)).toMatch(/do not add up/);
});

test('a run of more than 1,000 cells keeps the means alone, and its page says so', async () => {
  const game = rolling(6, (roll) => roll, { rules: { spare: integer(0) } });
  const result = await simulate({ game, n: 2, seed: 1, sweep: { spare: '0..1000' } });
  expect(result.cells.filter((cell) => cell.distributions !== undefined)).toEqual([]);
  expect(result.cells[1000].metrics[0].mean).toBeGreaterThan(0);
  expect(presenterOf(result).remarks()[0].source).toContain('more than 1,000 rule sets');
});
