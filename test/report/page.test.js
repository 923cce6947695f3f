import { exact, simulate, solve } from 'dicesim';
import { beforeAll, describe, expect, test } from 'vitest';
import { everyPair } from '../../src/analysis/compare/every-pair.js';
import { SHARE } from '../../src/engine/objective.js';
import { defineGame, die, pool } from '../../src/node/index.js';
import { tableColumns } from '../../src/report/html/cell-table.js';
import { html } from '../../src/report/html/markup.js';
import { differencesIn } from '../../src/report/lab/differences.js';
import { presenterOf } from '../../src/report/presenters/presenters.js';
import { terminalSummary } from '../../src/report/terminal/summary.js';
import { pairVerdict } from '../../src/report/words/pair-verdict.js';
import { fromRoot } from '../support/sim.js';

const FIVE = ['defensive', 'aggressive', 'balanced', 'blitz', 'turtle'];
const run = (experiment) => simulate({ game: 'battle', seed: '1', ...experiment }, { workers: 1 });
const printed = (result) => terminalSummary(result, { games: 0, files: [] });
const sections = (result) => html`${presenterOf(result).sections()}`.source;
const chartOf = (result, title) =>
  presenterOf(result)
    .charts()
    .find((each) => each.title.startsWith(title));
const rowsOf = (result, title) => chartOf(result, title).views[0].spec.data.values;
const allText = (result) =>
  [printed(result), sections(result), JSON.stringify(presenterOf(result).charts())].join('\n');

function verdictOn(result, ...names) {
  const {
    words,
    fields: [field],
  } = JSON.parse(sections(result).match(/id="pairs">(.*?)<\/script>/)[1]);
  return pairVerdict(field, ...names.map((name) => field.labels.indexOf(name)), words);
}

