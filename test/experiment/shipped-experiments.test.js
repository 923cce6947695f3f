import { readdirSync } from 'node:fs';
import { exact } from 'dicesim';
import { expect, test } from 'vitest';
import { fromRoot } from '../support/sim.js';
import { planFor, simulate, tuneHere } from '../support/simulate.js';

/** By file: games a cell that are enough for the answer, the number of cells, and the answer. */
const ANSWERS = {
  'all-allocations.yaml': [4000, 120, /^4\/0\/0\/3 (is best|leads) against random/],
  'battle-strategies.yaml': [2000, 7, /^blitz is best against random/],
  'goal-and-craps.yaml': [5000, 2, /with goal number up to \S+ with craps/],
  'house-rules.yaml': [10_000, 7, /with out at zero up to \S+ with speed by successes/],
  'mud-head-start.yaml': [30_000, 6, /fairest is headStart=2|headStart=2 looks fairest/],
  'round-robin.yaml': [2000, 15, /^No strategy clearly beats every rival.*there is a cycle/],
};

const SEARCHES = ['battle-every-category.yaml', 'mud-fair-for-four.yaml'];

test('the rules that the findings call fair for four meet their target exactly, and the present ones do not', async () => {
  const { vary, target, rules } = (await planFor(fromRoot('experiments', SEARCHES[1]), { tuning: true })).experiment;
  expect(Object.keys(vary)).toEqual(['headStart', 'target', 'escapeSum']);
  const variants = { present: {}, found: { headStart: 1, escapeSum: 11 } };
  const { cells } = await exact({ game: 'mud', rules, variants, minimize: 'seatEdge' });
  expect(cells.map(({ objective }) => objective.value <= target.seatEdge.max)).toEqual([false, true]);
});

test('the search for a battle that uses every category runs, here with three dice and two rule sets', async () => {
  const rules = { dice: 3, startLife: 1, lifeGain: 3, bigDamage: 5 };
  const { measures, search, experiment } = await tuneHere(fromRoot('experiments', SEARCHES[0]), { rules });
  expect([measures, search.tried, experiment.exact]).toEqual([['leastUse', 'length'], 2, true]);
});

const RUNS = readdirSync(fromRoot('experiments')).filter((file) => !SEARCHES.includes(file));

test.each(RUNS)('%s runs and answers its question', async (file) => {
  const [n, cells, answer] = ANSWERS[file];
  const result = await simulate(fromRoot('experiments', file), { n });
  expect(result.seed).toBe('42');
  expect(result.experiment.description).toMatch(/\?$/);
  expect(result.cells.map((cell) => cell.games)).toEqual(Array(cells).fill(n));
  expect(result.finding).toMatch(answer);
});
