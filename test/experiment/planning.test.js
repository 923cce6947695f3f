import { describe, expect, test } from 'vitest';
import { battle, simulate } from '../../src/node/index.js';
import { recordedStrategy, strategiesOf } from '../../src/strategies/catalogue.js';
import { fromRoot } from '../support/sim.js';
import { planFor } from '../support/simulate.js';

const PIG = fromRoot('examples/pig.ts');
const lineups = ({ cells, strategies }) =>
  cells.map(({ lineup }) => lineup.map((at) => strategies[at].label).join(' v '));
const rule = async (name, ...experiment) => (await planFor(...experiment)).cells.map(({ rules }) => rules[name]);

test.each([
  ...['1e6', '1000000', '1_000_000', '1,000,000', '1 000 000', '1M', '1000k', 1e6].map((n) => [n, 1e6]),
  ['2.5M', 2_500_000],
  ['1.1k', 1100],
  [undefined, 1e5],
])('n: %s is %i games', async (n, games) => {
  expect((await planFor({ game: 'goal', n })).experiment.n).toBe(games);
});

test('a precision or a confidence is a fraction or a percentage', async () => {
  const { experiment } = await planFor({ game: 'goal', precision: '±0.07%', confidence: '99.9 %' });
  expect(experiment).toMatchObject({ precision: 0.0007, confidence: 0.999 });
});

describe('strategies', () => {
  test('are names, allocations in three spellings, and lists of those, each played once', async () => {
    const strategies = ['BLITZ', '0,5,2,0', '0-5-2-0', ' 0 / 5 / 2 / 0 ', 'turtle, 7/0/0/0', 'blitz'];
    expect(lineups(await planFor({ game: 'battle', strategies }))).toEqual(
      ['blitz', '0/5/2/0', 'turtle', '7/0/0/0'].map((name) => `${name} v random`),
    );
  });

  test('"every" stands for all the allocations of the rules in force', async () => {
    const every = { game: 'battle', strategies: ['every'] };
    expect(new Set(lineups(await planFor({ ...every, opponents: ['every'] }))).size).toBe(14_400);
    expect((await planFor({ ...every, sweep: { dice: '1..3' } })).cells).toHaveLength(4 + 10 + 20);
  });

  test('take swept parameters on either side', async () => {
    const plan = await planFor({
      game: PIG,
      strategies: ['hold'],
      opponents: ['hold'],
      sweep: { 'strategy.at': '19..20', 'opponent.at': [5] },
    });
    expect(lineups(plan)).toEqual(['hold:at=19 v hold:at=5', 'hold:at=20 v hold:at=5']);
    expect(plan.cells[0].swept).toEqual({ 'strategy.at': 19, 'opponent.at': 5 });
  });

  test('keep a parameter that was given, beside one that leaves it to the sweep', async () => {
    const swept = async (...strategies) =>
      lineups(await planFor({ game: PIG, strategies, sweep: { 'strategy.at': [9, 10] } }));
    const against = (...names) => names.map((name) => `${name} v hold20`);
    expect(await swept('hold25', 'hold', 'hold:at=20', 'random')).toEqual(
      against('hold25', 'hold:at=9', 'hold:at=10', 'hold:at=20', 'random'),
    );
    expect(await swept()).toEqual(against('hold:at=9', 'hold:at=10'));
  });

  test('take the weights of a mix as numbers, percentages or fractions', async () => {
    const mix = { '0/7/0/0': '1/4', '4,0,0,3': '12.5%', '7/0/0/0': '0.0', '0/0/7/0': 3, '0/0/0/7': '0%' };
    const { strategies } = await planFor({ game: 'battle', strategies: [{ name: 'mine', mix }] });
    expect(Object.fromEntries(strategies[0].mix)).toEqual({
      '0/7/0/0': 0.25,
      '4/0/0/3': 0.125,
      '7/0/0/0': 0,
      '0/0/7/0': 3,
      '0/0/0/7': 0,
    });
  });

  test.each(['-1', '1/0', '1/2/3', 'lots', ''])('refuse the weight "%s"', async (weight) => {
    const strategies = [{ name: 'mine', mix: { '0/7/0/0': weight } }];
    await expect(planFor({ game: 'battle', strategies })).rejects.toThrow("The weight of '0/7/0/0' must be 0 or more");
  });

  test('refuse a mix that takes the name of another strategy', async () => {
    const strategies = [{ name: 'random', mix: { '0/7/0/0': 1 } }];
    await expect(planFor({ game: 'battle', strategies })).rejects.toThrow(
      "Two different strategies are called 'random'",
    );
  });
});

