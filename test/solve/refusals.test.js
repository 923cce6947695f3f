import { die, exact, simulate, solve } from 'dicesim';
import { describe, expect, test } from 'vitest';
import { SHARE } from '../../src/engine/objective.js';
import { RuleSet } from '../../src/engine/ruleset.js';
import { RuleSolver } from '../../src/solve/rule-solver.js';
import { Work } from '../../src/solve/work.js';
import { gameOf } from '../support/games.js';
import { fromRoot } from '../support/sim.js';

const fault = (name) => fromRoot('test/faults', name);
const d6 = die(6);
const run = (experiment, options) => simulate({ ...experiment, n: 10, seed: 1 }, { workers: 1, ...options });

test.each([
  ['optimal in a run', (game) => run({ game, strategies: ['optimal'] })],
  ['best-response in a run', (game) => run({ game, strategies: ['best-response'] })],
  ['an exact value beside a run', (game) => run({ game }, { exact: true })],
  ['exact', (game) => exact({ game })],
  ['solve', (game) => solve({ game })],
])('a variable outside the state is found for %s', async (_name, ask) => {
  await expect(ask(fault('outside-state.js'))).rejects.toThrow(/variable outside the state/);
});

test('a step that finds its action by identity is told so', async () => {
  const game = gameOf({
    start: () => ({ hand: [{ rank: 3 }, { rank: 9 }] }),
    actions: ({ hand }) => hand,
    step: ({ hand }, table) => table.finish([hand.indexOf(table.ask(0))]),
  });
  await expect(solve({ game })).rejects.toThrow(/by identity/);
});

test.each([
  [/or use `sim run` for an estimate\.$/, (given, options) => exact(given, options)],
  [/or use `sim run --strategy search`, which plays any game well\.$/, (given, options) => solve(given, options)],
  [/or leave out --exact\.$/, (given, options) => run(given, { ...options, exact: true })],
  [/^[^`]*other than optimal[^`]*$/, (given, options) => run({ ...given, strategies: ['optimal'] }, options)],
  [/^[^`]*other than optimal[^`]*$/, (given, options) => exact({ ...given, strategies: ['optimal'] }, options)],
])('the advice fits what was asked for: %s', async (advice, ask) => {
  await expect(ask({ game: fromRoot('examples/pig.ts') }, { maxStates: 100 })).rejects.toThrow(advice);
});

describe('a step with many rolls', () => {
  test.each(['volley.ts', 'shuffle.ts'])('%s is told to split it', async (name) => {
    await expect(exact({ game: fault(name) })).rejects.toThrow(/Split the step/);
  });

  test('once split, the volley is worked out', async () => {
    const { cells } = await exact({ game: fault('volley.ts'), rules: { split: true } });
    expect(cells[0].scores[0].mean).toBeCloseTo(2.26556, 6);
  });

  const sumOf = (dice, table) => Array.from({ length: dice }, () => table.roll(d6)).reduce((a, b) => a + b);

  test('is sized up without losing or repeating a branch', async () => {
    const { cells } = await exact({ game: gameOf({ step: (_state, table) => table.win(0, [sumOf(6, table)]) }) });
    expect(cells[0].scores[0].chances[21]).toBeCloseTo(4332 / 6 ** 6, 12);
    expect(cells[0].winRate.value).toBeCloseTo(1, 10);
  });

  test('is followed over many guarded calls', async () => {
    let [runs, mostRuns] = [0, 0];
    const step = (_state, table) => {
      runs++;
      for (const until = performance.now() + 10; performance.now() < until; );
      table.win(0, [sumOf(2, table)]);
    };
    const guard = (slice) => {
      runs = 0;
      const result = slice();
      mostRuns = Math.max(mostRuns, runs);
      return result;
    };
    await new RuleSolver(new RuleSet(gameOf({ step }), {}), SHARE, new Work({ guard }), () => {}).evaluate([]);
    expect(mostRuns).toBeGreaterThan(0);
    expect(mostRuns).toBeLessThan(36);
  });
});
