/** Threefry and xoshiro128++ for one stream of eight games at once, in vector instructions: a third of the work. */

import {
  type Code,
  compile,
  flatten,
  get,
  isAbove,
  lanes,
  loadSplat,
  minus,
  op,
  type Program,
  plus,
  type Routine,
  repeat,
  set,
  store,
  whole,
} from '../wasm.js';
import { ROTATIONS, ROUNDS } from './threefry.js';

const BATCH = 8;
const ROW_BYTES = 4 * BATCH;

/** The parameters. The last four are addresses in bytes; a row holds one word for each game. */
const [LOW, HIGH, STREAM, SCHEDULE, TOP, BOTTOM, STATE] = [0, 1, 2, 3, 4, 5, 6];
/** Two vectors of four games are worked on in turn, so that neither waits for its own last result. */
const HALVES = [0, 1].map((half) => ({ half, words: [0, 1, 2, 3].map((word) => 7 + 4 * half + word) }));
const SPARE = 15;
const LOCALS = { parameters: 7, integers: 0, vectors: 9 };

const add = (a: Code, b: Code): Code => op('add', a, b);
const xor = (a: Code, b: Code): Code => op('xor', a, b);
const splat = (value: Code): Code => op('splat', value);
const rotateLeft = (a: Code, bits: number): Code => op('or', op('shl', a, whole(bits)), op('shr', a, whole(32 - bits)));

const forBoth = (code: (words: number[], half: number) => Code[]): Code =>
  HALVES.map(({ words, half }) => code(words, half));

function inject(count: number): Code {
  const key = (word: number) => loadSplat(get(SCHEDULE), 4 * ((count + word) % 5));
  return forBoth((words) => [
    words.map((local, word) => set(local, add(get(local), key(word)))),
    set(words[3], add(get(words[3]), splat(whole(count)))),
  ]);
}

function threefry(): Code {
  const counter = forBoth(([a, b, c], half) => [
    set(a, add(splat(get(LOW)), lanes([0, 1, 2, 3].map((lane) => 4 * half + lane)))),
    set(b, splat(get(HIGH))),
    set(c, splat(get(STREAM))),
  ]);
  const mix = (sum: number, turned: number, bits: number) => [
    set(sum, add(get(sum), get(turned))),
    set(turned, xor(rotateLeft(get(turned), bits), get(sum))),
  ];
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    const [first, second] = ROTATIONS[round % 8];
    const mixed = forBoth(([a, b, c, d]) => [mix(a, round % 2 ? d : b, first), mix(c, round % 2 ? b : d, second)]);
    return round % 4 === 3 ? [mixed, inject((round + 1) / 4)] : mixed;
  });
  return [counter, inject(0), rounds];
}

function xoshiro(): Code {
  const mixIn = (into: number, from: number) => set(into, xor(get(into), get(from)));
  const row = forBoth(([a, b, c, d], half) => [
    set(SPARE, add(get(a), get(d))),
    store(get(TOP), 16 * half, add(rotateLeft(get(SPARE), 7), get(a))),
    set(SPARE, op('shl', get(b), whole(9))),
    mixIn(c, a),
    mixIn(d, b),
    mixIn(b, c),
    mixIn(a, d),
    mixIn(c, SPARE),
    set(d, rotateLeft(get(d), 11)),
  ]);
  return repeat([row, set(TOP, minus(get(TOP), whole(ROW_BYTES)))], isAbove(get(TOP), get(BOTTOM)));
}

/**
 * Starts one stream for many games, and takes the same parameters. The generators' four words go into four lists that
 * are `spacing` bytes apart, of which the first reaches from BOTTOM to TOP.
 */
export function startsRoutine(spacing: number): Routine {
  const keep = forBoth((words, half) => [
    words.map((local, word) => store(get(BOTTOM), spacing * word + 16 * half, get(local))),
    set(words[3], lanes([0, 0, 0, 0])),
  ]);
  const onwards = [set(LOW, plus(get(LOW), whole(BATCH))), set(BOTTOM, plus(get(BOTTOM), whole(ROW_BYTES)))];
  return { ...LOCALS, body: flatten([repeat([threefry(), keep, onwards], isAbove(get(TOP), get(BOTTOM))), whole(0)]) };
}

/** Its routine fills the rows from TOP down to just above BOTTOM, and leaves the generators' state in four rows at STATE. */
export function batchProgram(bytes: number): Program | undefined {
  const keepState = forBoth((words, half) =>
    words.map((local, word) => store(get(STATE), ROW_BYTES * word + 16 * half, get(local))),
  );
  return compile([{ ...LOCALS, body: [threefry(), xoshiro(), keepState, whole(0)] }], bytes);
}
