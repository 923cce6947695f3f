import type { Counts } from '../../../stats/intervals.js';
import { addCounts, NUMBER_KEY, strays, sumOf, type TallyPart, UNSOUND } from './part.js';

type GameOfLength = { game: number; length: number } | null;

export interface Lengths {
  lengthCounts: Counts;
  longest: GameOfLength;
  shortest: GameOfLength;
}

/** The longer (`sign` 1) or shorter (-1) game; a tie goes to the lowest game number. */
function extreme(a: GameOfLength, b: GameOfLength, sign: number): GameOfLength {
  if (a === null || b === null) return a ?? b;
  return (sign * (a.length - b.length) || b.game - a.game) > 0 ? a : b;
}

export const lengths: TallyPart<Lengths> = {
  empty: () => ({ lengthCounts: {}, longest: null, shortest: null }),
  add(total, more) {
    addCounts(total.lengthCounts, more.lengthCounts);
    total.longest = extreme(total.longest, more.longest, 1);
    total.shortest = extreme(total.shortest, more.shortest, -1);
  },
  schema(z, count) {
    const game = z.object({ game: count, length: count }).nullable();
    return { lengthCounts: z.record(z.string().regex(NUMBER_KEY), count), longest: game, shortest: game };
  },
  flaw: ({ lengthCounts, longest, shortest, games, unfinished }, _players, range) =>
    sumOf(Object.values(lengthCounts)) + unfinished === games
      ? strays([longest?.game, shortest?.game], range)
      : UNSOUND,
};
