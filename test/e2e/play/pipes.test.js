import { expect, test } from 'vitest';
import { play } from '../../support/play.js';

test('names are text, and a pipe gets no colour', async () => {
  const answers = ['x'.repeat(41), '\x1b[31mZoë\x07\u202e $& \x1b]0;title\x07', '1', ''];
  const { stdout } = await play('goal --seed 2', answers, { env: { FORCE_COLOR: '1' } });
  expect(stdout).toContain('A name has at most 40 characters.');
  expect(stdout).toContain('Zoë $& wins after 1 roll.');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
});
