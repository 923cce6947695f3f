import { expect, test } from 'vitest';
import { die } from '../../src/node/index.js';
import { playBoth } from './both.js';

const d6 = die(6);
const JUMPS = new Map([
  [4, 14],
  [109, 31],
  [-3, 7],
  [0.5, 8],
  ['5', 9],
  [300, 0],
]);
const SAFE = new Set([0, 5, 100, '7', 210]);
const COLOURS = ['red', 'blue', 'red', 'green', 'blue', 'red'];

/** Tells lists apart by their items and their order. */
const digest = (numbers) => numbers.reduce((sum, number, at) => sum + (at + 1) * number, 0);

/** Each step adds up what `work` makes of two to four dice and the state. */
const gameOf = (work) => ({
  name: 'idiom',
  metrics: { seen: {} },
  setup: (_rules, { seen }) => ({
    players: 1,
    start: () => ({ total: 0, hero: { life: 1, mood: 'calm' } }),
    step(state, table) {
      const faces = Array.from({ length: 2 + table.pick([1, 1, 1]) }, () => table.roll(d6));
      table.add(seen, work(faces, state));
      state.total += faces[0] * faces[1];
      if (faces[0] === 1 && faces[1] < 3) table.win(0);
    },
  }),
});

const COMPILED = {
  'a Map of the rules': (faces, { total }) => JUMPS.get(total - faces[0]) ?? -1,
  'a Set of the rules': (_, { total }) => Number(SAFE.has(total)) + 2 * Number(JUMPS.has(total)),
  'the size of a Set': (faces) => new Set(faces).size,
  'a Set spread out': (faces) => digest([...new Set(faces)]) + digest(Array.from(new Set(faces), (face) => face % 2)),
  'a Set that grows'(faces) {
    const seen = new Set();
    for (const face of faces) if (!seen.has(face + 1)) seen.add(face).add(0 * -face);
    const [first] = seen;
    return digest([...seen.values()]) + first;
  },
  'a Set of words': (faces) => new Set(faces.map((face) => COLOURS[face - 1])).size,
  'counts in a Map'(faces) {
    const counts = new Map();
    for (const face of faces) counts.set(face, (counts.get(face) ?? 0) + 1);
    let sum = counts.size;
    for (const [face, count] of counts) sum = 3 * sum + face * count;
    return sum + digest([...counts.keys()]) + Math.max(...counts.values());
  },
  'a Map from pairs': (faces) => new Map(faces.map((face, at) => [face, at])).get(3) ?? 9,
  'counts in an object'(faces) {
    const counts = {};
    for (const face of faces) counts[face] = (counts[face] ?? 0) + 1;
    return digest(Object.values(counts)) + 100 * Number(4 in counts) + 200 * Number(faces[0] - 1 in counts);
  },
  'the keys of such an object'(faces) {
    const counts = {};
    counts.none = 0;
    for (const face of faces) counts[face] = face;
    let sum = Object.keys(counts).length;
    for (const key in counts) sum = 2 * sum + counts[key];
    return sum + digest(Object.entries(counts).map(([key, value]) => key.length + value));
  },
  'counts by word'(faces) {
    const counts = {};
    for (const face of faces) counts[COLOURS[face - 1]] = (counts[COLOURS[face - 1]] || 0) + 1;
    return (counts.red ?? 0) + 10 * (counts.green ?? 0);
  },
  'Object.assign'(faces, { hero }) {
    if (faces[0] > 4) Object.assign(hero, { life: faces[1] }, { mood: faces[1] > 3 ? 'wild' : 'calm' });
    return Object.assign({}, hero, { extra: 1 }).life + hero.mood.length;
  },
  'the rest of an object'(faces, state) {
    const { life, ...rest } = { ...state.hero, face: faces[0] };
    return life + rest.face + Object.keys(rest).length;
  },
  'a tally that is spread anew'(faces) {
    const add = (tally, face) => ({ ...tally, [COLOURS[face - 1]]: tally[COLOURS[face - 1]] + 1 });
    return digest(Object.values(faces.reduce(add, { red: 0, green: 0, blue: 0 })));
  },
  structuredClone(faces, state) {
    const [before, rolled] = structuredClone([state, faces]);
    state.hero.life = faces.reverse()[0];
    return before.hero.life + 10 * state.hero.life + digest(rolled);
  },
  'a list that is cut short'(faces) {
    const kept = [...faces];
    if (faces[0] > 2) kept.length = faces[1] % 3;
    kept.push(7);
    return digest(kept);
  },
  'a sort that never says equal': (faces) =>
    digest(
      faces
        .map((face, at) => ({ at, speed: face % 2 }))
        .sort((a, b) => (a.speed > b.speed ? 1 : -1))
        .map(({ at }) => at),
    ),
  'entries that change on the way'(faces) {
    const running = [...faces];
    for (const [at, sum] of running.entries()) if (at + 1 < running.length) running[at + 1] += sum;
    return digest(running);
  },
  'one of two hands that loses cards on the way'(faces) {
    const hands = [
      [1, 2, 3],
      [4, 5, 6],
    ];
    let sum = 0;
    for (const card of hands[faces[0] % 2]) {
      if (card % 2 === faces[1] % 2) hands[faces[0] % 2].shift();
      sum = 7 * sum + card;
    }
    return sum;
  },
  'a Map whose values change on the way'(faces) {
    const worth = new Map([
      [1, 1],
      [2, 1],
    ]);
    let sum = 0;
    for (const [, value] of worth) sum += worth.set(2, faces[0]).size * value;
    return sum;
  },
  'the keys of something that may be null'(faces) {
    const held = faces[0] > 3 ? { power: faces[1] } : null;
    return held ? digest(Object.values({ cost: 2, ...held })) + Object.keys(held).length : 0;
  },
  'searches from the end': (faces) =>
    digest([faces.findLast((face) => face > 3) ?? 0, faces.findLastIndex((face) => face < 3), faces.lastIndexOf(2)]),
  with: (faces) => digest(faces.with(faces[0] % 2, 9)) + digest(faces),
};

