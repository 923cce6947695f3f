import { copyData } from '../../engine/plain-data.js';
import type { Tally } from '../../sim/tally/tally.js';

/** The counts that two cells are compared by, whatever the objective is. */
export type Scorecard = Pick<
  Tally,
  'games' | 'wins' | 'unfinished' | 'sharedDraws' | 'seatWins' | 'seatDraws' | 'buckets' | 'objectiveSums'
>;

/** A copy, which later games leave as it is. */
export function scorecardOf(tally: Scorecard): Scorecard {
  const { games, wins, unfinished, sharedDraws, seatWins, seatDraws, buckets, objectiveSums } = tally;
  return copyData({ games, wins, unfinished, sharedDraws, seatWins, seatDraws, buckets, objectiveSums });
}
