import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { commands } from '../../src/cli/command-list.js';
import { explain } from '../../src/cli/explain.js';
import { parse } from '../../src/cli/parse.js';
import { fromRoot, scratch, sim } from '../support/sim.js';

/** Gives the command in this process, and returns what it would print and its exit status. */
async function refusal(words) {
  try {
    const invocation = await parse(words);
    await (await commands[invocation.command].load()).default(invocation);
  } catch (error) {
    return explain(error);
  }
}

test.each([
  ['run batle', "Unknown game 'batle'. Did you mean 'battle'?"],
  ['run chess', 'Choose from goal, battle or mud'],
  ['run missing.yaml', "There is no file 'missing.yaml'"],
  ['run', 'needs <what>'],
  ['rnu goal', "Did you mean 'run'?"],
  ['run goal 100', "Unexpected '100'"],
  ['run battle --strategy defensiv', "Unknown strategy 'defensiv'. Did you mean 'defensive'?"],
  ['run battle --opponent blitz,turtel', "Did you mean 'turtle'?"],
  ['run battle --stratgy blitz', "Did you mean '--strategy'?"],
  ['run battle --cell 2', 'takes no --cell'],
  ['run battle --set pointToWin=2', "Did you mean 'pointsToWin'?"],
  ['run battle --set knockout=zreo', "Did you mean 'zero'?"],
  ['run battle --set dice', '--set takes rule=value'],
  ['run battle --set dice=5 --set Dice=6', 'twice'],
  ['run battle --preset shrot', "Did you mean 'short'?"],
  ...['0', '-5', '1.5', 'abc', '1e-3', '10%', '1,00'].map((n) => [
    `run goal --n ${n}`,
    `n must be a whole number of 1 or more, such as 1000, 10k or 1e6; got '${n}'`,
  ]),
  ['run goal --n 1.000', 'could be a decimal or thousands'],
  ['run goal --n 1000000000001', 'past the limit of 1,000,000,000,000'],
  ['run goal --n --json', '--n needs a value'],
  ['run goal --n 5 --n 6', 'given twice'],
  ['run battle --strategy 1/1/1/1', 'adds up to 4, but it must add up to 7'],
  ['run battle --strategy 1,1,1,1', 'adds up to 4, but it must add up to 7'],
  ['run battle --strategy 0/5/2/0 --sweep dice=7,8', 'must add up to 8'],
  ['run battle --strategy 8/-1/0/0', 'four whole numbers of 0 or more'],
  ['run battle --strategy 3/4', 'four whole numbers'],
  ['run battle --strategy blitz:at=3', "Unknown parameter 'at'"],
  ['run mud --set players=9', 'players must be a whole number from 2 to 8'],
  ['run mud --set players=2.5', 'players must be a whole number'],
  ['run mud --set headStart=100', 'must start below the target'],
  ['run goal --set dice=1001', 'from 1 to 1,000'],
  ['run goal --set winOn=6', 'winOn and loseOn both hold 6'],
  ['run goal --strategy blitz', 'goal has no decisions'],
  ['run mud --opponent random', 'mud has no decisions'],
  ['run mud --sweep target=9..5', 'from low to high'],
  ['run mud --sweep players=2..9', 'from 2 to 8'],
  ['run mud --sweep target=1..1000 --sweep sides=2..200', 'past the limit of 100,000'],
  ['run mud --set target=5 --sweep target=6,7', 'both set and swept'],
  ['run battle --round-robin --strategy blitz', 'two strategies or more'],
  ['run battle --round-robin --strategy blitz,turtle --opponent random', 'Leave the opponents out'],
  ['run goal --precision 0', 'precision must lie between 0 and 0.5'],
  ['run goal --confidence 95', 'such as 0.99 or 99%'],
  ['run goal --max-steps 1e8', 'past the limit of 10,000,000'],
  ['run goal --workers 0', 'workers must be a whole number'],
  ['run goal --rng mersenne', 'xoshiro or alea'],
  ['run goal --seed=', 'The seed is empty'],
  ['run goal --no-save', 'contradict each other'],
  ['replay goal 0', 'must be a whole number of 1 or more'],
  ['replay goal longest', 'Only a run folder knows'],
  ['reproduce no-such-run', 'is not a run folder'],
  ['resume no-such-run', 'is not a run folder'],
  ['list batle', "Did you mean 'battle'?"],
])('sim %s is refused in one line, before any file is written', async (line, message) => {
  const [words, parent] = [line.split(' '), scratch()];
  const { text, status } = await refusal(words[0] === 'run' ? [...words, '--out', `${parent}/run`] : words);
  expect(text).toContain(message);
  expect([status, text.includes('\n'), readdirSync(parent)]).toEqual([2, false, []]);
});

test.each(['007', '1e3', '-5', 'true', '0x10', 'a=b', ' two words', '"quoted"', "'7'"])(
  'the seed %s stays as it was typed',
  async (seed) => {
    expect((await parse(['RUN', 'goal', '--Seed', seed])).flags.seed).toBe(seed);
  },
);

test.each(['worker redis://:secret@127.0.0.1:1', '--queue=redis://:secret@127.0.0.1:1 run'])(
  'a misplaced URL is quoted without its password: sim %s',
  async (words) => {
    const { status, stderr } = await sim(words);
    expect([status, stderr]).toEqual([2, expect.stringContaining('redis://***@127.0.0.1:1')]);
  },
);

test.each([
  ['players=31', /big\.js: players must be a whole number from 1 to 30/],
  ['sides=1001', /big\.js:\d+: The number of sides must be/],
  ['dice=1001', /big\.js:\d+: The number of dice in a pool must be/],
  ['m=2147483648', /big\.js:\d+: The metric pts counts whole numbers, up to 2\^31/],
  ['scores=1000000', /more than 100,000 different scores/],
])("a user's game that passes a limit with %s ends with status 2", async (rule, message) => {
  const flags = `--set ${rule} --n 2e5 --seed 1 --workers 1 --no-save`.split(' ');
  const refused = await refusal(['run', fromRoot('test/faults/big.js'), ...flags]);
  expect(refused).toEqual({ status: 2, text: expect.stringMatching(message) });
});

test('sim solve takes --workers, as run and exact do', async () => {
  expect((await parse(['solve', 'battle', '--workers', '2'])).flags.workers).toBe('2');
});
