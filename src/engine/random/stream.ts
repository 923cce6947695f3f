/**
 * The random streams of the game that this thread is playing: xoshiro128++, started from Threefry of the game's and
 * the stream's numbers. Words are made ahead, for eight games at once, into one constant array that V8 reads at a fixed
 * address. How many are made ahead never changes which words a stream gives.
 */
import type { Dice } from '../dice/dice.js';
import { notDice } from '../dice/not-dice.js';
import { batchProgram } from './batch.js';
import { threefry } from './threefry.js';

/** Names the generator, the dice mapping and the order in which the built-in games and strategies draw. */
export const STREAM_VERSION = 1;

export const TABLE_STREAM = 0;
export const FACES_STREAM = 1;
export const diceStream = (seat: number): number => ((seat << 1) + 2) | 0;
export const strategyStream = (seat: number): number => ((seat << 1) + 3) | 0;

/**
 * The bank is an area of 1,024 words for the game, then one for each stream. The game's area starts with each stream's
 * cursor, which is 0 until the stream's first use in a game, so that an unused stream costs nothing.
 */
const AREA = 1024;
const STREAMS = 62;
const [GAME_LOW, GAME_HIGH, SCHEDULE] = [64, 65, 66];
/** By stream: the batch of games that its area holds, its top row, and the rows it should have, times 16. */
const [BATCH_OF, TOP_OF, APPETITE_OF] = [128, 192, 256];
const NO_BATCH = -1;

/**
 * A stream's area is rows of eight words, one for each game of the batch, read downwards to row 0. From EXTRA on come
 * the rows for a game that needs more, and then the generator's state after the batch's rows and after those.
 */
const MOST_ROWS = 63;
const ROW_BITS = 0x1f8;
const EXTRA = 512;
const EXTRA_ROWS = 12;
const BATCH_STATE = 768;
const EXTRA_STATE = 832;

const BYTES = 4 * AREA * (STREAMS + 1);
const program = batchProgram(BYTES);
const bank = new Int32Array(program?.memory ?? new ArrayBuffer(BYTES), 0, BYTES / 4);
const fillRows = program?.routines[0];
const block = new Int32Array(4);

/** Takes the place of xoshiro. `start` holds the stream's four starting words on its first use in a game. */
export type OtherGenerator = (stream: number, start: Int32Array | undefined) => number;

/** A seed's streams. Several may be in use on a thread, taking turns at the bank. */
export interface BankOwner {
  readonly schedule: Int32Array;
  readonly other: OtherGenerator | undefined;
  saved: Int32Array | undefined;
}

let owner: BankOwner | undefined;
let other: OtherGenerator | undefined;

export function takeBank(next: BankOwner): void {
  if (owner === next) return;
  if (owner !== undefined) owner.saved = bank.slice();
  if (next.saved !== undefined) bank.set(next.saved);
  else {
    bank.fill(0, 0, AREA).fill(NO_BATCH, BATCH_OF, BATCH_OF + STREAMS);
    bank.set(next.schedule, SCHEDULE);
  }
  owner = next;
  other = next.other;
}

export function startGame(game: number, players: number): void {
  const high = game <= 0x7fffffff ? 0 : (game / 2 ** 32) | 0;
  if (high !== bank[GAME_HIGH]) bank.fill(NO_BATCH, BATCH_OF, BATCH_OF + STREAMS);
  bank[GAME_LOW] = game;
  bank[GAME_HIGH] = high;
  bank[0] = bank[1] = bank[2] = bank[3] = bank[4] = bank[5] = 0;
  if (players > 2) for (let stream = 6; stream < 2 * players + 2; stream++) bank[stream] = 0;
}

/** Makes words for this game alone, from the generator's state at `from`, whose words are `spacing` apart. */
function makeExtra(area: number, state: Int32Array, from: number, spacing: number): number {
  let a = state[from];
  let b = state[from + spacing];
  let c = state[from + 2 * spacing];
  let d = state[from + 3 * spacing];
  for (let row = EXTRA_ROWS; row > 0; row--) {
    const sum = (a + d) | 0;
    const shifted = b << 9;
    bank[area + EXTRA + 8 * row] = ((sum << 7) | (sum >>> 25)) + a;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = (d << 11) | (d >>> 21);
  }
  bank[area + EXTRA_STATE] = a;
  bank[area + EXTRA_STATE + 1] = b;
  bank[area + EXTRA_STATE + 2] = c;
  bank[area + EXTRA_STATE + 3] = d;
  return area + EXTRA + 8 * EXTRA_ROWS;
}

/** Makes more words for a stream that has none, and returns its new cursor. */
function makeWords(stream: number): number {
  const cursor = bank[stream];
  const area = (stream + 1) * AREA;
  const low = bank[GAME_LOW];
  const appetite = bank[APPETITE_OF + stream];
  if (other !== undefined || (fillRows === undefined && cursor === 0)) {
    if (cursor === 0) threefry(bank.subarray(SCHEDULE), low, bank[GAME_HIGH], stream, 0, block);
    if (other === undefined) return makeExtra(area, block, 0, 1);
    bank[area + EXTRA + 8] = other(stream, cursor === 0 ? block : undefined);
    return area + EXTRA + 8;
  }
  if (cursor >= area + EXTRA) return makeExtra(area, bank, area + EXTRA_STATE, 1);
  // The appetite settles where about one game in eight needs extra words.
  if (cursor !== 0) {
    bank[APPETITE_OF + stream] = Math.min(appetite + 2, 16 * (MOST_ROWS - 1));
    return makeExtra(area, bank, area + BATCH_STATE + (low & 7), 8);
  }
  const rows = 1 + (appetite >> 4);
  fillRows?.(
    low & ~7,
    bank[GAME_HIGH],
    stream,
    4 * SCHEDULE,
    4 * (area + 8 * rows),
    4 * area,
    4 * (area + BATCH_STATE),
  );
  bank[APPETITE_OF + stream] = Math.max(appetite - 2, 0);
  bank[BATCH_OF + stream] = low >>> 3;
  bank[TOP_OF + stream] = area + 8 * rows;
  return area + 8 * rows + (low & 7);
}

const refill = (stream: number): number => {
  const low = bank[GAME_LOW];
  if (bank[stream] !== 0 || bank[BATCH_OF + stream] !== low >>> 3) return makeWords(stream);
  return (bank[TOP_OF + stream] + (low & 7)) | 0;
};

const word = (stream: number): number => {
  let cursor = bank[stream];
  if ((cursor & ROW_BITS) === 0) cursor = refill(stream);
  bank[stream] = (cursor - 8) | 0;
  return bank[cursor];
};

/** The stream's next 32 bits, as a signed integer, which V8 never boxes. */
export const nextWord = word;

export function rollFrom<T>(stream: number, dice: Dice<T>): T {
  const bits = word(stream);
  const { guide } = dice;
  if (guide === undefined) notDice(dice);
  const outcome = guide[bits >>> dice.shift];
  return outcome !== undefined ? outcome : dice.rollUnguided(bits, stream);
}
