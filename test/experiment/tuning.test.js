import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fromRoot, scratch, sim } from '../support/sim.js';
import { planFor } from '../support/simulate.js';

const planned = async (what, flags) => (await planFor(what, { tuning: true, ...flags })).experiment;
const targetFor = async (target) => (await planned({ game: 'mud', vary: { headStart: '0..3' }, target })).target;

test.each([
  ['win', '68%..72%', { min: 0.68, max: 0.72 }],
  ['win', '68..72%', { min: 0.68, max: 0.72 }],
  ['win', ' 0.5 .. ', { min: 0.5, max: null }],
  ['seatEdge', '..0.02', { min: null, max: 0.02 }],
  ['length', [4, 6], { min: 4, max: 6 }],
  ['win', '70%', { min: 0.68, max: 0.72, around: 0.7 }],
  ['win', '70%..70%', { min: 0.68, max: 0.72, around: 0.7 }],
  ['draw', '2%', { min: 0.01, max: 0.03, around: 0.02 }],
  ['seatEdge', 0, { min: 0, max: 0.01, around: 0 }],
  ['win', '100%..', { min: 0.99, max: 1, around: 1 }],
  ['length', 4, { min: 3.8, max: 4.2, around: 4 }],
  ['hotRods', '0', { min: -0.05, max: 0.05, around: 0 }],
])('the target %s=%s is read', async (measure, range, read) => {
  expect(await targetFor({ [measure]: range })).toEqual({ [measure]: read });
});

test('values of every type are read, in order where they have one, and a range is never written out', async () => {
  const vary = { TARGET: '1..1000000', hot_rod_turns: [3, 1, 2], mudFaces: '[2],[2,5]', mudBlocksEscape: 'yes,no' };
  expect((await planned({ game: 'mud', vary, minimize: 'length' })).vary).toEqual({
    target: { from: 1, to: 1e6, step: 1 },
    hotRodTurns: [1, 2, 3],
    mudFaces: [[2], [2, 5]],
    mudBlocksEscape: [true, false],
  });
});

test('flags add to a file, and win over it rule by rule', async () => {
  const file = join(scratch(), 'fair.yaml');
  const lines = ['game: mud', 'vary:', '  headStart: 0..3', '  sides: [6, 8]', 'target: { win: 50%, length: 20.. }'];
  writeFileSync(file, [...lines, 'budget: 20k', 'exact: yes'].join('\n'));
  const flags = { rules: { sides: 8 }, vary: { players: '2,3' }, target: { win: '..40%' } };
  const { vary, target, budget, exact } = await planned(file, flags);
  expect([Object.keys(vary), budget, exact]).toEqual([['headStart', 'players'], 20_000, true]);
  expect(target).toEqual({ length: { min: 20, max: null }, win: { min: null, max: 0.4 } });

  const { experiment, warnings } = await planFor(file);
  expect([experiment.vary, experiment.exact]).toEqual([{}, false]);
  expect(warnings).toEqual([expect.stringContaining('Only `sim tune` reads vary and target')]);
});

test('a mistake in a file is told with its line', async () => {
  const file = join(scratch(), 'fair.yaml');
  writeFileSync(file, 'game: mud\nvary:\n  headStart: 0..3\ntarget:\n  win: 70\n');
  await expect(planned(file)).rejects.toThrow(/fair\.yaml:5:\d+.*Did you mean '70%'\?/);
});

const MUD = 'mud --vary headStart=0..3';

test.each([
  ['mud --target win=50%', 'Add --vary, such as --vary players=2..5'],
  [MUD, 'Add --target'],
  [`${MUD} --target win=72%..68%`, 'Write it from low to high: 68%..72%'],
  [`${MUD} --target win=68..72`, "Did you mean '68%..72%'?"],
  [`${MUD} --target win=90%..110%`, 'win lies from 0% to 100%'],
  [`${MUD} --target seatEdge=..-1%`, 'seatEdge lies from 0% to 100%'],
  [`${MUD} --target win=68%-72%`, "Did you mean '68%..72%'?"],
  [`${MUD} --target win=>=60%`, "Did you mean '60%..'?"],
  [`${MUD} --target win=often`, 'Write it as 68%..72%'],
  [`${MUD} --target win=..`, 'must be a range or one value'],
  [`${MUD} --target win`, '--target takes measure=range'],
  [`${MUD} --target length=-3..-1`, 'length is above 0'],
  [`${MUD} --target length=50%`, 'takes no %'],
  [`${MUD} --target win=..40% --target win=60%..`, 'twice'],
  [`${MUD} --target win=80%.. --target draw=30%..`, 'win=80%.. and draw=30%.. contradict each other'],
  [`${MUD} --target win=60%.. --target share=..50%`, 'the share is never below the wins'],
  [`${MUD} --target lenght=4`, "Did you mean 'length'?"],
  [`${MUD} --target score=4`, 'This game has no score'],
  [`${MUD} --target leastUse=1..`, 'needs a game whose notation has a measure()'],
  [`${MUD} --maximize win --minimize length`, 'one objective'],
  [`${MUD} --maximize win --budget 10`, 'The budget must be a whole number of 1000 or more'],
  [`${MUD} --maximize win --sweep sides=4..6`, '`sim tune` takes no --sweep'],
  ['mud --vary headStrat=0..3 --maximize win', "Did you mean 'headStart'?"],
  ['mud --vary players=1..4 --maximize win', 'players must be a whole number from 2 to 8; got 1'],
  ['mud --vary headStart=0..3:0.5 --maximize win', 'got 0.5'],
  ['mud --vary headStart=3 --maximize win', 'only one value'],
  ['mud --vary headStart=0-3 --maximize win', 'For a range, write 0..3'],
  ['mud --vary target=1,000..2,000 --maximize win', 'ambiguous'],
  ['mud --vary strategy.at=1..3 --maximize win', "Unknown parameter 'at'"],
  ['battle --vary dice=3..4 --strategy blitz,turtle --maximize win', 'one strategy for each player'],
  ['battle --vary dice=3..4 --target use.atack=1..', "Did you mean 'use.attack'?"],
  ['battle --vary dice=3..4 --target leastUse=..-1', 'is never below 0'],
  ['battle --vary dice=3..4 --strategy blitz --maximize leastUse', 'describe optimal play'],
  [`${fromRoot('examples/pig.ts')} --vary stratgy.at=1..3 --maximize win`, "Did you mean 'strategy'?"],
])('sim tune %s gets status 2 and the mend', async (line, mend) => {
  const { status, stdout, stderr } = await sim(`tune ${line}`);
  expect(stderr).toContain(mend);
  expect([status, stdout]).toEqual([2, '']);
});
