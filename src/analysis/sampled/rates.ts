import type { Tally } from '../../sim/tally/tally.js';
import { type Rate, shareRate } from '../../stats/intervals.js';

function rateAt(wins: readonly number[], draws: Tally['sharedDraws'], games: number, index: number): Rate {
  const drawsByWays = Object.entries(draws).map(([ways, counts]): [number, number] => [Number(ways), counts[index]]);
  return shareRate(wins[index], drawsByWays, games);
}

/** `player` counts from 0. */
export const playerRate = (
  { wins, sharedDraws, games }: Pick<Tally, 'wins' | 'sharedDraws' | 'games'>,
  player: number,
): Rate => rateAt(wins, sharedDraws, games, player);

/** `seat` counts from 0. */
export const seatRate = (
  { seatWins, seatDraws, games }: Pick<Tally, 'seatWins' | 'seatDraws' | 'games'>,
  seat: number,
): Rate => rateAt(seatWins, seatDraws, games, seat);
