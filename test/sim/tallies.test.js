import { die } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { openJob } from '../../src/node/open-job.js';
import { csvText } from '../../src/report/csv/text.js';
import { presenterOf } from '../../src/report/presenters/presenters.js';
import { terminalSummary } from '../../src/report/terminal/summary.js';
import { addTally, emptyTally, tallyIn } from '../../src/sim/tally/tally.js';
import { TaskPlayer } from '../../src/sim/task-player.js';
import { times } from '../support/chance.js';
import { lottery, oneStepGame } from '../support/games.js';
import { replayed } from '../support/replay.js';
import { simulate, sum } from '../support/simulate.js';

const cellOf = async (game, more, options) =>
  (await simulate({ game, n: 600, seed: 1, ...more }, {}, options)).cells[0];
const values = (estimates) => estimates.map(({ value }) => value);

describe('a tally', () => {
  test('takes 100,000 different scores, in any number of parts, and no more', () => {
    const total = emptyTally(1);
    const add = (first, count) => {
      const counts = Object.fromEntries(Array.from({ length: count }, (_, at) => [first + at, 1]));
      addTally(total, { ...emptyTally(1), games: count, scoreCounts: [counts] });
    };
    for (const first of [0, 30_000, 60_000]) add(first, 40_000);
    expect(() => add(99_999, 2)).toThrow(/more than 100,000 different scores/);
    add(99_999, 1);
    expect([total.games, Object.keys(total.scoreCounts[0]).length]).toEqual([120_001, 100_000]);
  });

  test("credits a team's win to each member", async () => {
    const cell = await cellOf(oneStepGame(4, (table) => table.win([1, 3])));
    expect(cell).toMatchObject({ wins: [0, 600, 0, 600], losses: 600, draws: 0, winRate: { value: 0 } });
  });

  test('counts a k-way draw as 1/k of the share and none of the win rate', async () => {
    const cell = await cellOf(oneStepGame(4, (table) => table.draw([0, 1, 2])));
    expect(cell).toMatchObject({ wins: [0, 0, 0, 0], draws: 600, losses: 0, winRate: { value: 0 } });
    expect(values(cell.playerShares)).toEqual([1 / 3, 1 / 3, 1 / 3, 0]);
    expect(cell.share.high - cell.share.low).toBeGreaterThan(0);
  });

  test('knows a game that all lose from a draw', async () => {
    expect(await cellOf(oneStepGame(2, (table) => table.lose()))).toMatchObject({
      wins: [0, 0],
      losses: 600,
      draws: 0,
    });
  });

  test('follows players, with their scores and metrics, as they move through the seats', async () => {
    const play = (table, _, { prizes }) => {
      table.count(prizes, 0, 100);
      table.win(0, [10, -2.5, 0]);
    };
    const game = oneStepGame(3, play, { metrics: { prizes: { perPlayer: true } } });
    // In four games player 1 has seat 1 twice, and the others once.
    const cell = await cellOf(game, { swapSeats: true, n: 4 });
    expect(cell).toMatchObject({ wins: [2, 1, 1], seatWins: [4, 0, 0] });
    expect(cell.metrics.map((metric) => [metric.player, metric.sum, metric.sumOfSquares])).toEqual([
      [1, '200', '20000'],
      [2, '100', '10000'],
      [3, '100', '10000'],
    ]);
    expect(cell.scores.map(({ mean }) => mean)).toEqual([17.5 / 4, 5 / 4, 7.5 / 4]);
  });

  test('keeps a strategy with its player when seats are swapped', async () => {
    const game = oneStepGame(2, (table) => table.win(table.askAll().indexOf('strong')), {
      actions: ['strong', 'weak'],
    });
    const cell = await cellOf(game, { strategies: ['strong'], opponents: ['weak'], swapSeats: true });
    expect(cell).toMatchObject({ wins: [600, 0], seatWins: [300, 300] });
  });

  test('keeps a whole rotation of the seats in one bucket', async () => {
    const cell = await cellOf(
      oneStepGame(3, (table) => table.win(0)),
      { swapSeats: true, n: 3 * 64 * 2 },
    );
    expect(cell.buckets).toEqual({ 1: Array(64).fill(2) });
  });

  test('gives a tie for the longest or shortest game to the lowest number', async () => {
    const cell = await cellOf(
      oneStepGame(1, (table) => table.win(0)),
      {},
      { taskGames: 7 },
    );
    expect([cell.longest.game, cell.shortest.game]).toEqual([1, 1]);
  });

  test.each([3, 64, 333])('of every kind of ending is the same in chunks of %i games', async (taskGames) => {
    const d6 = die(6);
    const play = (table, _, { pips }) => {
      const scores = times(3, (seat) => table.roll(d6, seat));
      table.count(pips, 1, scores[1] * 20);
      const endings = [
        () => table.win(2),
        () => table.win([0, 1], scores),
        () => table.draw(),
        () => table.draw([0, 2], scores),
        () => table.lose(),
      ];
      endings[scores[0] - 1]?.();
    };
    const game = oneStepGame(3, play, { metrics: { pips: { perPlayer: true } } });
    const settings = { swapSeats: true, maxSteps: 2, n: 1300 };
    const whole = await cellOf(game, settings, { taskGames: 1e6 });
    expect(Math.min(whole.draws, whole.unfinished, whole.losses)).toBeGreaterThan(10);
    expect(await cellOf(game, settings, { taskGames })).toEqual(whole);
  });
});

