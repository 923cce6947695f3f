import { expect, test } from 'vitest';
import { shows, startPlay } from '../../support/play.js';

test.skipIf(process.platform === 'win32')('Ctrl-C ends a long run, and keeps what was played', async () => {
  const { child, output, done } = startPlay('mud --seed 5');
  child.stdin.write('Ann\n2\n1e11\n');
  await shows(output, 'Game 100:');
  child.kill('SIGINT');
  const { stdout, stderr, status } = await done;
  const [, games] = /Interrupted after ([\d,]+) games/.exec(stdout);
  expect(stdout).toContain(`Tally by the computer, ${games} games:`);
  expect(stdout).toContain("The seed was '5'.");
  expect({ status, stderr }).toEqual({ status: 130, stderr: '' });
});

test.skipIf(process.platform === 'win32')('Ctrl-C at a question leaves with the tally and the seed', async () => {
  const { child, output, done } = startPlay('goal --seed 2');
  child.stdin.write('Ann\n1\n\n');
  await shows(output, 'Play again?');
  child.kill('SIGINT');
  const { stdout, status } = await done;
  expect(stdout).toContain("playing.\nTally by hand, 1 game:\n  Ann: 1 win, 0 losses\nThe seed was '2'.");
  expect(status).toBe(130);
});
