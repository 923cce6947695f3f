import { expect, test } from 'vitest';
import { die } from '../../src/node/index.js';
import { coverage, shareWhere, underSeeds } from '../support/seeds.js';

const DICE = { six: die(6), eight: die(8) };

/** Each of three players rolls the die that they name. */
const highRoll = {
  name: 'high-roll',
  setup: () => ({
    players: 3,
    actions: Object.keys(DICE),
    start: () => ({}),
    step: (_, table) => table.finish(table.askAll().map((name, seat) => table.roll(DICE[name], seat))),
  }),
  strategies: { big: () => 'eight', small: () => 'six', twin: () => 'six', triplet: () => 'six' },
};

/** Player 1's share, by counting every throw. */
function shareOf(sides) {
  const throws = sides.reduce(
    (all, most) => all.flatMap((some) => Array.from({ length: most }, (_, face) => [...some, face])),
    [[]],
  );
  const part = (faces) => (faces[0] === Math.max(...faces) ? 1 / faces.filter((face) => face === faces[0]).length : 0);
  return throws.reduce((sum, faces) => sum + part(faces), 0) / throws.length;
}

// Over 300 seeds a true 95% is found within 3.8 points, at three standard errors. These intervals may be wider.
test.each([
  ['share', { big: shareOf([8, 6, 6]), small: (2 * shareOf([6, 6, 8]) + 1 / 3) / 3 }],
  ['score', { big: 4.5, small: 3.5 }],
])('a round robin of three covers the mean %s, and seldom parts equal strategies', async (maximize, truths) => {
  const experiment = { game: highRoll, strategies: Object.keys(highRoll.strategies), roundRobin: true, maximize };
  const tables = (await underSeeds(300, { ...experiment, n: 240, seed: 1 })).map(({ roundRobins }) => roundRobins[0]);
  for (const [name, truth] of Object.entries(truths)) {
    const figures = tables.map(({ ranking }) => ranking.find(({ strategy }) => strategy === name).objective);
    expect(coverage(figures, truth)).toBeGreaterThan(0.912);
  }
  const partsEquals = ({ matchups }) =>
    matchups.some(({ strategies, verdict }) => !strategies.includes('big') && verdict !== 'no clear difference');
  expect(shareWhere(tables, partsEquals)).toBeLessThan(0.05);
  expect(shareWhere(tables, ({ ranking: [top] }) => top.strategy === 'big' && top.beats === 3)).toBeGreaterThan(0.5);
});
