import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { die } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { forecastNotice } from '../../src/report/words/forecast.js';
import { gameFile } from '../support/play.js';
import { fromRoot, scratch, sim } from '../support/sim.js';
import { planFor, simulate } from '../support/simulate.js';
import { gameWith } from './support.js';

const PIG = fromRoot('examples/pig.ts');
const own = (name) => fromRoot(`test/games/${name}.ts`);
const d6 = die(6);

describe('its parameters', () => {
  const specOf = async (text, game = PIG) =>
    (await planFor(game, { strategies: [text], n: 1, rules: game === PIG ? { target: 10 } : {} })).strategies[0];

  test('are all recorded, with the version', async () => {
    expect(await specOf('search')).toMatchObject({
      label: 'search',
      params: { budget: 200, rollouts: 'random', version: 1 },
    });
  });

  test('pass on to the rollouts where they are not its own', async () => {
    const spec = await specOf('search:rollouts=hold:at=25,budget=50');
    expect(spec).toMatchObject({
      label: 'search:budget=50,rollouts=hold:at=25',
      rollouts: { name: 'hold', params: { at: 25 } },
    });
    expect(await specOf(spec.label)).toEqual(spec);
  });

  test('can be swept', async () => {
    const sweep = { 'strategy.budget': '10,20', 'strategy.rollouts': 'random,hold25' };
    const { strategies } = await planFor(PIG, { strategies: ['search'], sweep, n: 1, rules: { target: 10 } });
    expect(
      strategies
        .filter(({ rollouts }) => rollouts)
        .map(({ params, rollouts }) => `${params.budget} ${rollouts.label}`)
        .sort(),
    ).toEqual(['10 hold25', '10 random', '20 hold25', '20 random']);
  });

  test.each([
    ['search:budget=100001', /budget must be a whole number from 2 to 100,000/],
    ['search:version=2', /version must be/],
    ['search:bugdet=5', /Did you mean 'budget'/],
    ['search:rollouts=hold20,budgt=5', /Did you mean 'budget'/],
    ['search:rollouts=hodl20', /Did you mean 'hold20'/],
    ['search:rollouts=search', /cannot be the rollouts of search/],
    ['search:rollouts=optimal', /needs the solver/],
  ])('%s is refused', (text, message) => expect(specOf(text)).rejects.toThrow(message));
});

test("a game's own strategy of that name keeps its meaning", async () => {
  const game = gameWith(
    {
      players: 1,
      start: () => ({}),
      actions: ['win', 'lose'],
      step: (_, table) => (table.ask(0) === 'win' ? table.win(0) : table.lose()),
    },
    { strategies: { search: () => 'lose' } },
  );
  expect((await simulate({ game, strategies: ['search'], n: 10 })).cells[0].wins).toEqual([0]);
});

test('it leaves the dice, the metrics and the narration of the real game alone', async () => {
  const file = join(scratch(), 'game.ts');
  writeFileSync(
    file,
    `import { defineGame, die } from 'dicesim';
const d6 = die(6);
export default defineGame({ name: 'own', metrics: { pips: {} }, setup: (_, { pips }) => ({
  players: 2, start: () => ({ steps: 0 }), actions: ['on', 'resign'],
  step(state, table) {
    if (table.ask(0) === 'resign') return table.win(1);
    const face = table.roll(d6, 0) + table.roll(d6);
    table.add(pips, face);
    table.say?.('Moves ' + face);
    if (++state.steps === 3) table.win(0);
  } }) });`,
  );
  const { cells } = await simulate(file, { strategies: ['search:budget=60', 'on'], n: 50, seed: 1 });
  expect(cells[0].metrics).toEqual(cells[1].metrics);
  const told = async (strategy) =>
    (await sim(['replay', file, 7, '--strategy', strategy, '--seed', 1])).stdout.match(/(rolls|Moves) .*/g);
  expect(await told('search')).toEqual(await told('on'));
});

test('version 1 gives these games for ever', async () => {
  const played = async (game, strategy, flags) => {
    const [cell] = (await simulate(game, { strategies: [strategy], swapSeats: true, seed: 'for ever', n: 6, ...flags }))
      .cells;
    const lengths = Object.entries(cell.lengthCounts).reduce((sum, [length, games]) => sum + length * games, 0);
    return `${cell.wins} in ${lengths}${cell.scores.length > 0 ? `, scoring ${cell.scores[0].mean.toFixed(2)}` : ''}`;
  };
  expect({
    pig: await played(PIG, 'search:budget=30', { rules: { target: 40 } }),
    rollouts: await played(PIG, 'search:rollouts=hold:at=5', { rules: { target: 30 } }),
    noughts: await played(own('noughts'), 'search', { opponents: ['search:budget=40'] }),
    battle: await played('battle', 'search:budget=400', { n: 20 }),
    liars: await played(own('liars'), 'search:budget=40', { rules: { dice: 2 }, n: 40 }),
    twelve: await played(fromRoot('examples/twelve.ts'), 'search:budget=20,rollouts=stand', { n: 30 }),
    dragon: await played(fromRoot('examples/dragon.ts'), 'search:budget=30'),
    yahtzee: await played(own('yahtzee'), 'search:budget=30', { preset: 'mini', maximize: 'score', swapSeats: false }),
  }).toMatchInlineSnapshot(`
    {
      "battle": "15,5 in 86",
      "dragon": "3,3,3 in 41",
      "liars": "20,20 in 193",
      "noughts": "3,1 in 40",
      "pig": "1,5 in 173",
      "rollouts": "3,3 in 134",
      "twelve": "12,7,7 in 357, scoring 11.70",
      "yahtzee": "6 in 83, scoring 42.83",
    }
  `);
});

