import { ContractError } from './errors.js';
import { quoted } from './words.js';

/** How a game ended. Without seats, it was lost by all. */
export interface Ending {
  drawn: boolean;
  seats: readonly number[];
  scores?: readonly number[];
}

/** A result is a bit for each seat that won or drew, with this bit for a draw; or, before the end, UNDER_WAY. */
export const DRAWN = 1 << 30;
export const UNDER_WAY = -1;

export function endingOf(result: number, scores?: Float64Array): Ending {
  const seats: number[] = [];
  for (let left = result & ~DRAWN; left !== 0; left &= left - 1) seats.push(31 - Math.clz32(left & -left));
  const drawn = (result & DRAWN) !== 0;
  return scores === undefined ? { drawn, seats } : { drawn, seats, scores: Array.from(scores) };
}

/** Among how many a draw is shared. A lone player's draw counts as half, like any draw between two. */
export const waysDrawn = (seats: readonly number[]): number => Math.max(2, seats.length);

export function shareOf({ drawn, seats }: Ending, seat: number): number {
  if (!seats.includes(seat)) return 0;
  return drawn ? 1 / waysDrawn(seats) : 1;
}

function noSuchSeat(seat: unknown, players: number): never {
  throw new ContractError(`There is no seat ${quoted(seat)}: in code, seats run from 0 to ${players - 1}.`);
}

export function requireSeat(seat: number, players: number): number {
  return seat >>> 0 === seat && seat < players ? seat : noSuchSeat(seat, players);
}

export function badScores(scores: unknown): never {
  throw new ContractError(`The scores must be a list with one number for each seat; got ${quoted(scores)}.`);
}

/** A bit for each seat. */
export function checkedSeats(seats: number | readonly number[], players: number): number {
  const list = Array.isArray(seats) ? seats : [seats];
  if (list.length === 0) throw new ContractError('A win or a draw needs a seat. If nobody wins, call table.lose().');
  let bits = 0;
  for (let at = 0; at < list.length; at++) {
    if (list.indexOf(list[at]) < at)
      throw new ContractError(
        `The seats ${quoted(list)} name one twice. Scores come second: table.draw(undefined, scores).`,
      );
    bits |= 1 << requireSeat(list[at], players);
  }
  return bits;
}

export function endedTwice(): never {
  throw new ContractError('The game ended twice in one step. Return after table.win(), draw(), lose() or finish().');
}

export function untimelyTick(): never {
  throw new ContractError('table.tick() needs countsLength: true beside step().');
}
