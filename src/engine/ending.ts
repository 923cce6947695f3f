import { ContractError } from './errors.js';
import { quoted } from './words.js';

/** How a game ended. Without seats, it was lost by all. */
export interface Ending {
  drawn: boolean;
  seats: readonly number[];
  scores?: readonly number[];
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

export function checkedScores(scores: readonly number[], players: number): readonly number[] {
  if (Array.isArray(scores) && scores.length === players && scores.every(Number.isFinite)) return scores.slice();
  throw new ContractError(`The scores must be a list with one number for each seat; got ${quoted(scores)}.`);
}

export function checkedSeats(seats: number | readonly number[], players: number): number[] {
  const list = Array.isArray(seats) ? seats : [seats];
  if (list.length === 0) throw new ContractError('A win or a draw needs a seat. If nobody wins, call table.lose().');
  if (new Set(list).size < list.length) {
    throw new ContractError(
      `The seats ${quoted(list)} name one twice. Scores come second: table.draw(undefined, scores).`,
    );
  }
  return list.map((seat) => requireSeat(seat, players)).sort((a, b) => a - b);
}

export function endedTwice(): never {
  throw new ContractError('The game ended twice in one step. Return after table.win(), draw() or lose().');
}

export function untimelyTick(): never {
  throw new ContractError('table.tick() needs countsLength: true beside step().');
}
