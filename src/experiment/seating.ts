import { Seatings } from '../engine/seatings.js';
import type { ResolvedExperiment } from './experiment.js';

/** A plan's experiment has these, and so has a task. */
export type SeatSettings = Pick<ResolvedExperiment, 'swapSeats' | 'seats' | 'roundRobin'>;

const made = new Map<string, Seatings>();

/** Neighbours change wherever the players after the first may differ. */
export function seatingsFor({ swapSeats, seats, roundRobin }: SeatSettings, players: number): Seatings {
  const kind = !swapSeats ? 'fixed' : roundRobin || seats.length > 0 ? 'mixing' : 'rotating';
  const seatings = made.get(kind + players) ?? Seatings[kind](players);
  made.set(kind + players, seatings);
  return seatings;
}
