import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { gameFile, SECRET_DICE, shows } from '../../support/play.js';
import { MAIN } from '../../support/sim.js';

const ESCAPE = '\x1b';
const [UP, ERASE_LINE, YANK, UNDO, CTRL_C, CTRL_D] = [`${ESCAPE}[A`, '\x15', '\x19', '\x1f', '\x03', '\x04'];
const hasScript = /util-linux/.test(spawnSync('script', ['--version']).stdout);
if (!hasScript) {
  if (process.env.CI) throw new Error("The tests at a terminal need util-linux's script on the PATH.");
  console.warn("Skipping the tests at a terminal: util-linux's script is not on the PATH.");
}

/** Runs `sim play` on a pseudo-terminal, and gives it `keys` in one burst once it is listening. */
async function atTerminal(args, keys, { env, onTestFinished, after = '' }) {
  const line = `exec "$NODE" "$MAIN" play ${args} ${after}`;
  const variables = { NODE: process.execPath, MAIN, SHELL: '/bin/sh', TERM: 'xterm', NO_COLOR: '', ...env };
  const child = spawn('script', ['-qec', line, '/dev/null'], { env: { ...process.env, ...variables } });
  onTestFinished(() => child.kill('SIGKILL'));
  const output = { stdout: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => {
    output.stdout += text;
  });
  const closed = once(child, 'close');
  await shows(output, 'What is your name?');
  for (const [index, part] of [keys].flat().entries()) {
    // Keys to send alternate with text to wait for.
    if (index % 2 === 0) child.stdin.write(part);
    else await shows(output, part);
  }
  const [status] = await closed;
  return { screen: output.stdout, status };
}

describe.skipIf(!hasScript).concurrent('at a terminal', () => {
  test.for(['', '| cat'])(
    "the second player can neither see nor recall the first's allocation %s",
    async (after, { onTestFinished }) => {
      const first = `3 0 0 4${ERASE_LINE}1 4 2 0\r`;
      const prying = `${UP}\r${YANK}\r${UNDO}\r`;
      const keys = `Ann\r1\rBob\r${first}${prying}0/0/7/0\rq\r`;
      const { screen, status } = await atTerminal('battle --seed 1', keys, { onTestFinished, after });
      const [before, revealed] = screen.split('  Ann chooses ');
      expect(before).not.toMatch(/3.0.0.4|1.4.2.0|0.0.7.0/);
      expect(before.match(/There is no last move/g)).toHaveLength(3);
      expect(revealed).toMatch(/^1\/4\/2\/0\.\s+Bob chooses 0\/0\/7\/0\./);
      expect(screen.includes(ESCAPE)).toBe(after === '');
      expect(status).toBe(0);
    },
  );

  test('there is colour, a line can be edited, and Ctrl-D leaves', async ({ onTestFinished }) => {
    const { screen, status } = await atTerminal('goal --seed 2', `Anx\x7fn\r\n1\r\r${CTRL_D}`, { onTestFinished });
    expect(screen).toContain(`${ESCAPE}[32mAnn wins after 1 roll.${ESCAPE}[0m`);
    expect(screen).toContain("The seed was '2'.");
    expect(status).toBe(0);
  });

  test('NO_COLOR takes the colour away, and Ctrl-C stops a long run', async ({ onTestFinished }) => {
    const keys = ['Ann\r2\r1e11\r', 'Game 100:', CTRL_C];
    const { screen, status } = await atTerminal('goal --seed 2', keys, { onTestFinished, env: { NO_COLOR: '1' } });
    expect(screen).not.toMatch(/\[\d+m/);
    expect(screen).toMatch(/Interrupted after .*Tally by the computer.*The seed was '2'/s);
    expect(status).toBe(130);
  });

  test('two people with something to hide each get the screen to themselves', async ({ onTestFinished }) => {
    const env = { GAME: gameFile(SECRET_DICE) };
    const { screen } = await atTerminal('"$GAME" --seed 1', 'Ann\r1\rBob\r\r\r1\r\rq\r', { onTestFinished, env });
    const [ann, bob, rest] = screen.split(`${ESCAPE}[2J${ESCAPE}[3J`);
    expect(ann).toMatch(/Ann, press Enter when nobody else is looking.*mine \d/s);
    expect(bob).toMatch(/Bob, press Enter when nobody else is looking.*A miss by Ann.*mine \d/s);
    expect([ann, bob, rest].map((part) => part.match(/mine/g)?.length)).toEqual([1, 1, undefined]);
  });
});
