import { die, skill } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { skillPresenter } from '../../src/report/skill/presenter.js';
import { gameWith } from '../search/support.js';
import { fromRoot, simJson } from '../support/sim.js';
import { planFor, simulate } from '../support/simulate.js';

const d10 = die(10);
const PIG = fromRoot('examples/pig.ts');

/** The highest bid wins, but `coin` times in ten a lot decides. */
const auction = (coin, players = 2, strategies = {}) =>
  gameWith(
    {
      players,
      start: () => ({ bids: [] }),
      actions: [...Array(20).keys()],
      step({ bids }, table) {
        bids.push(table.ask(bids.length));
        if (bids.length < players) return;
        if (table.roll(d10) <= coin) table.win(table.pick(bids.map(() => 1)));
        else table.finish(bids);
      },
    },
    { strategies },
  );

const names = ({ ladder }) => ladder.map(({ strategy }) => strategy);
const covers = ({ low, high }, value) => low <= value && value <= high;

describe('the ladder', () => {
  test('places the strategies by strength, and measures a known part of luck', async () => {
    const game = auction(6, 2, { high: () => 19, same: 'high', low: () => 0, middle: () => 13, lower: () => 4 });
    const result = await skill({ game, budget: 10, n: 1000, seed: 1 });
    expect(names(result)).toEqual(['low', 'lower', 'random', 'middle', 'search:budget=10', 'high', 'optimal']);
    expect(result.ladder[0].share).toBeNull();
    expect(covers(result.ladder[1], 0.7)).toBe(true);
    // Optimal play is the top bid too, so these are the very games of that bid against itself.
    const mirror = await simulate({ game, strategies: ['high'], swapSeats: true, n: 20_000, seed: 1 });
    expect(result.ladder.at(-1).share).toBe(mirror.cells[0].share.value);
    // Random play ties with the top bid once in twenty.
    expect(covers(result.luck, 0.6 + 0.4 / 20)).toBe(true);
    expect(result.finding).toMatch(/a mix of luck and skill: optimal, .* a coin decided about 6\d% of them/);
  });

  test('finds no skill where decisions change nothing', async () => {
    const result = await skill({ game: auction(10, 3), budget: 10, n: 150, seed: 1 });
    expect(result.finding).toMatch(/^No skill shows/);
    expect(result.overRandom.even).toBeCloseTo(1 / 3, 12);
    expect(skillPresenter(result).outline.table.note).toContain('about 33% is even');
    expect(result.luck.high).toBe(1);
    expect(result.unsolved).toContain('3 players');
  });

  test('goes by the objective between rivals too, where most wins and most points lie apart', async () => {
    const game = gameWith(
      {
        players: 2,
        start: () => ({}),
        actions: ['steady', 'bold'],
        step: (_, table) =>
          table.finish(
            table.askAll().map((action, seat) => (action === 'steady' ? 2 : table.roll(d10, seat) > 7 ? 30 : 0)),
          ),
      },
      { strategies: { steady: () => 'steady', bold: () => 'bold' }, objective: { maximize: 'score' } },
    );
    const result = await skill({ game, budget: 4, n: 200, seed: 1 });
    expect(names(result).slice(0, 2)).toEqual(['steady', 'random']);
    expect(result.ladder[0].objective.value).toBe(2);
    expect(result.overRandom.low).toBeGreaterThan(0.5);
  });

  test('counts two wins, or two losses, as a tie in a game for one', async () => {
    const game = gameWith({
      players: 1,
      start: () => ({}),
      actions: [10, 2],
      step: (_, table) => (table.ask(0) >= table.roll(d10) ? table.win(0) : table.lose()),
    });
    // The best play always wins, so it is ahead in the four games of ten that random play loses, and level in the rest.
    const { overRandom, luck } = await skill({ game, budget: 4, n: 200, seed: 1 });
    expect(covers(overRandom, 0.4 + 0.6 / 2)).toBe(true);
    expect(covers(luck, 0.6)).toBe(true);
    expect(luck.high - luck.low).toBeLessThan(0.05);
  });

  test('goes by the score in a game for one that cannot be lost', async () => {
    const result = await simJson([
      'skill',
      fromRoot('test/games/yahtzee.ts'),
      ...'--preset mini --set dice=2 --budget 10 --n 30 --seed 1 --no-save'.split(' '),
    ]);
    expect(result.experiment.maximize).toBe('score');
    expect(names(result)).toEqual(expect.arrayContaining(['greedy', 'nothrow', 'search:budget=10']));
    const [lowest, top] = [result.ladder[0], result.ladder.at(-1)];
    expect([lowest.strategy, top.strategy]).toEqual(['random', 'optimal']);
    expect(top.objective.low).toBeGreaterThan(lowest.objective.high);
    expect(result.overRandom.low).toBeGreaterThan(0.7);
  });
});

test.each([
  ['no actions', 'goal'],
  [
    'never more than one',
    gameWith({ players: 1, start: () => ({}), actions: ['go'], step: (_, table) => table.ask(0) && table.win(0) }),
  ],
])('a game with %s is all luck, and no game is played', async (_, game) => {
  expect(await skill({ game })).toMatchObject({
    games: 0,
    ladder: [],
    luck: { value: 1 },
    finding: expect.stringContaining('all luck'),
  });
});

test('its size follows from counted work, whatever the seed', async () => {
  const size = async (game, seed) => {
    const { n, budget } = (await planFor(game, { laddering: true, seed })).experiment;
    return { n, budget };
  };
  const [pig, yahtzee] = [await size(PIG, 1), await size(fromRoot('test/games/yahtzee.ts'), 1)];
  expect(await size(PIG, 2)).toEqual(pig);
  expect(yahtzee.n * yahtzee.budget).toBeLessThan((pig.n * pig.budget) / 3);
});

test('the trial that finds its pace is played once', async () => {
  let started = 0;
  const start = () => ({ number: started++ });
  const game = gameWith({ players: 1, start, actions: ['go'], step: (_, table) => table.ask(0) && table.win(0) });
  await planFor({ game }, { laddering: true });
  const inPlanning = started;
  await skill({ game });
  expect(inPlanning).toBeGreaterThan(1000);
  expect(started).toBe(2 * inPlanning);
});

test.each([
  [{ sweep: { target: [10, 20] } }, /takes no sweep/],
  [{ opponents: ['hold20'] }, /takes no opponents/],
  [{ budget: 1e6 }, /budget.*100,000/],
  [{ strategies: ['hodl'] }, /Did you mean 'hold'/],
])('%o is refused', (settings, message) => expect(skill({ game: PIG, ...settings })).rejects.toThrow(message));