describe('a game that reaches the cap on steps', () => {
  test('is neither a loss nor a draw, and has no length or metrics', async () => {
    const experiment = { game: 'battle', n: 2000, seed: 1 };
    const [full, capped] = await Promise.all([simulate(experiment), simulate({ ...experiment, maxSteps: 4 })]);
    const [{ 3: three, 4: four }, cell] = [full.cells[0].lengthCounts, capped.cells[0]];
    expect(cell).toMatchObject({ games: 2000, draws: 0, losses: cell.wins[1], unfinished: 2000 - three - four });
    expect(cell.length.mean).toBeCloseTo((3 * three + 4 * four) / (three + four), 12);
    expect(cell.metrics.find(({ name }) => name === 'drawnRounds').mean).toBeLessThan(four / (three + four));
    expect(capped.warnings.join()).toContain(`game ${cell.firstUnfinished} `);
    expect((await replayed('battle', cell.firstUnfinished, { seed: '1', maxSteps: 4 })).outcome).toBe('unfinished');
  });

  test('stops no cell early if the user set the cap', async () => {
    const endless = { strategies: ['7/0/0/0'], opponents: ['7/0/0/0'], maxSteps: 3, n: 3000 };
    expect(await cellOf('battle', endless)).toMatchObject({ unfinished: 3000, stoppedBy: 'n', length: null });
  });
});

test.each([
  ['one game', { game: 'mud', n: 1 }],
  ['one game of each strategy', { game: 'battle', strategies: ['blitz', 'turtle'], n: 1 }],
  ['a round robin of one game', { game: 'battle', strategies: ['blitz', 'turtle'], roundRobin: true, n: 1 }],
  ['0% and 100%', { ...lottery('0to0', '1to1000', '0to1000'), n: 1000 }],
  ['nothing but draws', { game: oneStepGame(2, (table) => table.draw()), variants: { a: {}, b: {} }, n: 1000 }],
  ['no finished game', { game: 'mud', maxSteps: 1, sweep: { target: [50, 60] }, n: 100 }],
])('%s gives no NaN anywhere', async (_, experiment) => {
  const result = await simulate({ ...experiment, seed: 1 });
  const numbers = JSON.stringify(result, (_key, value) => (typeof value === 'number' ? String(value) : value));
  const shown = terminalSummary(result, { games: 1, seconds: 1, workers: 1, files: [] });
  const tables = presenterOf(result)
    .csvTables()
    .flatMap((table) => [...csvText(table)]);
  expect([numbers, shown, ...tables].join()).not.toMatch(/NaN|Infinity|undefined/);
});

test.each([2 ** 31, 2 ** 32, 1e12 - 10])('a chunk across game %i holds the games that replay tells', async (middle) => {
  const flags = { seed: 'far', rules: { players: 3, target: 30 }, swapSeats: true };
  const { plan, sources } = await openJob('mud', flags, {});
  const chunk = { cell: 0, rules: plan.cells[0].rules, strategies: [], first: middle - 10, count: 20 };
  const task = {
    ...plan.experiment,
    stream: 1,
    maxSteps: 1000,
    rowPlayers: 0,
    gamesPerCell: 1e12,
    prepared: {},
    chunks: [chunk],
  };
  const [{ tally }] = new TaskPlayer(sources).play(task, Infinity).played;
  const games = await Promise.all(times(20, (index) => replayed('mud', chunk.first + index, flags)));
  expect(tally.wins).toEqual([1, 2, 3].map((player) => games.filter(({ winner }) => winner === player).length));
  expect(sum(Object.entries(tally.lengthCounts).map(([length, count]) => length * count))).toBe(
    sum(games.map(({ length }) => length)),
  );
  const buckets = Array(64).fill(0);
  for (const { number, winner } of games) buckets[Math.floor((number - 1) / 3) % 64] += Number(winner === 1);
  expect(tally.buckets[1]).toEqual(buckets);
  expect(tally.longest.game).toBe(games.find(({ length }) => length === tally.longest.length).number);
});

test('a cell is the same whatever else is in the experiment', async () => {
  const alone = await cellOf('battle', { strategies: ['comeback'] });
  const { cells } = await simulate({
    game: 'battle',
    strategies: ['blitz', 'comeback'],
    sweep: { dice: [6, 7] },
    n: 600,
    seed: 1,
  });
  expect(tallyIn(cells[3])).toEqual(tallyIn(alone));
});

test("one player's strategy does not change the other's luck", async () => {
  const d1000 = die(1000);
  const play = (table) => {
    const [rolls, choice] = table.askAll();
    times(rolls, () => table.roll(d1000, 0));
    table.win(0, [table.roll(d1000, 0), choice * 1000 + table.roll(d1000, 1)]);
  };
  const game = oneStepGame(2, play, { actions: [1, 2, 30] });
  const { cells } = await simulate({ game, strategies: ['1', '30', 'random'], opponents: ['random'], n: 200, seed: 1 });
  const [own, others] = [0, 1].map((player) => cells.map((cell) => cell.scoreCounts[player]));
  expect(others).toEqual(Array(3).fill(others[0]));
  expect(own[1]).not.toEqual(own[0]);
});
