import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import seedrandom from 'seedrandom';
import { expect, test } from 'vitest';
import { seedKey } from '../../src/engine/random/seed-key.js';
import { nextWord, startGame } from '../../src/engine/random/stream.js';
import { keySchedule, threefry } from '../../src/engine/random/threefry.js';
import { enterGame, times } from '../support/chance.js';
import { fromRoot } from '../support/sim.js';

function block(key, counter) {
  const out = new Int32Array(4);
  threefry(keySchedule(key), ...counter.map((word) => word | 0), out);
  return [...new Uint32Array(out.buffer)];
}

/** xoshiro128++ one word at a time, in unsigned arithmetic. */
function* xoshiro(start) {
  const state = Uint32Array.from(start);
  const rotated = (word, bits) => ((word << bits) | (word >>> (32 - bits))) >>> 0;
  for (;;) {
    yield (rotated((state[0] + state[3]) >>> 0, 7) + state[0]) >>> 0;
    const shifted = state[1] << 9;
    state[2] ^= state[0];
    state[3] ^= state[1];
    state[1] ^= state[2];
    state[0] ^= state[3];
    state[2] ^= shifted;
    state[3] = rotated(state[3], 11);
  }
}

function reference(seed, game, stream) {
  const expander = seedrandom(createHash('sha256').update(seed).digest('hex'));
  const key = times(4, () => expander.int32());
  return xoshiro(block(key, [game % 2 ** 32, Math.floor(game / 2 ** 32), stream, 0]));
}

test.each([
  [0, [0x9c6ca96a, 0xe17eae66, 0xfc10ecd4, 0x5256a7d8]],
  [-1, [0x2a881696, 0x57012287, 0xf6c7446e, 0xa16a6732]],
])('Threefry gives the known answer of Random123 for words of %i', (word, answer) => {
  expect(block(Array(4).fill(word), Array(4).fill(word))).toEqual(answer);
});

test('the reference generator gives the words that follow from the state 1, 2, 3, 4', () => {
  const words = xoshiro([1, 2, 3, 4]);
  expect(times(4, () => words.next().value)).toEqual([641, 1573767, 3222811527, 3517856514]);
});

test.each([1, 2, 2 ** 31 - 1, 2 ** 31, 2 ** 32 - 1, 2 ** 32, 2 ** 32 + 1, 1e12])(
  'every stream of game %i is xoshiro128++ from its Threefry block',
  (game) => {
    enterGame('streams', game, 30);
    const streams = [0, 1, 2, 3, 5, 6, 17, 61];
    const references = streams.map((stream) => reference('streams', game, stream));
    const drawn = times(200, () => streams.map((stream) => nextWord(stream) >>> 0));
    expect(drawn).toEqual(times(200, () => references.map((words) => words.next().value)));
  },
);

test('a game gets the same words however many the games before it drew', () => {
  enterGame('appetite');
  for (let game = 1; game <= 120; game++) {
    startGame(game, 2);
    const [count, words] = [game < 60 ? (game * 37) % 150 : game % 3, reference('appetite', game, 2)];
    expect(times(count, () => nextWord(2) >>> 0)).toEqual(times(count, () => words.next().value));
  }
});

test('seeds that look alike share no game and no stream', () => {
  const seeds = ['1', '2', '11', '7', '007', '7.0', 'a', 'aa', 'A', 'š'];
  const openings = seeds.flatMap((seed) => {
    enterGame(seed);
    return times(500, (index) => {
      startGame(index + 1, 2);
      return [2, 4].map((stream) => `${nextWord(stream)} ${nextWord(stream)}`);
    }).flat();
  });
  expect(new Set(openings).size).toBe(seeds.length * 1000);
});

test('a seed is the same whether its accents are composed or not', () => {
  expect(seedKey('s\u030c')).toEqual(seedKey('\u0161'));
});

test('words made ahead for a batch of games are those of each game alone, however many each one draws', () => {
  const drawn = (game) => (game * 37) % (game % 5 === 0 ? 200 : 30);
  enterGame('batches', 1);
  for (const game of [...times(600, (_, index) => index + 1), 600, 3, 2 ** 32 + 3, 2 ** 32 - 1, 2 ** 32]) {
    startGame(game, 2);
    const expected = reference('batches', game, 4);
    expect(times(drawn(game), () => nextWord(4) >>> 0)).toEqual(times(drawn(game), () => expected.next().value));
  }
});

test('without WebAssembly, the plain generator gives the same words', () => {
  const script = `import { Streams } from './src/engine/random/streams.ts';
    import { nextWord, startGame, takeBank } from './src/engine/random/stream.ts';
    takeBank(new Streams('plain'));
    for (const game of [1, 2, 9]) {
      startGame(game, 2);
      console.log(Array.from({ length: 40 }, () => nextWord(2) >>> 0).join());
    }
    console.log(typeof WebAssembly);`;
  const run = (...flags) =>
    execFileSync(
      process.execPath,
      [...flags, '--import=./test/support/loader/register.js', '--input-type=module', '-e', script],
      {
        cwd: fromRoot(),
        encoding: 'utf8',
      },
    );
  expect(run('--no-expose-wasm')).toBe(run().replace('object', 'undefined'));
});
