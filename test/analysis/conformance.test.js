import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkCell } from '../../src/analysis/checking/conformance.js';
import { checkFile } from '../../src/node/check.js';
import { openJob } from '../../src/node/open-job.js';
import { builtInGames } from '../../src/strategies/catalogue.js';
import { fromRoot } from '../support/sim.js';

const examples = ['pig', 'shut-the-box', 'twelve', 'higher-lower'].map((name) => fromRoot(`examples/${name}.ts`));
const games = [...Object.keys(builtInGames), ...examples, fromRoot('templates/game.ts')];

/** Values near a rule's default, within its declared range. */
function valuesOf(rule) {
  if (rule.options) return fc.constantFrom(...rule.options);
  if (typeof rule.default === 'boolean') return fc.boolean();
  if (Array.isArray(rule.default)) return fc.uniqueArray(fc.integer({ min: 1, max: 24 }), { maxLength: 3 });
  const min = Math.max(rule.min ?? 0, Math.min(1, rule.default));
  return fc.integer({ min, max: Math.min(rule.max ?? Infinity, 2 * rule.default + 2) });
}

describe.each(games)('%s', (what) => {
  test('passes with its defaults, presets and strategies', async () => {
    const { games: played } = await checkFile(what, undefined, { n: 25 }, {});
    expect(played).toBeGreaterThanOrEqual(25);
  });

  test('passes under other rules', async () => {
    const { plan, sources } = await openJob(what, {}, {});
    const declared = Object.entries(sources.game(plan.game).rules);
    const ruleSets = fc.record(Object.fromEntries(declared.map(([name, rule]) => [name, valuesOf(rule)])));
    let checked = 0;
    const passes = async (rules, seed) => {
      const job = await openJob(what, { rules, seed, n: 6 }, {}).catch((error) => {
        fc.pre(error.name !== 'InputError');
        throw error;
      });
      // The game itself warns of rules under which it may not end, such as dice that never succeed.
      fc.pre(!job.plan.warnings.some((warning) => warning.includes('never')));
      checkCell(job.plan, job.plan.cells[0], job.sources);
      checked++;
    };
    await fc.assert(fc.asyncProperty(ruleSets, fc.nat(), passes), { seed: 7, numRuns: 15 });
    expect(checked).toBe(15);
  });
});

test.each(['examples/scout.ts', 'templates/strategy.ts'])('the strategy in %s passes', async (file) => {
  expect(await checkFile(fromRoot(file), undefined, { n: 50 }, {})).toMatchObject({ cells: 1, games: 50 });
});
