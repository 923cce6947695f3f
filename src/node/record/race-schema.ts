import { z } from 'zod';
import { tallyShape } from '../../sim/tally/tally.js';

const count = z.int().nonnegative();
const { games, wins, unfinished, sharedDraws, seatWins, seatDraws, buckets, objectiveSums } = tallyShape(z);
const test = z.object({
  difference: z.object({ value: z.number(), low: z.number(), high: z.number() }),
  p: z.number(),
  pHolm: z.number(),
});

/** What a run with `untilBest` keeps of its races. */
export const raceStates = z.array(
  z.object({
    looked: count,
    ending: z.enum(['best', 'precision', 'undecided', 'n', 'interrupt']),
    entrants: z.array(
      z.object({
        cell: count,
        exit: z.object({ games: count, drop: z.object({ by: count, test }).optional() }).optional(),
        cards: z.array(z.object({ games, wins, unfinished, sharedDraws, seatWins, seatDraws, buckets, objectiveSums })),
      }),
    ),
  }),
);