test.each(Object.entries(COMPILED))('%s compiles, and gives the same games', async (_, work) => {
  const { plain, compiled, handedOver, obstacle } = await playBoth({ game: gameOf(work) }, { count: 600 });
  expect(obstacle).toBeUndefined();
  expect(compiled).toEqual(plain);
  expect(handedOver).toBeLessThan(0.01);
});

const LEFT_PLAIN = {
  'a Set that grows while it is gone through'(faces) {
    const seen = new Set(faces);
    for (const face of seen) if (face < 6) seen.add(face + 1);
    return seen.size;
  },
  'words in the order that they came'(faces) {
    const counts = {};
    for (const face of faces) counts[COLOURS[face - 1]] = face;
    return digest(Object.values(counts));
  },
  'NaN in a Set': (faces) => new Set(faces.map((face) => (face / 4) * Infinity * 0)).size,
  'NaN in a list': (_, { total }) => Number([(total / 4) * Infinity * 0].includes((total / 4) * Infinity * 0)),
  'a clone of one object in two places'(faces) {
    const [one, other] = structuredClone([faces, faces]);
    return one.pop() + other.length;
  },
  'a list that is made longer'(faces) {
    const longer = [...faces];
    longer.length = 5;
    return longer.map(() => 1).reduce((sum, one) => sum + one, 0);
  },
  'a key that is not there yet': (faces) => Object.keys({ red: 1, [COLOURS[faces[0] - 1]]: 2 }).length,
  'an iterator that is used up'(faces) {
    const places = faces.keys();
    return [...places].length + [...places].length;
  },
  'a list that changes while it is copied'(faces) {
    const list = [1, 2, 3];
    return digest(Array.from(list, (item) => list.fill(faces[0]).length + item));
  },
  'a sort in which near numbers tie': (faces) =>
    digest([3, 2, 1, ...faces].sort((a, b) => (Math.abs(a - b) < 2 ? 0 : a - b))),
  'dividing by a zero of either sign': (faces) => Math.sign(1 / ((faces[0] - 3.5) * 0)),
  'a power of such a zero': (_, { total }) => Math.sign((((total % 3) - 1) * (total % 2)) ** -1),
  'an angle to such a zero': (_, { total }) => Math.sign(Math.atan2(((total % 3) - 1) * (total % 2), -1)),
  'a field that every object has'(faces) {
    const counts = {};
    if (faces[0] > 3) counts.constructor = 1;
    return Number(counts.constructor === undefined);
  },
};

test.each(Object.entries(LEFT_PLAIN))('%s is left to the plain player', async (_, work) => {
  const rarely = (faces, state) => (faces[0] + faces[1] + state.total === 40 ? work(faces, state) : 0);
  const { plain, compiled, handedOver } = await playBoth({ game: gameOf(rarely) }, { count: 600 });
  expect(compiled).toEqual(plain);
  expect(handedOver).toBeGreaterThan(0);
});