describe('comparing any two', () => {
  let result;
  beforeAll(async () => {
    result = await run({ strategies: FIVE, n: 20_000, seed: '42' });
  });

  test('gives the recorded verdict on two whose intervals overlap', () => {
    expect(result.cells[4].winRate.low).toBeLessThan(result.cells[0].winRate.high);
    expect(verdictOn(result, 'defensive', 'turtle')).toBe(
      "turtle does better than defensive by 0.9 points (95% interval 0.2 to 1.6; Holm's p 0.041).",
    );
    expect(sections(result)).toContain('<td>turtle vs defensive</td><td>better</td>');
  });

  test('tests a pair that the record lacks as a run of those two would', async () => {
    const all = everyPair(result, SHARE, [result.groups[0].ranking]);
    const added = all.find(({ cell, baseline }) => cell === 5 && baseline === 3);
    const [alone] = (await run({ strategies: ['balanced', 'turtle'], n: 20_000, seed: '42' })).comparisons;
    expect([all.length, added.difference, added.p]).toEqual([10, alone.difference, alone.p]);
    expect(added.pHolm).toBeGreaterThan(alone.pHolm);
    expect(verdictOn(result, 'balanced', 'turtle')).toMatch(/^turtle does better than balanced by 2\.[23] points/);
  });

  test('says why tables of two sizes are not compared', async () => {
    const tables = await run({ game: 'mud', sweep: { players: '2,3' }, n: 50 });
    expect(verdictOn(tables, 'players=2', 'players=3')).toContain('cannot be compared: they seat different numbers');
  });

  test('names the lower figure first where less is better', async () => {
    const quick = await run({ strategies: ['turtle', 'balanced', 'blitz'], minimize: 'length', n: 2000 });
    expect(verdictOn(quick, 'turtle', 'balanced')).toMatch(
      /^balanced does better than turtle by 0\.\d+ \(95% interval 0\.\d+ to 0\./,
    );
  });

  test('is not offered for a race, whose stopping those tests do not allow for', async () => {
    expect(sections(await run({ strategies: FIVE, untilBest: true }))).not.toContain('Compare any two');
  });

  test('every column of figures has a unit, and no text speaks of cells', () => {
    const figures = tableColumns(presenterOf(result).view).filter(({ keys }) => keys);
    expect(figures.map(({ unit }) => unit)).not.toContain(undefined);
    expect(printed(result)).toMatch(/^Dice Battle: 5 strategies\n/);
    expect(allText(result)).not.toMatch(/\bcells?\b/);
  });
});

test('cycles under a sweep are in the finding, and all are on the page', async () => {
  const result = await run({ strategies: FIVE, roundRobin: true, sweep: { startLife: [1, 2] }, n: 500 });
  const cycles = result.roundRobins.flatMap((table) => table.cycles);
  expect(result.finding).toContain(
    `there are cycles under each of them, as with startLife=1: ${cycles[0].join(' beats ')}`,
  );
  for (const cycle of cycles) expect(sections(result)).toContain(cycle.join(' beats '));
  expect(printed(result)).toMatch(/^Dice Battle: 10 match-ups under 2 rule sets/);
});

describe('games without an end', () => {
  test('are blank tiles and a warning in an exact round robin', async () => {
    const strategies = ['7/0/0/0', '6/1/0/0', 'blitz'];
    const result = await exact({ game: 'battle', strategies, roundRobin: true, rules: { lifeGain: 0 } });
    expect(result.warnings).toEqual([
      expect.stringMatching(/^The game never ends for 7\/0\/0\/0 against 6\/1\/0\/0\./),
    ]);
    expect(rowsOf(result, 'Who beats whom').map(({ x, y }) => [x, y].includes('blitz'))).toEqual([
      true,
      true,
      true,
      true,
    ]);
    expect(printed(result)).toMatch(/^7\/0\/0\/0 +0\.0000% +-\n/m);
  });

  test('are no rout', async () => {
    const result = await run({ strategies: ['7/0/0/0', 'turtle'], opponents: ['7/0/0/0'], n: 100, maxSteps: 50 });
    expect(chartOf(result, 'Distance')).toBeUndefined();
    expect(result.finding).toMatch(
      /^turtle wins 100.*No game finished for 7\/0\/0\/0 against 7\/0\/0\/0, so there is no verdict there\.$/,
    );
    expect(allText(result)).not.toMatch(/[-+]100/);
  });

  test('give neither a gap nor a rate where they are most of the games', async () => {
    const result = await run({ game: 'mud', sweep: { target: [50, 120, 200] }, maxSteps: 60, n: 2000 });
    expect(result.cells[2].wins[0]).toBeGreaterThan(0);
    expect(result.finding).toMatch(/Most games did not finish with target=200, so there is no verdict there\.$/);
    expect(result.finding).not.toMatch(/gap|target=200 looks/);
    expect(rowsOf(result, 'Win rate').map(({ x, mark }) => [x, mark])).toEqual([
      [50, undefined],
      [120, '*'],
    ]);
    expect(verdictOn(result, 'target=50', 'target=200')).toContain('there is no verdict');
  });
});

test('exact ties are level, and never unclear', async () => {
  const small = { game: 'battle', rules: { dice: 2, pointsToWin: 1 } };
  const twins = ['a', 'b'].map((name) => ({ name, mix: { '1/0/1/0': 1 } }));
  const results = [
    await exact({ ...small, strategies: twins, roundRobin: true }),
    await exact({ ...small, strategies: twins, sweep: { sides: [6, 8] } }),
    await exact({ ...small, sweep: { knockout: ['zero', 'below-zero'] } }),
  ];
  for (const result of results) expect(allText(result)).not.toMatch(/clear[^"]|~\d|"~"|told|luck/i);
  expect(printed(results[0])).toContain('=50.0000%');
  expect(verdictOn(results[1], 'a', 'b')).toBe('a is level with b.');
});

describe('a solution', () => {
  test("does not blame a strategy for the first seat's edge", async () => {
    const result = await solve({ game: fromRoot('examples/pig.ts'), rules: { target: 10 } });
    const { spec } = chartOf(result, 'How far').views[0];
    const [line] = spec.layer[0].data.values;
    expect(line.label).toBe('perfect play, 70.9424%');
    // Holding at 20 never holds in a game to 10, and nor does perfect play.
    expect(spec.data.values.find(({ label }) => label === 'hold20').value).toBeCloseTo(line.value, 9);
  });

  test('over two rules maps the rule sets that use every category, and tabulates their mixes and lengths', async () => {
    const result = await solve({
      game: 'battle',
      rules: { dice: 3, pointsToWin: 1 },
      sweep: { sides: [4, 6], startLife: [1, 2, 5] },
    });
    const tiles = rowsOf(result, 'Categories in use');
    const full = tiles.filter(({ value, mark }) => value === 4 && !mark);
    expect([tiles.length, full.map(({ x, y }) => [y, x])]).toEqual([6, [['4', '2']]]);
    expect(result.finding).toContain('every category under 1 of 6 rule sets: (sides=4, startLife=2)');
    const column = (heading) =>
      presenterOf(result)
        .moreColumns()
        .find((each) => each.heading === heading).texts;
    expect(column('Categories').slice(0, 2)).toEqual(['never attack', 'all used']);
    expect(column('Opening mix')[0]).toContain(Object.keys(result.cells[0].mix[0])[0]);
    expect(printed(result)).toMatch(new RegExp(`Rounds.*\\n.*% +${result.cells[0].length.mean.toFixed(2)} `));
  });
});

test.each([3, 5])(
  'a metric in steps of %i has bars of equally many values, though its tally is binned',
  async (step) => {
    const game = defineGame({
      name: 'steps',
      metrics: { loot: {} },
      setup: (_, { loot }) => ({
        players: 1,
        start: () => ({}),
        step(_state, table) {
          table.add(loot, step * table.roll(pool(1, die(300)).sum()));
          table.win(0);
        },
      }),
    });
    const result = await run({ game, n: 60_000 });
    expect(result.cells[0].distributions[0].width).toBeGreaterThan(step);
    const tops = rowsOf(result, 'How each metric')
      .slice(1, -1)
      .map(({ top }) => top);
    expect(tops.length).toBeGreaterThan(10);
    // A bar has at least 800 games, so luck moves it by 4%. One value more or less would move it by over 25%.
    expect(Math.max(...tops) / Math.min(...tops)).toBeLessThan(1.25);
  },
);

test.each([
  [{ players: 3 }, 'Not comparable'],
  [{ target: 200 }, 'Undecided'],
  [{ target: 9000 }, 'Undecided'],
])('the lab gives no gap from its baseline to %j', async (changed, verdict) => {
  const result = await run({
    game: 'mud',
    rules: { target: 20 },
    variants: { baseline: {}, changed },
    maxSteps: 70,
    n: 100,
  });
  expect(differencesIn(presenterOf(result).view)).toMatchObject([{ gap: '', verdict }]);
});

test('a point that is alone on its line keeps its interval', async () => {
  const result = await run({ game: 'mud', sweep: { target: '20,9000' }, maxSteps: 70, n: 100 });
  const { layer, data } = chartOf(result, 'Win rate by').views[0].spec;
  expect(data.values).toHaveLength(1);
  expect(layer.find(({ mark }) => mark.type === 'rule').encoding).toMatchObject({
    y: { field: 'low' },
    y2: { field: 'high' },
  });
});
