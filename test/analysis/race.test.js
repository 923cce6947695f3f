import { die, integer } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { presenterOf } from '../../src/report/presenters/presenters.js';
import { terminalSummary } from '../../src/report/terminal/summary.js';
import { lottery, oneStepGame } from '../support/games.js';
import { stoppingUnderSeeds } from '../support/seeds.js';
import { fromRoot } from '../support/sim.js';
import { simulate } from '../support/simulate.js';

const race = (experiment, options = { workers: 1 }) =>
  simulate({ seed: 1, untilBest: true, ...experiment }, {}, options);
const stops = ({ cells }) => cells.map(({ stoppedBy }) => stoppedBy);
const order = ({ races }, at = 0) => races[at].standings.map(({ cell }) => cell);

describe('a race', () => {
  const FIELD = lottery('601to1000', '1to500', '1to495', '421to890');

  test('drops the worst first, and stops with the last rival', async () => {
    const result = await race(FIELD);
    const [{ ending, best, standings }] = result.races;
    expect([ending, best, stops(result)]).toEqual(['best', 2, ['dropped', 'best', 'dropped', 'dropped']]);
    const [far, winner, close, apart] = result.cells.map(({ games }) => games);
    // Half a point on shared luck shows sooner than three points without it.
    expect(far < apart && close < apart && winner === apart).toBe(true);
    expect(standings.map(({ droppedAt }) => droppedAt)).toEqual([
      null,
      ...order(result)
        .slice(1)
        .map((cell) => result.cells[cell - 1].games),
    ]);
    expect(result.groups).toEqual([{ differsIn: 'strategy', ranking: order(result), tiedWithLeader: [] }]);
    for (const { verdict, pHolm, p, difference, games, baseline } of result.comparisons) {
      expect([verdict, p <= pHolm && pHolm < 0.05, difference.low > 0]).toEqual(['better', true, true]);
      expect(games).toBe(result.cells[baseline - 1].games);
    }
    expect(result.finding).toMatch(/^1to500 is best, with a win rate of .*The last rival, 421to890, was dropped at/);
    expect([result.experiment.n, result.warnings]).toEqual([1e6, []]);
  });

  test("plays the games of a flat run, and measures each gap over the leader's first games", async () => {
    const { races, cells } = await race(FIELD);
    for (const { cell, gap } of races[0].standings.slice(1)) {
      const flat = await simulate({ ...FIELD, n: gap.games, seed: 1, engine: 'plain' });
      const [own, leader] = [flat.cells[cell - 1], flat.cells[1]];
      expect(cells[cell - 1].buckets).toEqual(own.buckets);
      expect(gap.value).toBeCloseTo(own.share.value - leader.share.value, 12);
      expect(cells[cell - 1].share.low).toBeLessThan(own.share.low);
    }
  });

  test('never ranks a cell by the luck of its first games', async () => {
    const results = await stoppingUnderSeeds(10, { ...lottery('1to485', '1to500', '1to498'), untilBest: true });
    expect(results.some(({ cells }) => cells[0].share.value > cells[1].share.value)).toBe(true);
    for (const result of results) {
      expect(order(result)).toEqual([2, 3, 1]);
      expect(result.races[0].standings[2].gap.value).toBeLessThan(0);
    }
  });

  test('is the same whatever the size of the tasks, and on both engines', async () => {
    const experiment = { game: 'battle', strategies: ['defensive', 'random', 'balanced'], swapSeats: true, n: 5000 };
    expect(await race(experiment, { taskGames: 137 })).toMatchObject({
      ...(await race(experiment, {})),
      experiment: {},
    });
  });

  test('stops once the rest lie within the precision', async () => {
    const result = await race({ ...lottery('1to500', '2to501', '1to300'), precision: '0.5%' });
    expect([result.races[0].ending, result.races[0].best]).toEqual(['precision', null]);
    expect(stops(result)).toEqual(['precision', 'precision', 'dropped']);
    const { low, high } = result.races[0].standings[1].gap;
    expect(Math.max(-low, high)).toBeLessThanOrEqual(0.005);
    expect(result.finding).toContain('lies within 0.5 points of it, so no single best is named. 1 of 3 was dropped.');
    expect(result.warnings).toEqual([]);
  });

  test('names no best where the games run out', async () => {
    const result = await race({ ...lottery('1to500', '501to1000'), n: 2345, precision: '0.1%' });
    expect([stops(result), result.groups[0].tiedWithLeader.length]).toEqual([['n', 'n'], 1]);
    expect(result.finding).toMatch(/leads.*after 2,345 games it cannot be told from .* better by up to/);
    expect(result.warnings).toEqual([expect.stringContaining('reached 2,345 games each without an answer')]);
  });
});