describe('a sweep', () => {
  test.each([
    ['target', '5..8', [5, 6, 7, 8]],
    ['target', '10..35:10, 99', [10, 20, 30, 99]],
    ['target', ['1..2', 2, '7'], [1, 2, 7]],
    ['mudFaces', '[2],[2,5],[]', [[2], [2, 5], []]],
    ['mudFaces', [3, [2, 5]], [[3], [2, 5]]],
    ['mudBlocksEscape', 'no,TRUE', [false, true]],
  ])('of %s over %j gives a cell for each value', async (name, values, due) => {
    expect(await rule(name, { game: 'mud', sweep: { [name]: values } })).toEqual(due);
  });

  test('of two rules makes a grid, and moves a rule that follows another unless that is set', async () => {
    const sweep = { sides: [6, 8], target: [10, 20] };
    expect(await rule('target', { game: 'mud', sweep })).toEqual([10, 20, 10, 20]);
    expect(await rule('escapeSum', { game: 'mud', sweep })).toEqual([9, 9, 13, 13]);
    expect(await rule('escapeSum', { game: 'mud', sweep, rules: { escapeSum: 9 } })).toEqual([9, 9, 9, 9]);
  });

  test('warns of totals that the dice cannot show', async () => {
    expect((await planFor({ game: 'goal', sweep: { dice: [3, 4] } })).warnings).toEqual([
      'winOn holds 24, which 3d6 cannot show.',
      'loseOn holds 19 and 23, which 3d6 cannot show.',
    ]);
  });
});

test.each([
  ['a preset over the default', { preset: 'short' }, {}, [2]],
  ['rules over a preset', { preset: 'short', rules: { pointsToWin: 4 } }, {}, [4]],
  [
    'a variant over rules',
    {
      rules: { pointsToWin: 4 },
      variants: { a: null, b: { preset: 'short' }, c: { preset: 'short', pointsToWin: 5 } },
    },
    {},
    [4, 2, 5],
  ],
  ['a sweep over rules', { rules: { pointsToWin: 4 }, sweep: { pointsToWin: [6, 7] } }, {}, [6, 7]],
  ["--preset over the file's rules", { rules: { pointsToWin: 4 } }, { preset: 'short' }, [2]],
  ["--set over the file's variants", { variants: { a: { pointsToWin: 5 } } }, { rules: { points_to_win: '8' } }, [8]],
  ["--set over the file's sweep", { sweep: { pointsToWin: [6, 7] } }, { rules: { 'points-to-win': '8' } }, [8]],
  ["--sweep over the file's sweep", { sweep: { pointsToWin: [6, 7] } }, { sweep: { POINTSTOWIN: '1,9' } }, [1, 9]],
])('precedence: %s', async (_, file, flags, due) => {
  expect(await rule('pointsToWin', { game: 'battle', ...file }, flags)).toEqual(due);
});

test('--round-robin and --opponent each replace the other in a file', async () => {
  const file = { game: 'battle', strategies: ['blitz', 'turtle'] };
  const robin = await planFor({ ...file, opponents: ['random'] }, { roundRobin: true });
  expect([lineups(robin), robin.experiment.swapSeats]).toEqual([['blitz v turtle'], true]);
  expect(lineups(await planFor({ ...file, roundRobin: true }, { opponents: ['uniform'] }))).toEqual([
    'blitz v uniform',
    'turtle v uniform',
  ]);
});

describe('commas between numbers', () => {
  const swept = (target) => planFor({ game: 'mud', sweep: { target } });

  test.each(['100,200,300', '5,100', '50,100,150', '300,100,200', '200,100,50', '500, 1, 500', '50,100,50'])(
    'part the values of %s',
    async (text) => {
      const { experiment, warnings } = await swept(text);
      expect([experiment.sweep.target, warnings]).toEqual([[...new Set(text.split(',').map(Number))], []]);
    },
  );

  test.each([
    ['500,1,500', "Write '500,1500' if a comma marks thousands, or '500, 1, 500'"],
    ['2,000', "Write '2000' if a comma marks thousands, or '2, 0'"],
    ['50,100,1,000', "Write '50,100,1000'"],
    ['1,250,1,750', "Write '1250,1750'"],
  ])('are refused in %s', (text, advice) => expect(swept(text)).rejects.toThrow(advice));

  test.each([
    ['500,1,200', '500,1200'],
    ['1,500', '1500'],
    ['12,500', '12500'],
    ['1,200, 300', '1200, 300'],
  ])('part the values of %s, with a warning', async (text, meant) => {
    const { experiment, warnings } = await swept(text);
    expect(experiment.sweep.target).toEqual(text.split(',').map(Number));
    expect(warnings).toEqual([expect.stringContaining(`Write '${meant}'`)]);
  });

  test("draw a warning in a lone 1,500 for a strategy's parameter, unless the rule cannot be so large", async () => {
    const { warnings } = await planFor({ game: PIG, strategies: ['hold'], sweep: { 'strategy.at': '1,500' } });
    expect(warnings).toEqual([expect.stringContaining("Write '1500' if a comma marks thousands, or '1, 500'")]);
    expect((await planFor({ game: 'goal', sweep: { sides: '4,100' } })).warnings.join()).not.toContain('ambiguous');
  });

  test.each([
    [{ game: 'goal', rules: { bustOn: '7,011' } }, 'ambiguous'],
    [{ game: PIG, sweep: { 'strategy.at': '1,000' }, strategies: ['hold'] }, 'ambiguous'],
    [{ game: PIG, strategies: ['hold:at=1,000'] }, 'write 1000'],
  ])('are refused in %j', (experiment, advice) => expect(planFor(experiment)).rejects.toThrow(advice));
});

