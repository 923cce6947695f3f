import { createHash } from 'node:crypto';
import { solve } from 'dicesim';
import { expect, test } from 'vitest';
import { unpackMap } from '../../src/solve/positions/packed-map.js';
import { gameOf } from '../support/games.js';

/** One of `states` is drawn, with these weights. Then the player must say whether its number is odd. */
const quiz = (states, weights) =>
  gameOf({
    start: () => ({ asked: null }),
    actions: ['even', 'odd'],
    step(state, table) {
      if (state.asked === null) state.asked = structuredClone(states[table.pick(weights)]);
      else if ((table.ask(0) === 'odd') === (state.asked.number % 2 === 1)) table.win(0);
      else table.lose();
    },
  });
const guideTo = async (game) => (await solve({ game })).cells[0].guide;

test('fields are named as in code, whatever the shapes of the states', async () => {
  const { likeliest } = await guideTo(
    quiz(
      [
        { number: 1, pair: [1, 'a'], hand: [10, 2], extra: { deep: 0.5 } },
        { hand: [], pair: [2, 'b'], number: 2 },
      ],
      [2, 1],
    ),
  );
  expect(likeliest.map(({ state, best }) => [Object.values(state), best[0][0]])).toEqual([
    [[1, 1, 'a', '10 2', 0.5], 'odd'],
    [[2, 2, 'b', '[]', null], 'even'],
  ]);
  const names = ['number', 'pair[0]', 'pair[1]', 'hand', 'extra.deep'];
  expect(Object.keys(likeliest[0].state)).toEqual(names.map((name) => `asked.${name}`));
});

test('a map that would be too large keeps the likeliest positions', async () => {
  const noise = (number) => createHash('sha512').update(String(number)).digest('hex').repeat(4);
  const states = Array.from({ length: 1000 }, (_, number) => ({ number, noise: noise(number) }));
  const guide = await guideTo(
    quiz(
      states,
      states.map(({ number }) => number + 1),
    ),
  );
  const { map, decisions, likeliest } = guide;
  expect(decisions).toBe(1000);
  expect(JSON.stringify(map).length).toBeLessThanOrEqual(250_000);
  const [numbers, , actions] = unpackMap(map).map(({ levels, of }) => Array.from(of, (level) => levels[level]));
  expect(numbers).toEqual(states.slice(-map.positions).map(({ number }) => number));
  expect(actions).toEqual(numbers.map((number) => (number % 2 === 1 ? 'odd' : 'even')));
  expect(likeliest.map(({ state }) => state['asked.number'])).toEqual(numbers.slice(-10).reverse());
});
