import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { combine, die, weighted } from '../../src/engine/dice/dice.js';
import { rollWithFaces } from '../../src/engine/dice/faces.js';
import { Lookup } from '../../src/engine/dice/lookup.js';
import { pickIndex } from '../../src/engine/dice/pick.js';
import { pool } from '../../src/engine/dice/pool.js';
import { nextWord, rollFrom } from '../../src/engine/random/stream.js';
import { countsOf, enterGame, errorsOff, everyRoll, times } from '../support/chance.js';
import { outcomeOfFaces } from '../support/scripted.js';
import { sum } from '../support/simulate.js';

const STREAM = 2;
const d6 = die(6);
const facesOf = ({ groups }) => groups.flatMap((group) => group.faces);
const tooManyForOneTable = combine([die(30), die(30), d6], (a, b, c) => Math.max(a, b) - c);

describe('a word selects the first outcome whose bound exceeds it', () => {
  test('at the edges of a d6', () => {
    const lookup = new Lookup(d6.distribution());
    const words = [0, 715827881, 715827882, 2 ** 31 - 1, 2 ** 31, 3579139412, 3579139413, 2 ** 32 - 1];
    expect(words.map((word) => lookup.find(word | 0))).toEqual([1, 1, 2, 3, 4, 5, 6, 6]);
  });

  test('on both sides of every bound, through the guide, the search and pick()', () => {
    const anyWeights = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 2 ** 14 })), {
      minLength: 1,
      maxLength: 40,
      size: 'max',
    });
    const property = fc.property(anyWeights, (weights) => {
      const lookup = new Lookup(weighted(weights.entries()).distribution());
      const bounds = weights.map((_, at) =>
        Number((BigInt(sum(weights.slice(0, at + 1))) << 32n) / BigInt(sum(weights))),
      );
      const words = [0, ...bounds.flatMap((bound) => [bound - 1, bound]).slice(0, -1)];
      const due = words.map((word) => bounds.findIndex((bound) => bound > word));
      expect(words.map((word) => lookup.find(word | 0))).toEqual(due);
      expect(words.map((word, at) => lookup.guide[word >>> lookup.shift] ?? due[at])).toEqual(due);
      expect(words.map((word) => pickIndex(weights, word | 0))).toEqual(due);
    });
    fc.assert(property, { seed: 2, numRuns: 200 });
  });

  test('so an outcome rarer than 2^-32 may never come, and one of weight 0 never does', () => {
    const lookup = new Lookup(pool(13, d6).sum().distribution());
    expect([lookup.find(0), lookup.find(-1)]).toEqual([14, 78]);
    expect([0, -1].map((word) => pickIndex([0, 1, 0], word))).toEqual([1, 1]);
  });
});

test('a table costs one word, and dice rolled part by part one for each part, in order', () => {
  enterGame('words');
  const words = times(5, () => nextWord(STREAM));
  const face = (sides, word) => Math.floor(((word >>> 0) * sides) / 2 ** 32) + 1;
  enterGame('words');
  rollFrom(STREAM, pool(20, d6).sum());
  expect(rollFrom(STREAM, tooManyForOneTable)).toBe(
    Math.max(face(30, words[1]), face(30, words[2])) - face(6, words[3]),
  );
  expect(nextWord(STREAM)).toBe(words[4]);
});

test('a roll does not depend on whether the table was built before', () => {
  const build = () => combine([die(30), die(30)], (a, b) => a - b);
  const [fresh, used] = [build(), build()];
  used.chances();
  const [first, second] = [fresh, used].map((dice) => {
    enterGame('cache');
    return times(50, () => rollFrom(STREAM, dice));
  });
  expect(first).toEqual(second);
});

const KINDS = [
  ['a sum', pool(4, d6).sum(), true],
  ['a count', pool(7, d6).count((face) => face > 3), true],
  ['20d6 keep 3', pool(20, d6).keepHighest(3).sum(), true],
  ['a reroll', d6.reroll((face) => face < 3, 2), true],
  ['a pool of exploding dice', pool(2, d6.explode(2)).sum(), true],
  ['outcomes that are false, null or 0', die([false, null, 0, '']), true],
  ['a large combination', tooManyForOneTable, false],
  ['a large chain', die(40).chain((sides) => die(sides)), false],
  [
    'a large sum',
    pool(3, die(400))
      .sum()
      .map((total) => Math.floor(total / 100)),
    false,
  ],
];

describe.each(KINDS)('%s', (_, dice, whole) => {
  test('comes up as often as its table says', () => {
    expect(dice.rollsWhole()).toBe(whole);
    const rolls = 30_000;
    enterGame('rolls');
    const counts = countsOf(times(rolls, () => rollFrom(STREAM, dice)));
    const chances = new Map(dice.chances().map(([outcome, chance]) => [JSON.stringify(outcome), chance]));
    expect([...counts.keys()].filter((outcome) => !chances.has(outcome))).toEqual([]);
    for (const [outcome, chance] of chances) {
      if (chance * rolls > 20) expect(errorsOff(counts.get(outcome) ?? 0, rolls, chance), outcome).toBeLessThan(4.5);
    }
  });

  test('shows faces that give the outcome, and showing them changes no roll', () => {
    enterGame('faces');
    const unseen = times(40, () => rollFrom(STREAM, dice));
    enterGame('faces');
    for (const outcome of unseen) {
      const shown = rollWithFaces(dice, STREAM);
      const faces = facesOf(shown);
      expect([shown.outcome, outcomeOfFaces(dice, faces), faces]).toEqual([outcome, outcome, []]);
    }
  });
});

test.each([
  ['a sum', pool(3, d6).sum()],
  ['a count', pool(3, d6).count((face) => face > 4)],
  ['the highest two', pool(3, d6).keepHighest(2).sum()],
])('the faces shown for %s fall in all 216 ways equally often', (_, dice) => {
  const rolls = 216 * 60;
  enterGame('uniform');
  const counts = countsOf(times(rolls, () => facesOf(rollWithFaces(dice, STREAM))));
  const chiSquared = sum(everyRoll(3).map((faces) => ((counts.get(JSON.stringify(faces)) ?? 0) - 60) ** 2 / 60));
  expect(Math.abs(chiSquared - 215) / Math.sqrt(2 * 215)).toBeLessThan(4.5);
});

test('the faces shown for a reroll take each path as often as real dice', () => {
  const dice = d6.reroll((face) => face === 1);
  enterGame('paths');
  const counts = countsOf(times(7200, () => facesOf(rollWithFaces(dice, STREAM))));
  expect(counts.size).toBe(11);
  for (const [faces, count] of counts) expect(errorsOff(count, 7200, 6 ** -JSON.parse(faces).length)).toBeLessThan(4.5);
});

test('a pick among ones changes at the same words as one among twos', () => {
  for (const length of [1, 2, 3, 6, 7, 52, 1000]) {
    const words = Array.from({ length: length + 1 }, (_, at) => Math.floor((at / length) * 2 ** 32)).flatMap((bound) =>
      [-2, -1, 0, 1].map((off) => (bound + off) | 0),
    );
    const [ones, twos] = [1, 2].map((weight) => words.map((word) => pickIndex(new Array(length).fill(weight), word)));
    expect(ones).toEqual(twos);
    expect(new Set(ones).size).toBe(length);
  }
});