test('it plays for the objective, and says so where winning is all one', async () => {
  const flags = { preset: 'mini', strategies: ['search:budget=50', 'random'], n: 30, seed: 1 };
  const { cells, warnings } = await simulate(own('yahtzee'), { ...flags, maximize: 'score' });
  expect(cells[0].scores[0].low).toBeGreaterThan(cells[1].scores[0].high);
  expect(warnings.join()).not.toContain('search plays to win');
  expect((await planFor(own('yahtzee'), flags)).warnings.join()).toMatch(/search plays to win.*--maximize score/);
});

test('it keeps to a ban', async () => {
  const flags = { strategies: ['search:budget=10'], ban: ['thief'], actions: true, n: 40, seed: 1 };
  const { cells } = await simulate(fromRoot('examples/market.ts'), flags);
  const [free, banned] = cells.map(({ actions }) => actions.find(({ action }) => action === 'thief')?.taken ?? 0);
  expect(free).toBeGreaterThan(20);
  expect(banned).toBe(0);
});

test('rollouts with memory start afresh in each playout', async () => {
  const twice = {
    setup: () => ({
      eachGame() {
        let steps = 0;
        return { choose: () => (steps < 3 ? 'on' : 'stop'), observe: () => steps++ };
      },
    }),
  };
  const game = gameWith(
    {
      players: 1,
      start: () => ({ total: 0 }),
      actions: ['on', 'stop'],
      step(state, table) {
        if (table.ask(0) === 'stop' || ++state.total === 6) table.finish([state.total]);
      },
    },
    { strategies: { twice } },
  );
  const { cells } = await simulate({ game, strategies: ['twice', 'search:budget=4,rollouts=twice'], n: 3 });
  expect(cells.map(({ scores }) => scores[0].mean)).toEqual([3, 6]);
});

describe('the number of games', () => {
  test('is chosen to end in time, and the time is told', async () => {
    const [light, heavy] = await Promise.all(
      ['search', 'search:budget=2000'].map((text) => planFor(PIG, { strategies: [text] })),
    );
    expect(light.experiment.n).toBeLessThan(10_000);
    expect(heavy.experiment.n).toBe(light.experiment.n / 10);
    expect(forecastNotice(light)).toMatch(/games will take roughly \d\d seconds on one core. --n sets/);
  });

  test('bounds the usual budget of a tuning too', async () => {
    const asked = { tuning: true, strategies: ['search'], vary: { target: '80..100' }, target: { length: '150..' } };
    expect((await planFor(PIG, asked)).experiment.budget).toBeLessThan(1e5);
    expect((await planFor(PIG, { ...asked, budget: 1e6 })).experiment.budget).toBe(1e6);
  });

  test('stays as it was given', async () => {
    const plan = await planFor(PIG, { strategies: ['search'], n: 1e6 });
    expect(plan.experiment.n).toBe(1e6);
    expect(forecastNotice(plan)).toMatch(/1,000,000 games will take roughly \d+ hours/);
  });
});

test('`sim check` tries imagine()', async () => {
  const file =
    gameFile(`{ players: 1, start: () => ({ seen: 1 }), view: ({ seen }) => seen, imagine: () => ({ seen: 2 }),
    actions: [0, 1], step: (_, table) => table.finish([table.ask(0)]) }`);
  expect((await sim(['check', file])).stderr).toContain('imagine() made up a state');
});

test('playouts that do not end get a warning', async () => {
  const game = gameWith({
    players: 1,
    start: () => ({}),
    actions: ['a', 'b'],
    step: (_, table) => table.ask(0) && table.roll(d6),
  });
  expect((await planFor({ game, strategies: ['search'] })).warnings.join()).toMatch(
    /have not ended after 10,000 steps.*rollouts=NAME/,
  );
});

test('the solver refuses it, and suggests it for a game that is too large', async () => {
  const exact = await sim(['exact', PIG, '--strategy', 'search', '--no-save']);
  expect([exact.status, exact.stderr]).toEqual([2, expect.stringContaining('search goes by games that it samples')]);
  const solve = await sim(['solve', PIG, '--max-states', 100, '--no-save']);
  expect(solve.stderr).toMatch(/too large.*sim run --strategy search/s);
});