describe('any objective', () => {
  const d6 = die(6);
  const play = (table, { bonus }, { pips }) => {
    const [own, other] = [table.roll(d6, 0) + bonus, table.roll(d6, 1)];
    table.count(pips, undefined, own);
    if (own === other) table.draw([0, 1], [own, other]);
    else table.win(own > other ? 0 : 1, [own, other]);
  };
  const game = oneStepGame(2, play, { rules: { bonus: integer(0) }, metrics: { pips: {} } });

  test.each([
    [{}, 3],
    [{ minimize: 'win' }, 1],
    [{ maximize: 'draw' }, 2],
    [{ maximize: 'score' }, 3],
    [{ minimize: 'margin' }, 1],
    [{ minimize: 'pips' }, 1],
    [{ minimize: 'seatEdge' }, 2],
  ])('%j finds its best rules', async (aim, best) => {
    const { races, finding } = await race({ game, sweep: { bonus: [-1, 0, 2] }, ...aim });
    expect(races[0].best).toBe(best);
    expect(finding).toMatch(new RegExp(`^The .* is (highest|lowest) with bonus=${[-1, 0, 2][best - 1]}, at `));
    expect(finding).not.toMatch(/by -|at at/);
  });
});

test('each setting has a race of its own', async () => {
  const result = await race({
    game: 'battle',
    strategies: ['turtle', 'balanced', 'aggressive'],
    opponents: ['turtle', 'balanced'],
  });
  expect(result.races.map(({ best }) => result.cells[best - 1].strategies)).toEqual([
    ['aggressive', 'turtle'],
    ['turtle', 'balanced'],
  ]);
  expect(result.finding).toBe(
    'It depends on the setting: aggressive is best against turtle and turtle is best against balanced.',
  );
});

test('a race for wins that every game gives stops at once, and points to the scores', async () => {
  const game = oneStepGame(1, (table) => table.win(0, [Number(table.ask(0))]), { actions: ['1', '2'] });
  const result = await race({ game, strategies: ['1', '2'] });
  expect([result.races[0].ending, result.cells[0].games]).toEqual(['undecided', 1000]);
  expect(result.finding).toContain('To judge by score, pass --maximize score');
  expect((await race({ game, strategies: ['1', '2'], maximize: 'win', n: 2000 })).races[0].ending).toBe('n');
});

test('the terminal and the page have the exact figures beside a race, if they were asked for', async () => {
  const result = await race(lottery('1to500', '1to300'), { exact: true });
  expect(terminalSummary(result, { games: 0, files: [] })).toMatch(/^1to300 .* 30\.0000% .*dropped/m);
  const { texts } = presenterOf(result)
    .table()
    .columns.find(({ heading }) => heading === 'Exact win rate');
  expect(texts).toEqual(['50.0000%', '30.0000%']);
});

test('line-ups race', async () => {
  const seats = ['hold:at=2,hold20', 'hold20,hold:at=2', 'hold25,hold25'];
  const { races, groups } = await race({ game: fromRoot('examples/pig.ts'), seats });
  expect([races[0].best, groups[0].differsIn]).toEqual([2, 'line-up']);
});

describe('unfinished games', () => {
  /** The strategy `40/30` wins 40 games in 100, and never ends 30 others. */
  const d100 = die(100);
  const stalling = (...strategies) => ({
    strategies,
    game: {
      name: 'stalling',
      setup: () => ({
        players: 1,
        actions: strategies,
        start: () => ({ stalled: false }),
        step(state, table) {
          if (state.stalled) return;
          const [[wins, stalls], roll] = [table.ask(0).split('/').map(Number), table.roll(d100, 0)];
          if (roll <= wins) table.win(0);
          else if (roll <= wins + stalls) state.stalled = true;
          else table.lose();
        },
      }),
    },
  });

  test('keep in a cell that they could make the best, and end the race where more games cannot tell', async () => {
    const result = await race({ ...stalling('50/0', '40/30', '10/10'), maxSteps: 3 });
    expect([result.races[0].ending, stops(result)]).toEqual(['undecided', ['undecided', 'undecided', 'dropped']]);
    expect(result.cells[0].games).toBe(1000);
    expect(result.finding).toContain('cannot be told from 40/30 while so many games are unfinished');
  });

  test('take out a cell that mostly has them, without calling it worse', async () => {
    const result = await race(stalling('50/0', '10/60'));
    expect([stops(result), result.groups[0].tiedWithLeader]).toEqual([['undecided', 'unfinished'], [2]]);
  });
});

test.each([
  [{ game: 'battle' }, 'needs two or more'],
  [{ game: 'battle', strategies: ['turtle', 'blitz'], roundRobin: true }, 'cannot go with --round-robin'],
  [{ game: fromRoot('examples/pig.ts'), strategies: ['random'], ban: ['hold'] }, 'cannot go with --ban'],
  [{ game: 'mud', sweep: { players: '2..3' } }, 'tables of different sizes'],
  [{ game: 'battle', strategies: ['turtle', 'blitz'], n: 999 }, 'Raise --n'],
])('%j is no race', (experiment, why) => expect(race(experiment)).rejects.toThrow(why));
