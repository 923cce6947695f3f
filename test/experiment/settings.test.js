import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { beforeAll, describe, expect, it } from 'vitest';

const WORDS = (
  '--strategy defensive --opponent blitz --swap-seats --set dice=7 --sweep pointsToWin=1,2 ' +
  '--n 10 --precision 0.01 --confidence 0.9 --seed=-5 --rng alea --max-steps 50'
).split(' ');
/** The ids that release 1 gave to WORDS. */
const IDS = {
  run: '1a2eaec05306e91834231f04b2b37b60bec76d82df13c22b3b3e831b133924a2',
  exact: 'a0dc765bff6f5d31fc62391e4cfacf37af2019cca3bbba87fca4cc4046ece343',
};

const LOADER = new URL('../support/loader/register.js', import.meta.url).href;

let seen;
beforeAll(() => {
  const script = fileURLToPath(new URL('with-added-settings.js', import.meta.url));
  seen = JSON.parse(execFileSync(process.execPath, ['--import', LOADER, script, ...WORDS], { encoding: 'utf8' }));
});

describe('a setting that is only added to the table', () => {
  it('is a flag of the commands that take its group', () => {
    expect(seen.help.run).toMatch(/--in-a-hurry +Play fast/);
    expect(seen.help.solve).toMatch(/--blindfold +No peeking/);
    expect(seen.help.solve).not.toContain('--in-a-hurry');
    expect(seen.hurried.experiment).toEqual({ ...seen.usual.experiment, inAHurry: true });
  });

  it('is a key of a file and of the library', () => {
    expect(seen.file.inAHurry).toBe(true);
    expect(seen.library).toMatchObject({ blindfold: true, inAHurry: false });
  });

  it('is printed where it is used', () => {
    expect(seen.usual.words.run).toEqual(WORDS);
    expect(seen.hurried.words).toEqual({
      run: [...WORDS, '--in-a-hurry'],
      exact: WORDS.slice(0, WORDS.indexOf('--n')),
    });
  });

  it('reaches the workers that need it', () => {
    expect(seen.hurried.task).toEqual({
      swapSeats: true,
      actions: false,
      seats: [],
      roundRobin: false,
      seed: '-5',
      rng: 'alea',
      engine: 'auto',
      maxSteps: 50,
      inAHurry: true,
    });
    expect(seen.jobKeys).toContain('inAHurry');
  });

  it('changes an id only where it is used and bears on the answer', () => {
    expect(seen.usual.ids).toEqual(IDS);
    expect(seen.hurried.ids.run).not.toBe(IDS.run);
    expect(seen.hurried.ids.exact).toBe(IDS.exact);
    expect(seen.blind.ids.exact).not.toBe(IDS.exact);
  });

  it('is at its default in a record that lacks it, and is checked in one that has it', () => {
    expect(seen.record).toEqual({ read: seen.usual.experiment, older: true, damaged: false });
  });
});
