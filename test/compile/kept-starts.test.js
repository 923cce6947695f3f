import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KEPT_GAMES, KeptStarts } from '../../src/compile/kept-starts.js';

const keys = [Int32Array.of(1), Int32Array.of(2)];
const wordOf = (schedule, stream, game, word) => (game * 31 + word * 7 + stream * 1009 + schedule[0] * 100_003) | 0;

/** Asks for some games, checks what it gets, and returns whether they had to be started. */
function ask(kept, { schedule = keys[0], stream = 0, first, games }) {
  const columns = [0, 1, 2, 3].map(() => new Int32Array(games));
  const right = columns.map((column, word) => column.map((_, at) => wordOf(schedule, stream, first + at, word)));
  let started = false;
  kept.provide({ schedule, stream, first, games, column: (word) => columns[word] }, () => {
    started = true;
    for (const [word, column] of columns.entries()) column.set(right[word]);
  });
  expect(columns.every((column, word) => column.every((value, at) => value === right[word][at]))).toBe(true);
  return started;
}

const switchedOn = () => Object.assign(new KeptStarts(), { isOn: true });

test('the latest games are kept, also across the end of the ring, and older ones are started again', () => {
  const [kept, games] = [switchedOn(), KEPT_GAMES / 4];
  const firsts = [0, 1, 2, 3, 4].map((part) => 1000 + part * games);
  expect(firsts.map((first) => ask(kept, { first, games }))).toEqual([true, true, true, true, true]);
  expect(firsts.toReversed().map((first) => ask(kept, { first, games }))).toEqual([false, false, false, false, true]);
});

test('any games of any stream and seed come out right, in any order', () => {
  const wish = fc.record({
    schedule: fc.constantFrom(keys[0], keys[0], keys[0], keys[1]),
    stream: fc.nat(1),
    first: fc
      .tuple(fc.constantFrom(0, KEPT_GAMES, 2 ** 40), fc.nat(3))
      .map(([far, part]) => far + KEPT_GAMES - 6 + 4 * part),
    games: fc.integer({ min: 1, max: 8 }),
  });
  let spared = 0;
  const property = fc.property(fc.array(wish, { minLength: 30 }), (wishes) => {
    const kept = switchedOn();
    for (const each of wishes) spared += Number(!ask(kept, each));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
  expect(spared).toBeGreaterThan(0);
});
