/** What `sim tune` claims, over 100 seeds, against a grid that `exact` has worked out whole. */
import { exact } from 'dicesim';
import { beforeAll, expect, test } from 'vitest';
import { shareWhere } from '../support/seeds.js';
import { tuneHere } from '../support/simulate.js';

const GRID = { target: '8..19', headStart: '0..4' };
const SEEDS = 100;

const truth = new Map();
const trueFigures = ({ target, headStart }) => truth.get(`${target} ${headStart}`);
beforeAll(async () => {
  for (const { rules, winRate, length } of (await exact({ game: 'mud', sweep: GRID })).cells)
    truth.set(`${rules.target} ${rules.headStart}`, { win: winRate.value, length: length.mean });
});

async function underSeeds(vary, ranges, budget) {
  const target = Object.fromEntries(Object.entries(ranges).map(([measure, ends]) => [measure, ends.join('..')]));
  const results = [];
  for (let seed = 1; seed <= SEEDS; seed++)
    results.push(await tuneHere({ game: 'mud', rules: { target: 10 }, vary, target, budget, seed, engine: 'plain' }));
  const meets = (rules) =>
    Object.entries(ranges).every(
      ([measure, [min, max]]) => trueFigures(rules)[measure] >= min && trueFigures(rules)[measure] <= max,
    );
  const shown = results.flatMap(({ candidates }) =>
    candidates.flatMap(({ rules, measures }) =>
      Object.entries(measures).map(([measure, interval]) => ({ ...interval, exact: trueFigures(rules)[measure] })),
    ),
  );
  return {
    results,
    right: results.filter(({ candidates: [best] }) => meets(best.rules)).length,
    confirmed: results.filter(({ candidates: [best] }) => best.met).length,
    falselyMet: results.filter(({ candidates }) => candidates.some(({ met, rules }) => met && !meets(rules))).length,
    covered: shareWhere(shown, covers),
  };
}

const covers = ({ low, high, exact }) => low <= exact && exact <= high;

test('the answer meets the targets, "met" is true, and the intervals cover', async () => {
  const { results, right, confirmed, falselyMet, covered } = await underSeeds(
    GRID,
    { win: [0.5, 0.56], length: [4.1, 4.9] },
    4e4,
  );
  const steps = results.flatMap(({ candidates: [{ varied }], effects }) =>
    effects.flatMap(({ rule, to, measures }) =>
      Object.entries(measures).map(([measure, interval]) => {
        return { ...interval, exact: trueFigures({ ...varied, [rule]: to })[measure] - trueFigures(varied)[measure] };
      }),
    ),
  );
  expect(right).toBeGreaterThanOrEqual(90);
  expect(confirmed).toBeGreaterThanOrEqual(90);
  expect(falselyMet).toBeLessThanOrEqual(5);
  for (const share of [covered, shareWhere(steps, covers)]) expect(Math.abs(share - 0.95)).toBeLessThan(0.04);
});

test('"met" is seldom false even where the nearest rule set misses by a hair', async () => {
  const edge = trueFigures({ target: 10, headStart: 0 }).win + 1e-4;
  const { right, falselyMet, covered } = await underSeeds({ headStart: '0..4' }, { win: [edge.toFixed(6), 1] }, 1e4);
  expect(right).toBe(0);
  expect(falselyMet).toBeLessThanOrEqual(5);
  expect(Math.abs(covered - 0.95)).toBeLessThan(0.04);
});
