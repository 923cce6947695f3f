import { expect, test } from 'vitest';
import { gameFile, play } from '../../support/play.js';

test.each([
  ['throws', 'table.roll(d6, 0); state.no.such = 1;', /game\.ts:3: TypeError/],
  ['hangs', 'for (;;) {}', /game\.ts.*may be an endless loop/],
  ['asks after a roll', 'table.roll(d6, 0); table.ask(0);', /game\.ts:3: A step holds at most one decision/],
])('a step that %s is named, after the tally and the seed', async (_, body, message) => {
  const path = gameFile(`{ players: 1, start: () => ({}), actions: ['go'], step(state, table) { ${body} } }`);
  const { stdout, stderr, status } = await play([path, '--seed', '8', '--step-timeout', '0.5'], ['Ann', '1', '']);
  expect(stdout).toContain("The seed was '8'.");
  expect(stderr).toMatch(message);
  expect(status).toBe(1);
});
