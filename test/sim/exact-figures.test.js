import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { errorsOff } from '../support/chance.js';
import { fromRoot } from '../support/sim.js';
import { simulate } from '../support/simulate.js';

const cases = JSON.parse(readFileSync(fromRoot('test/expected.json'), 'utf8'));
const title = ({ game, strategies = [], rules }) => `${game} ${strategies.join(' against ')} ${JSON.stringify(rules)}`;

async function expectNear({ game, rules, strategies, winRate, meanLength }, sampling) {
  const players = strategies && { strategies: [strategies[0]], opponents: [strategies[1]] };
  const [cell] = (await simulate({ game, rules, ...players, seed: 'exact figures', ...sampling })).cells;
  expect(cell).toMatchObject({ games: sampling.n, unfinished: 0, draws: 0 });
  expect(errorsOff(cell.wins[0], cell.games, winRate)).toBeLessThan(4.5);
  expect(Math.abs(cell.length.mean - meanLength) / (cell.length.sd / Math.sqrt(cell.games))).toBeLessThan(4.5);
}

test.each(cases.map((each) => [title(each), each]))('%s is within 4.5 standard errors', (_, exact) =>
  expectNear(exact, { n: 250_000 }),
);

test.each(['goal', 'battle', 'mud'])('%s gives the same figures with alea', (game) =>
  expectNear(
    cases.find((each) => each.game === game),
    { n: 5000, rng: 'alea' },
  ),
);

test('battle with 70 dice is even between equals', async () => {
  const [cell] = (await simulate({ game: 'battle', rules: { dice: 70 }, n: 10_000, seed: 1 })).cells;
  expect(cell.unfinished).toBe(0);
  expect(errorsOff(cell.wins[0], cell.games, 0.5)).toBeLessThan(4.5);
});
