import { decimal, defineGame, definePlay, dice, die, exact, integer, solve } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { fromRoot } from '../support/sim.js';
import { simulate, tuneHere } from '../support/simulate.js';

const SHORT = { game: 'mud', rules: { target: 15 }, seed: 1, budget: 1e5 };
const values = ({ measures }) => Object.values(measures).map(({ value }) => value);

/** Won on a roll of `need` or more. A need past the die never ends, and one of 13 throws. */
const hurdle = defineGame({
  name: 'hurdle',
  rules: { need: integer(4), roll: dice('d6'), bonus: decimal(0), spare: integer(0) },
  check({ need }, { refuse, warn }) {
    if (need < 1) refuse('The need must be 1 or more.');
    if (need === 2) warn('A need of 2 is very easy.');
  },
  setup: ({ need, roll, bonus }) =>
    definePlay({
      players: 1,
      start: () => ({}),
      step(_state, table) {
        const total = table.roll(roll);
        if (need === 13) throw new Error('Unlucky.');
        if (need > 8) return;
        if (total >= need) table.win(0, [total + bonus]);
        else table.lose([0]);
      },
    }),
});
const HURDLE = { game: hurdle, seed: 1, budget: 1e5, maxSteps: 20 };

describe('the answer', () => {
  const question = {
    ...SHORT,
    vary: { target: '10..30', headStart: '0..4' },
    target: { win: '50%..56%', length: '7..8' },
  };

  test('has every rule, the least change first, and the figures that a run gives for its seed', async () => {
    const { candidates, present, games, run } = await tuneHere(question);
    const [best] = candidates;
    expect(Object.keys(best.rules)).toHaveLength(10);
    expect(candidates.map(({ changes }) => changes.length)).toEqual(
      candidates.map(({ changes }) => changes.length).sort(),
    );
    expect([best.met, present.met, present.changes]).toEqual([true, false, []]);
    expect(games).toBeLessThanOrEqual(1e5);
    expect(run).toEqual([
      'run',
      'mud',
      ...Object.entries(best.varied).flatMap(([name, value]) => ['--set', `${name}=${value}`]),
    ]);
    const [cell] = (await simulate({ game: 'mud', rules: best.varied, seed: 1, n: best.games, engine: 'plain' })).cells;
    expect(best.measures.win).toEqual(cell.winRate);
    expect(best.measures.length.value).toBeCloseTo(cell.length.mean, 10);
  });

  test('says what one step of each rule does', async () => {
    const { candidates, effects } = await tuneHere({ ...question, confidence: 0.999 });
    const figuresAt = async (rules) => {
      const [{ winRate, length }] = (await exact({ game: 'mud', rules })).cells;
      return { win: winRate.value, length: length.mean };
    };
    const before = await figuresAt(candidates[0].varied);
    expect(new Set(effects.map(({ rule }) => rule))).toEqual(new Set(['target', 'headStart']));
    for (const { rule, from, to, measures } of effects) {
      expect(Math.abs(to - from)).toBe(1);
      const after = await figuresAt({ ...candidates[0].varied, [rule]: to });
      for (const [measure, { low, high }] of Object.entries(measures)) {
        expect(after[measure] - before[measure]).toBeGreaterThan(low);
        expect(after[measure] - before[measure]).toBeLessThan(high);
      }
    }
  });

  test('leaves alone rules that already do, and pads no answer with a rule that does nothing', async () => {
    const vary = { need: '1..6', spare: '0..3' };
    expect((await tuneHere({ ...HURDLE, vary, target: { win: '50%' } })).finding).toMatch(
      /^The present rules already meet/,
    );
    const { candidates, warnings } = await tuneHere({ ...HURDLE, vary, target: { win: '80%..90%' } });
    expect(candidates.map(({ varied }) => varied)).toEqual([{ need: 2, spare: 0 }]);
    expect(warnings).toEqual(['A need of 2 is very easy.']);
  });

  test('names the rule at the end of its range, and no other, where nothing will do', async () => {
    const result = await tuneHere({ ...HURDLE, vary: { need: '3..5', spare: '0..3' }, target: { win: '..10%' } });
    expect(result.candidates[0]).toMatchObject({ met: false, verdicts: { win: 'missed' }, varied: { need: 5 } });
    expect(result.rangeEnds).toEqual([{ rule: 'need', end: 'highest', value: 5, isLimit: false }]);
    expect(result.finding).toMatch(
      /^No rule set meets the target\. .* need is at the high end of its range, 5: try higher/,
    );
  });

  test('does not advise going further with a rule that makes no difference', async () => {
    const { finding } = await tuneHere({ ...HURDLE, vary: { spare: '0..3' }, target: { win: '..10%' }, budget: 4000 });
    expect(finding).toMatch(/low end of its range, 0, but nothing shows that going further would help\. Vary another/);
  });

  test.each([
    [{ target: { win: '50%' } }, /^The present rules already meet the target: .* 50\.0+%\. No other .* has need=5/],
    [{ target: { win: '30%..' } }, /^The present rules already meet the target: .* So does the game with need=5/],
    [{ maximize: 'win' }, /^The present rules do better than any rule set that was found: .* has need=5/],
    [{ minimize: 'win' }, /^The lowest win rate comes with need=6/],
  ])('says how present rules that are not among the values stand to %j', async (aim, finding) => {
    expect((await tuneHere({ ...HURDLE, vary: { need: '5..6' }, exact: true, ...aim })).finding).toMatch(finding);
  });

  test('is the most promising so far, where the search is stopped within its first look', async () => {
    const stop = new AbortController();
    const watching = { signal: stop.signal, onProgress: ({ done }) => done === 3 && stop.abort() };
    const result = await tuneHere({ ...HURDLE, vary: { need: '1..6' }, maximize: 'win', exact: true }, {}, watching);
    expect(result).toMatchObject({ complete: false, candidates: [], search: { tried: 3, leading: { need: 3 } } });
    expect(result.finding).toMatch(/^There is no answer yet.* The most promising so far has need=3\.$/);
  });

  test('does not count a figure inside the range as met while its interval is not', async () => {
    const { candidates, finding } = await tuneHere({
      ...HURDLE,
      vary: { need: '3..5' },
      target: { win: '49.9%..50.1%' },
    });
    expect(candidates[0]).toMatchObject({ met: false, verdicts: { win: 'unsure' }, varied: { need: 4 } });
    expect(finding).toMatch(/^No rule set could be shown to meet the target\..*raise --budget/);
  });
});

