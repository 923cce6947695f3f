/**
 * The random streams of the game that this thread is playing: xoshiro128++, started from Threefry of the game's and
 * the stream's numbers. Words are made several at a time, with the generator in registers, into one constant array
 * that V8 reads at a fixed address. How many are made ahead never changes which words a stream gives.
 */
import type { Dice } from '../dice/dice.js';
import { threefry as importedThreefry } from './threefry.js';

/** Names the generator, the dice mapping and the order in which the built-in games and strategies draw. */
export const STREAM_VERSION = 1;

export const TABLE_STREAM = 0;
export const FACES_STREAM = 1;
export const diceStream = (seat: number): number => ((seat << 1) + 2) | 0;
export const strategyStream = (seat: number): number => ((seat << 1) + 3) | 0;

// V8 treats a module's own constants as constants, but reloads and checks an import at every use.
const threefry = importedThreefry;

/**
 * The bank is rows of 64. Row 0 holds each stream's cursor: 0 until the stream's first use in a game, so that an
 * unused stream costs nothing. Each stream then has a row of words, read downwards, and a row of generator state.
 */
const ROW = 64;
const STREAMS = 62;
const [GAME_LOW, GAME_HIGH] = [STREAMS, STREAMS + 1];
const STATES = (STREAMS + 1) * ROW;
/** After a stream's four state words: sixteen times the number of words to make at its start. */
const APPETITE = 4;
const REFILL = 8;
const bank = new Int32Array(STATES + STREAMS * 8);
const schedule = new Int32Array(new ArrayBuffer(5 * 4));
const block = new Int32Array(new ArrayBuffer(4 * 4));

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
  owner = next;
  other = next.other;
  schedule.set(next.schedule);
}

export function startGame(game: number, players: number): void {
  bank[GAME_LOW] = game;
  bank[GAME_HIGH] = game <= 0x7fffffff ? 0 : game / 2 ** 32;
  bank[0] = bank[1] = bank[2] = bank[3] = bank[4] = bank[5] = 0;
  for (let stream = 6; stream < 2 * players + 2; stream++) bank[stream] = 0;
}

/** Makes more words for a stream that has none, and returns its new cursor. */
const refill = (stream: number): number => {
  const starting = bank[stream] === 0;
  const row = (stream + 1) << 6;
  if (starting) threefry(schedule, bank[GAME_LOW], bank[GAME_HIGH], stream, 0, block);
  if (other !== undefined) {
    bank[row + 1] = other(stream, starting ? block : undefined);
    return row + 1;
  }
  const state = STATES + (stream << 3);
  let a = starting ? block[0] : bank[state];
  let b = starting ? block[1] : bank[state + 1];
  let c = starting ? block[2] : bank[state + 2];
  let d = starting ? block[3] : bank[state + 3];
  // The appetite settles where about one game in four needs a refill.
  const appetite = bank[state + APPETITE];
  bank[state + APPETITE] = starting ? Math.max(appetite - 4, 0) : Math.min(appetite + 16, (ROW - 2) * 16);
  const top = row + (starting ? 1 + (appetite >> 4) : REFILL);
  for (let at = top; at > row; at--) {
    const sum = (a + d) | 0;
    const shifted = b << 9;
    bank[at] = ((sum << 7) | (sum >>> 25)) + a;
    c ^= a;
    d ^= b;
    b ^= c;
    a ^= d;
    c ^= shifted;
    d = (d << 11) | (d >>> 21);
  }
  bank[state] = a;
  bank[state + 1] = b;
  bank[state + 2] = c;
  bank[state + 3] = d;
  return top;
};

const word = (stream: number): number => {
  let cursor = bank[stream];
  if ((cursor & 63) === 0) cursor = refill(stream);
  bank[stream] = (cursor - 1) | 0;
  return bank[cursor];
};

/** The stream's next 32 bits, as a signed integer, which V8 never boxes. */
export const nextWord = word;

export function rollFrom<T>(stream: number, dice: Dice<T>): T {
  const bits = word(stream);
  const outcome = dice.guide[bits >>> dice.shift];
  return outcome !== undefined ? outcome : dice.rollUnguided(bits, stream);
}
