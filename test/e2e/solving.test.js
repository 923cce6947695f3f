import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { simulate } from 'dicesim';
import { expect, test } from 'vitest';
import { csvFiles, fromRoot, recordIn, scratch, sim, simJson } from '../support/sim.js';

const PIG = fromRoot('examples/pig.ts');
const within = (found, value, tolerance = 1e-9) => expect(Math.abs(found - value)).toBeLessThanOrEqual(tolerance);

test('sim exact writes a folder that reproduces and reports', async () => {
  const out = join(scratch(), 'exact');
  const { cells, finding } = await simJson(['exact', 'battle', '--strategy', 'defensive,blitz', '--out', out]);
  expect(cells.map((cell) => cell.strategies)).toEqual([
    ['defensive', 'random'],
    ['blitz', 'random'],
  ]);
  expect(finding).toBe('blitz is best against random, winning 93.2600%, ahead of defensive by 30.2386 points.');
  const files = csvFiles(out);
  expect(files['summary.csv']).toContain(',0.6302141259');
  expect((await sim(['reproduce', out])).status).toBe(0);
  expect((await sim(['report', out])).status).toBe(0);
  expect(csvFiles(out)).toEqual(files);
});

test("a record holds battle's equilibrium as nash", async () => {
  const out = join(scratch(), 'run');
  await simulate({ game: 'battle', strategies: ['nash'], n: 1 }, { out });
  for (const { mixes, states } of Object.values(recordIn(out).plan.prepared)[0]) {
    const weights = Object.fromEntries(
      mixes[0].map(([split, weight]) => [Object.values(split).join('/'), weight / 1e12]),
    );
    expect([states, Object.keys(weights).length]).toEqual(['', 3]);
    for (const [split, weight] of Object.entries({ '0/7/0/0': 3586, '3/0/0/4': 2599, '0/0/0/7': 170 }))
      within(weights[split], weight / 6355);
  }
});

test('a record plays the strategy that it holds, not what the solver would find now', async () => {
  const out = join(scratch(), 'run');
  await simulate({ game: 'battle', rules: { dice: 3 }, strategies: ['nash'], n: 2000, seed: 1 }, { out });
  expect((await sim(['reproduce', out])).status).toBe(0);
  const record = recordIn(out);
  for (const seat of Object.values(record.plan.prepared)[0]) {
    expect(seat.mixes[0].every(([, weight]) => Number.isInteger(weight))).toBe(true);
    seat.mixes = [[[{ speed: 3, life: 0, attack: 0, bigAttack: 0 }, 1]]];
  }
  writeFileSync(join(out, 'run.json'), JSON.stringify(record));
  expect((await sim(['reproduce', out])).status).toBe(1);
});

test('workers play the solved strategies', async () => {
  const experiment = { game: PIG, rules: { target: 20 }, opponents: ['hold:at=6'], swapSeats: true };
  const strategies = ['hold:at=6', 'optimal', 'best-response'];
  const { cells } = await simulate({ ...experiment, strategies, n: 20_000, seed: 1 }, { exact: true, workers: 2 });
  expect(cells.map((cell) => cell.exact.flagged)).toEqual([false, false, false]);
  const [same, optimal, response] = cells.map((cell) => cell.exact.winRate);
  within(same, 0.5);
  expect(optimal).toBeGreaterThan(same);
  expect(response).toBeGreaterThan(optimal);
});

test("Shut the Box's moves in different positions are not shown as a mix", async () => {
  const out = join(scratch(), 'run');
  const { stdout } = await sim(['solve', fromRoot('examples/shut-the-box.ts'), '--set', 'tiles=5', '--out', out]);
  const [{ mix, dependsOnPosition }] = recordIn(out).cells;
  expect(dependsOnPosition).toEqual([true]);
  expect(Object.keys(mix[0]).length).toBeGreaterThan(5);
  expect(csvFiles(out)['mix.csv']).toContain('seat,action,weight');
  for (const text of [stdout, readFileSync(join(out, 'report.html'), 'utf8')]) {
    expect(text).toContain('depends on what happens before it');
    expect(text).not.toMatch(/Opening move|opening mix|opening with/);
  }
});