describe('what is varied, and what for', () => {
  test('dice go by their means, and decimals by their step', async () => {
    const vary = { roll: '2d6,d4,d8,d6', bonus: '0..2:0.5' };
    const { experiment, candidates } = await tuneHere({ ...HURDLE, vary, target: { win: '62%', score: '4.15..4.6' } });
    expect(experiment.vary.roll).toEqual(['d4', 'd6', 'd8', '2d6']);
    // Five faces of eight win, for 30 and five times the bonus.
    expect(candidates[0]).toMatchObject({ met: true, varied: { roll: 'd8', bonus: 1 } });
  });

  test('an objective picks among the rule sets that meet the targets', async () => {
    const question = { ...HURDLE, vary: { need: '1..6' }, minimize: 'score' };
    expect((await tuneHere(question)).candidates[0].varied).toEqual({ need: 6 });
    expect((await tuneHere({ ...question, target: { win: '60%..' } })).candidates[0].varied).toEqual({ need: 3 });
  });

  test('a margin is measured beside the other measures', async () => {
    const duel = defineGame({
      name: 'duel',
      rules: { bonus: integer(0) },
      metrics: { sixes: {} },
      setup: ({ bonus }, { sixes }) =>
        definePlay({
          players: 2,
          start: () => ({}),
          step(_state, table) {
            const rolls = [table.roll(die(6)), table.roll(die(6))];
            if (rolls[0] === 6) table.count(sixes);
            table.finish([rolls[0] + bonus, rolls[1]]);
          },
        }),
    });
    const target = { margin: '1.8..2.2', draw: '10%..', sixes: '0..0.2' };
    const [best] = (await tuneHere({ game: duel, vary: { bonus: '0..4' }, target, seed: 1, budget: 1e5 })).candidates;
    expect(best).toMatchObject({ met: true, varied: { bonus: 2 } });
    expect(values(best)).toEqual([2, 4 / 36, 1 / 6].map((value) => expect.closeTo(value, 1)));
  });

  test("either side's parameters are varied, and the command plays them", async () => {
    const pig = { game: fromRoot('examples/pig.ts'), rules: { target: 20 }, strategies: ['hold'], opponents: ['hold'] };
    const vary = { 'strategy.at': '2,20', 'opponent.at': '2,20' };
    const { candidates, run } = await tuneHere({ ...pig, vary, maximize: 'win', seed: 1, budget: 2e4 });
    expect(candidates[0].params).toEqual({ at: 20, 'opponent.at': 2 });
    expect(run.slice(2).join(' ')).toBe('--strategy hold:at=20 --opponent hold:at=2 --set target=20 --maximize win');
  });

  test('the number of players is a rule like any other', async () => {
    const [best] = (await tuneHere({ ...SHORT, vary: { players: '2..8' }, target: { win: '45%..52%' } })).candidates;
    const { cells } = await exact({ game: 'mud', rules: { target: 15 }, sweep: { players: '2..4' } });
    expect(best.rules.players).toBe(
      cells.find(({ winRate }) => winRate.value > 0.45 && winRate.value < 0.52).rules.players,
    );
  });
});

