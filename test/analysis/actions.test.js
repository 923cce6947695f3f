import { defineGame, die } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { MOST_ACTIONS } from '../../src/sim/tally/parts/actions.js';
import { gameOf, oneStepGame } from '../support/games.js';
import { fromRoot } from '../support/sim.js';
import { planFor, simulate } from '../support/simulate.js';

const watch = (experiment, options) => simulate({ seed: 1, actions: true, ...experiment }, {}, options);
const byAction = ({ actions }) => Object.fromEntries(actions.map((row) => [row.action, row]));
const covers = ({ low, high }, truth) => low <= truth && truth <= high;
const [d2, d6, d20] = [2, 6, 20].map((sides) => die(sides));

/** Each player takes four cards, which add their worth to a roll. */
const draft = (worth) =>
  gameOf({
    players: 2,
    start: () => ({ turn: 0, scores: [0, 0] }),
    actions: Object.keys(worth),
    step(state, table) {
      const seat = state.turn++ % 2;
      state.scores[seat] += worth[table.ask(seat)] + table.roll(d6, seat);
      if (state.turn === 8) table.finish(state.scores);
    },
  });

describe('a card', () => {
  const game = draft({ blank: 0, plain: 0, dull: 0, dragon: 2 });

  test.each([{}, { maximize: 'score' }, { maximize: 'margin', swapSeats: true }, { maximize: 'win' }])(
    'is found if it is overpowered, and not if it does nothing, under %j',
    async (aim) => {
      const { cells, finding } = await watch({ game, n: 3000, ...aim });
      expect(cells[0].actions.filter(({ verdict }) => verdict === 'better').map(({ action }) => action)).toEqual([
        'dragon',
      ]);
      expect(finding).toMatch(/dragon looks strongest/);
      expect(finding).not.toMatch(/blank/);
    },
  );

  test('has the difference that it is worth, and is the worst where less is better', async () => {
    const { actions } = (await watch({ game, n: 3000, minimize: 'score' })).cells[0];
    expect(actions.at(-1)).toMatchObject({ action: 'dragon', verdict: 'worse' });
    expect(covers(actions.at(-1).difference, 2)).toBe(true);
  });

  test('of the example is too strong until its rule is mended', async () => {
    const market = { game: fromRoot('examples/market.ts'), n: 4000, sweep: { loot: [2, 3] } };
    const [mended, usual] = (await watch(market)).cells.map((cell) => byAction(cell).thief.difference);
    expect(usual.low).toBeGreaterThan(0.1);
    expect(mended.high).toBeLessThan(0.08);
  });
});

describe('the intervals', () => {
  // A game has 2 or 40 decisions, and one roll outweighs them all, so its decisions are far from independent.
  const game = gameOf({
    start: () => ({ left: 0, score: 0 }),
    actions: ['up', 'flat', 'level'],
    step(state, table) {
      if (state.left === 0) {
        state.left = table.roll(d2) === 1 ? 2 : 40;
        state.score = table.roll(d20);
        return;
      }
      if (table.ask(0) === 'up') state.score += 0.5;
      if (--state.left === 0) table.win(0, [state.score]);
    },
  });

  test('cover the true values about 95% of the time in a game with many decisions', async () => {
    const otherDecisions = (2 * 1 + 40 * 39) / 42;
    const passed = 10.5 + otherDecisions / 6;
    const truths = { takeRate: 1 / 3, whenTaken: passed + 0.5, whenPassed: passed, differenceAlone: 0.5 };
    const runs = [];
    for (let seed = 0; seed < 400; seed++)
      runs.push(byAction((await watch({ game, n: 150, maximize: 'score', seed })).cells[0]));
    const rateOf = (holds) => runs.filter(holds).length / runs.length;
    // Three standard errors of a rate of 95% over 400 runs are 3.3 points.
    for (const [figure, truth] of Object.entries(truths))
      expect(Math.abs(rateOf(({ up }) => covers(up[figure], truth)) - 0.95), figure).toBeLessThan(0.033);
    const together = ({ up, flat, level }) =>
      covers(up.difference, 0.5) && covers(flat.difference, -0.25) && covers(level.difference, -0.25);
    expect(rateOf(together)).toBeGreaterThan(0.917);
  });

  test.each([2, 20])('seldom single out any of 40 idle actions, where one game in %i is won', async (sides) => {
    const odds = die(sides);
    const end = (table) => {
      table.ask(0);
      table.roll(odds) === 1 ? table.win(0) : table.lose();
    };
    const idle = oneStepGame(1, end, { actions: Array.from({ length: 40 }, (_, action) => action) });
    let alarms = 0;
    for (let seed = 0; seed < 100; seed++) {
      const { actions } = (await watch({ game: idle, n: 1200, seed })).cells[0];
      if (actions.some(({ verdict }) => verdict === 'better' || verdict === 'worse')) alarms++;
    }
    expect(alarms).toBeLessThanOrEqual(10);
  });
});

