import { expect, test } from 'vitest';
import { Match } from '../../src/engine/match.js';
import { Streams } from '../../src/engine/random/streams.js';
import { RuleSet } from '../../src/engine/ruleset.js';
import { simulate } from '../support/simulate.js';

const gameOf = (players, step, more) => ({
  name: 'one-step',
  setup: (_, metrics) => ({ players, start: () => ({}), step: (_state, table) => void step(table, metrics) }),
  ...more,
});

function endingOf(players, scores, objective) {
  const game = gameOf(players, (table) => table.finish(scores), { objective });
  const match = new Match(new RuleSet(game, {}), [], new Streams('1'));
  match.begin(1);
  match.takeStep();
  return match.ending();
}

test.each([
  [[3, 9, 4], undefined, false, [1]],
  [[-3, -9, -2.5], undefined, false, [2]],
  [[9, 3, 9], undefined, true, [0, 2]],
  [[3, 3, 9], undefined, false, [2]],
  [[3, 9, 4], { minimize: 'score' }, false, [0]],
  [[9, 3, 3], { minimize: 'score' }, true, [1, 2]],
  [[3, 9, 4], { minimize: 'length' }, false, [1]],
  [[0], undefined, false, [0]],
])('finish(%j) with the objective %j', (scores, objective, drawn, seats) => {
  expect(endingOf(scores.length, scores, objective)).toEqual({ drawn, seats, scores });
});

test.each([[undefined], [5], [[1]], [[1, 2, 3]], [[1, Number.NaN]], [[1, '2']], [[1, Infinity]]])(
  'finish(%j) is refused',
  (scores) => expect(() => endingOf(2, scores)).toThrow('one number for each seat'),
);

const metrics = { pot: {}, own: { perPlayer: true } };

test('add takes the amount first, and a seat only where the metric has one', async () => {
  const step = (table, { pot, own }) => [table.add(pot, 7), table.add(pot, -2), table.add(own, 4, 1), table.win(0)];
  const { cells } = await simulate({ game: gameOf(2, step, { metrics }), n: 10, seed: '1' });
  expect(cells[0].metrics.map(({ mean }) => mean)).toEqual([5, 0, 4]);
});

test.each([
  [(table, { pot }) => table.add(pot), 'needs a whole number'],
  [(table, { pot }) => table.add(pot, 0.5), 'counts whole numbers'],
  [(table, { own }) => table.add(own, 1), 'is per player'],
])('a bad add is refused: %#', async (step, message) => {
  await expect(simulate({ game: gameOf(2, step, { metrics }), n: 10, seed: '1' })).rejects.toThrow(message);
});