test('a game that is played alone has a seat edge, if its players are varied', async () => {
  const question = { game: fromRoot('test/games/chutes.ts'), minimize: 'seatEdge', seed: 1, budget: 1000 };
  const { search } = await tuneHere({ ...question, vary: { players: '1,2' } });
  expect(search).toMatchObject({ tried: 1, skipped: [{ why: 'unmeasured', example: { players: 1 } }] });
});

test('the example of something to vary keeps to the limits of its rule', async () => {
  const game = { ...hurdle, rules: { ...hurdle.rules, need: integer(4, { min: 3, max: 5 }) } };
  await expect(tuneHere({ game, maximize: 'win' })).rejects.toThrow('--vary need=3..5.');
});

test.each(['3,5', '1,000'])('a target of %s is not taken for a range', async (length) => {
  await expect(tuneHere({ ...HURDLE, vary: { need: '3..5' }, target: { length } })).rejects.toThrow(/has no comma/);
});

describe('rule sets that cannot be played', () => {
  test.each([false, true])('are skipped and counted (exact: %s)', async (exact) => {
    const { search, candidates } = await tuneHere({
      ...HURDLE,
      exact,
      vary: { need: '-1..11' },
      target: { win: '33%' },
    });
    expect(search).toMatchObject({ size: 13, tried: 8 });
    expect(search.skipped.map(({ why, count }) => [why, count]).sort()).toEqual([
      ['endless', 3],
      ['refused', 2],
    ]);
    expect(candidates[0].varied).toEqual({ need: 5 });
  });

  test('may include the present ones', async () => {
    const result = await tuneHere({ ...HURDLE, rules: { need: 0 }, vary: { need: '0..6' }, target: { win: '50%' } });
    expect([result.present, result.rules.need, result.candidates[0].rules.need]).toEqual([null, 0, 4]);
  });

  test('are an error if they are all that there is', async () => {
    await expect(tuneHere({ ...HURDLE, vary: { need: '-3..0' }, maximize: 'win' })).rejects.toThrow(
      /All 4 rule sets that were tried had to be skipped.*The need must be 1 or more/,
    );
  });

  test('include those that are too large for the solver, unless the first few all are', async () => {
    const question = { game: 'mud', rules: { target: 4 }, vary: { target: '4,400' }, maximize: 'win', exact: true };
    const { search } = await tuneHere(question, {}, { maxStates: 200 });
    expect(search).toMatchObject({ tried: 1, skipped: [{ why: 'unsolved', count: 1 }] });
    expect((await tuneHere(question, { target: { length: '50..' } }, { maxStates: 200 })).finding).toMatch(
      /^No rule set was found that meets the target\..* 1 rule set could not be worked out, and may do better\.$/,
    );
    await expect(tuneHere(question, { vary: { target: '400..499' } }, { maxStates: 200 })).rejects.toThrow(
      /^This game is too large/,
    );
  });

  test('do not include a fault of the game, which is told with its rules', async () => {
    await expect(tuneHere({ ...HURDLE, vary: { need: '4,13' }, maximize: 'win' })).rejects.toThrow(
      /Unlucky\. That was with need=13\./,
    );
  });
});

describe('solved strategies', () => {
  const battle = { game: 'battle', rules: { dice: 2, pointsToWin: 1 } };
  const players = { strategies: ['optimal'], opponents: ['random'] };

  test('are solved anew for each rule set, and play to win whatever the aim', async () => {
    const { cells } = await exact({ ...battle, ...players, sweep: { attackDamage: '1,6' } });
    const question = { ...battle, ...players, vary: { attackDamage: '1,6' }, minimize: 'win', seed: 1 };
    const truth = cells.map(({ winRate }) => winRate.value).sort();
    expect((await tuneHere({ ...question, exact: true })).candidates.flatMap(values)).toEqual(truth);
    const sampled = await tuneHere({ ...question, budget: 5e4, confidence: 0.999 });
    for (const [at, { measures }] of sampled.candidates.entries())
      expect([measures.win.low < truth[at], truth[at] < measures.win.high]).toEqual([true, true]);
    expect(sampled.run).not.toContain('--minimize');
  });

  test('give the use of each category, as solve does', async () => {
    const rules = { dice: 3, pointsToWin: 1 };
    const { cells } = await solve({ game: 'battle', rules, sweep: { bigDamage: '2,9' } });
    const result = await tuneHere({
      game: 'battle',
      rules,
      vary: { bigDamage: '2,9' },
      target: { leastUse: '0..' },
      maximize: 'use.big-attack',
    });
    expect([result.games, result.experiment.exact]).toEqual([0, true]);
    const uses = cells.map(({ use: [use] }) => [Math.min(...Object.values(use)), use['big attack']]);
    expect(result.tried.map(({ measures }) => Object.values(measures)).sort()).toEqual(uses.sort());
  });
});