describe('what is counted', () => {
  test('is neither a forced move, nor an action twice for being listed twice', async () => {
    const offers = [['a'], ['a', 'a'], ['a', 'b', 'b'], ['c']];
    const game = gameOf(
      {
        start: () => ({ at: 0 }),
        actions: ({ at }) => offers[at],
        step(state, table) {
          table.ask(0);
          if (++state.at === offers.length) table.win(0);
        },
      },
      { strategies: { last: ({ at }) => offers[at].at(-1) } },
    );
    const { cells, finding } = await watch({ game, n: 50 });
    expect(byAction(cells[0])).toMatchObject({
      a: { offered: 50, taken: 0, forced: 100, whenTaken: null, verdict: 'never taken' },
      b: { offered: 50, taken: 50, forced: 0, whenPassed: null, verdict: 'always taken' },
      c: { offered: 0, forced: 50, takeRate: null, verdict: 'only forced' },
    });
    expect(finding).toContain('last never takes a, and always takes b, so its games cannot rank all the actions.');
  });

  test("is player 1's part of a simultaneous decision, in every seat, with a draw as its share", async () => {
    const end = (table) => {
      const bold = table.askAll().flatMap((action, seat) => (action === 'bold' ? seat : []));
      table.draw(bold.length > 0 ? bold : [0, 1, 2]);
    };
    const game = oneStepGame(3, end, { actions: ['bold', 'shy'] });
    const { cells } = await watch({ game, n: 300, strategies: ['random'], opponents: ['shy'], swapSeats: true });
    const { bold } = byAction(cells[0]);
    expect(bold).toMatchObject({ offered: 300, taken: cells[0].wins[0], whenTaken: { value: 1 } });
    expect(bold.whenPassed.value).toBeCloseTo(1 / 3, 8);
  });

  test('leaves out the games that have no value', async () => {
    const end = (table) => (table.ask(0) === 'scored' ? table.win(0, [-2.5]) : table.lose());
    const game = oneStepGame(1, end, { actions: ['scored', 'plain'] });
    const [cell] = (await watch({ game, n: 200, maximize: 'score' })).cells;
    expect(cell.actionSums.games).toBe(cell.wins[0]);
    expect(byAction(cell).scored).toMatchObject({ offered: cell.wins[0], whenTaken: { value: -2.5 } });
  });

  test('agrees with what a game counts for itself', async () => {
    const deck = { game: fromRoot('test/games/deck.ts'), strategies: ['random'], swapSeats: true, n: 300 };
    const [cell] = (await watch({ ...deck, maximize: 'lab' })).cells;
    const own = cell.metrics.filter(({ player }) => player === 1);
    for (const { name, sum } of own) expect(byAction(cell)[name].taken, name).toBe(Number(sum));
    const labs = own.find(({ name }) => name === 'lab');
    expect(byAction(cell).lab.whenTaken.value).toBeCloseTo(labs.sumOfSquares / labs.sum, 9);
  });

  test('includes an action that is legal and not listed, beside a list that is too long to keep', async () => {
    const play = {
      actions: () => Array.from({ length: 3 * MOST_ACTIONS }, (_, action) => action),
      isLegal: () => true,
      step: (_, table) => table.win(0, [table.ask(0)]),
    };
    const [cell] = (await watch({ game: gameOf(play, { strategies: { odd: () => -1 } }), n: 20 })).cells;
    expect(cell.actionSums).toMatchObject({ cut: true, choices: 20 });
    expect(byAction(cell)).toMatchObject({ '-1': { offered: 20, taken: 20 }, 0: { offered: 20, taken: 0 } });
  });

  test('stays within bounds for ever new actions, however the games are split', async () => {
    const names = die(1000);
    const game = defineGame({
      name: 'endless-names',
      setup: () => ({
        players: 1,
        start: () => ({ name: '', left: 8 }),
        actions: ({ name }) => ['pass', name],
        step(state, table) {
          if (state.name !== '') table.ask(0);
          state.name = `buy ${table.roll(names) * table.roll(names)}`;
          if (--state.left === 0) table.roll(d2) === 1 ? table.win(0) : table.lose();
        },
      }),
    });
    const [whole, split] = [await watch({ game, n: 4000 }), await watch({ game, n: 4000 }, { taskGames: 97 })];
    expect(split.cells).toEqual(whole.cells);
    expect(whole.cells[0].actionSums.cut).toBe(true);
    expect(whole.cells[0].actions).toHaveLength(MOST_ACTIONS);
    expect(byAction(whole.cells[0]).pass.offered).toBe(7 * 4000);
  });
});

test.each([
  { game: 'battle', strategies: ['counter', 'nash'], opponents: ['random'], rules: { dice: 3 }, swapSeats: true },
  { game: fromRoot('examples/pig.ts'), strategies: ['optimal'], rules: { target: 20 } },
  { game: fromRoot('test/games/liars.ts'), strategies: ['random'] },
])('the games are those of a run without the flag: $strategies', async (experiment) => {
  const [plain, watched] = [
    await watch({ ...experiment, n: 500, actions: false }),
    await watch({ ...experiment, n: 500 }),
  ];
  expect(watched.cells.map(({ actions: _actions, actionSums: _sums, ...rest }) => rest)).toEqual(plain.cells);
  for (const cell of watched.cells) expect(cell.actionSums.choices).toBeGreaterThan(200);
  expect(Object.keys(plain.cells[0])).not.toContain('actionSums');
});

test.each([
  [{ game: 'goal' }, /has no decisions/],
  [{ game: 'battle', minimize: 'seatEdge' }, /seatEdge compares the seats/],
  [{ game: 'battle', strategies: ['every'], opponents: ['random', 'defensive'] }, /up to 200 combinations/],
])('%j is refused', (experiment, message) =>
  expect(planFor({ ...experiment, actions: true })).rejects.toThrow(message),
);
