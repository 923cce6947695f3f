import { cached } from '../engine/memo.js';
import { Seatings } from '../engine/seatings.js';
import type { ResolvedExperiment } from './experiment.js';

/** A plan's experiment has these, and so has a task. */
type SeatSettings = Pick<ResolvedExperiment, 'swapSeats' | 'seats' | 'roundRobin'>;

const made = new Map<string, Seatings>();

/** Neighbours change wherever the players after the first may differ. */
export function seatingsFor({ swapSeats, seats, roundRobin }: SeatSettings, players: number): Seatings {
  const kind = !swapSeats ? 'fixed' : roundRobin || seats.length > 0 ? 'mixing' : 'rotating';
  return cached(made, kind + players, () => Seatings[kind](players));
}
