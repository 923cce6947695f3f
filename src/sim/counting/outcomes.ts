import { type Ending, endingOf, UNDER_WAY, waysDrawn } from '../../engine/ending.js';
import type { Seatings } from '../../engine/seatings.js';
import { RESULT, type Sheet } from '../sheet.js';
import { BUCKETS } from '../tally/parts/buckets.js';
import { zeros } from '../tally/parts/part.js';
import type { Tally } from '../tally/tally.js';
import type { Counter } from './counter.js';

/** Many players can share a draw in millions of ways. */
const MOST_KEPT = 256;

/** Credits `games` games with this ending. Their slot tells their bucket and their rotation. */
function credit(tally: Tally, { drawn, seats }: Ending, seatings: Seatings, slot: number, games: number): void {
  const [rotation, bucket] = [slot % seatings.count, Math.floor(slot / seatings.count)];
  const players = tally.wins.length;
  const ways = drawn ? waysDrawn(seats) : 1;
  if (drawn) {
    tally.draws += games;
    tally.sharedDraws[ways] ??= zeros(players);
    tally.seatDraws[ways] ??= zeros(players);
  }
  for (const seat of seats) {
    const player = seatings.playerIn(seat, rotation);
    (drawn ? tally.sharedDraws[ways] : tally.wins)[player] += games;
    (drawn ? tally.seatDraws[ways] : tally.seatWins)[seat] += games;
    if (player !== 0) continue;
    tally.buckets[ways] ??= zeros(BUCKETS);
    tally.buckets[ways][bucket] += games;
  }
}

/** Counts the games from `row` up to `end`, slot after slot, for as long as one seat won or none. Returns how many. */
function countLone(sheet: Sheet, row: number, end: number, counts: Int32Array, first: number, slots: number): number {
  const { numbers, width } = sheet;
  const last = first + end - row;
  let slot = first | 0;
  for (let at = (row * width + RESULT) | 0; slot < last; at = (at + width) | 0, slot = (slot + 1) | 0) {
    const result = numbers[at];
    // A draw has a seat beside its own bit, so a single bit is a lone winner.
    if ((result & (result - 1)) !== 0) break;
    counts[(Math.imul(32 - Math.clz32(result), slots) + slot) | 0]++;
  }
  return slot - first;
}

/** Who won, and in which bucket. */
export function outcomeCounter({ players, rotations, seatings }: Sheet): Counter {
  const slots = rotations * BUCKETS;
  /** For no winner, then for each lone winner: by bucket and rotation. */
  const plain = new Int32Array((players + 1) * slots);
  const shared = new Map<number, Int32Array>();
  const handOver = (tally: Tally, result: number, counts: Int32Array): void => {
    const ending = endingOf(result);
    for (let slot = 0; slot < slots; slot++) if (counts[slot] > 0) credit(tally, ending, seatings, slot, counts[slot]);
  };
  const finish = (tally: Tally): void => {
    for (let seat = 0; seat < players; seat++) handOver(tally, 1 << seat, plain.subarray((seat + 1) * slots));
    for (const [result, counts] of shared) handOver(tally, result, counts);
    plain.fill(0);
    shared.clear();
  };
  return {
    count(sheet, tally) {
      const { first, games, numbers, width } = sheet;
      for (let row = 0, slot = ((first - 1) % slots) | 0; row < games; slot = slot === slots ? 0 : slot) {
        const end = Math.min(games, row + slots - slot);
        const counted = countLone(sheet, row, end, plain, slot, slots);
        row += counted;
        slot += counted;
        if (row === end) continue;
        const result = numbers[row * width + RESULT];
        if (result === UNDER_WAY) {
          tally.unfinished++;
          tally.firstUnfinished ??= first + row;
        } else (shared.get(result) ?? (shared.set(result, new Int32Array(slots)).get(result) as Int32Array))[slot]++;
        row++;
        slot++;
      }
      tally.games += games;
      if (shared.size > MOST_KEPT) finish(tally);
    },
    finish,
  };
}