test.each(['5-7', '5–7', '5 to 7', '5...7', '5:7'])('a sweep over %s is pointed to 5..7', (dice) =>
  expect(planFor({ game: 'battle', sweep: { dice } })).rejects.toThrow('For a range, write 5..7.'),
);

test('quotes that a shell has left on are taken off', async () => {
  const typed = { rules: { '“dice': '5”' }, sweep: { sides: "'6,8'" }, strategies: ['“blitz”,‘turtle’'], n: '“9”' };
  const plain = { rules: { dice: 5 }, sweep: { sides: [6, 8] }, strategies: ['blitz', 'turtle'], n: 9 };
  expect(await planFor({ game: '“battle”', seed: 1 }, typed)).toEqual(
    await planFor({ game: 'battle', seed: 1 }, plain),
  );
});

describe('where the legal actions depend on the position', () => {
  const [ROLL, LIARS] = ['test/faults/opens-with-roll.js', 'test/games/liars.ts'].map((file) => fromRoot(file));
  const play = (game, ...strategies) => simulate({ game, strategies, n: 3000, seed: 1 }, { workers: 1 });

  test('strategies are listed and mistyped as anywhere', async () => {
    expect(lineups(await planFor({ game: ROLL, strategies: ['optimal,random'] }))).toEqual(['optimal', 'random']);
    await expect(planFor({ game: ROLL, strategies: ['randm'] })).rejects.toThrow("Did you mean 'random'?");
  });

  test('an action that the opening lacks is a strategy, if it is legal wherever it is asked for', async () => {
    const { cells } = await play(ROLL, 'every', { name: 'one', mix: { 1: 1, 2: 0 } });
    expect(cells.map((cell) => cell.strategies[0])).toEqual(['1', 'one']);
    for (const { winRate } of cells) expect(Math.abs(winRate.value - 1 / 6)).toBeLessThan(4.5 * 0.0068);
  });

  test('one that is illegal only in later games stops the run with the same reason', async () => {
    const rare = { name: 'rare', mix: { 1: 99, 6: 1 } };
    await planFor({ game: ROLL, strategies: [rare], seed: 1 });
    await expect(play(ROLL, rare)).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringContaining("Cannot play '6' in the mix 'rare'"),
    });
  });

  test.each([
    [ROLL, '3', /^Cannot play '3' every time: it is not legal at a decision where seat 1 may choose 1/],
    [ROLL, { name: 'low', mix: { 1: 1, 2: 1 } }, /^Cannot play '2' in the mix 'low'/],
    [LIARS, 'liar', /^Cannot play 'liar' every time/],
    [LIARS, 'every', /^Cannot play '1x2' every time.*'every' need actions that are always legal/],
  ])('and is otherwise refused, with the reason and before any run (%#)', (game, strategy, message) =>
    expect(planFor({ game, strategies: [strategy], seed: 1 })).rejects.toMatchObject({
      name: 'InputError',
      message: expect.stringMatching(message),
    }),
  );
});

describe('a game made from battle', () => {
  test("plays battle's strategies as battle does", async () => {
    const experiment = { rules: { dice: 3 }, strategies: ['random,blitz,nash,counter'], n: 200, seed: 1 };
    const wins = async (game) =>
      (await simulate({ ...experiment, game }, { workers: 1 })).cells.map((cell) => cell.wins);
    expect(await wins(fromRoot('test/faults/derived.js'))).toEqual(await wins('battle'));
  });

  test('may add its own', async () => {
    const game = { ...battle, name: 'mine', strategies: { ...battle.strategies, wall: 'turtle' } };
    expect(lineups(await planFor({ game, strategies: ['wall,nash'] }))).toEqual(['wall v random', 'nash v random']);
  });

  test("keeps the general random in release 1's records", () => {
    expect(recordedStrategy({ ...battle, name: 'mine' }, 'random')).toBe(strategiesOf({}).random);
  });
});
