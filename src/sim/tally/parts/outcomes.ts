import { limits } from '../../../engine/limits.js';
import { addLists, addListsByKey, notFor, strays, sumOf, type TallyPart, UNSOUND, WAYS_KEY, zeros } from './part.js';

export interface Outcomes {
  games: number;
  /** By player. */
  wins: number[];
  /** Games that ended drawn, whoever shared them. */
  draws: number;
  /** These count in no other part. */
  unfinished: number;
  firstUnfinished: number | null;
  /** By the number of players who shared a draw: how many such draws each player was in. */
  sharedDraws: Record<string, number[]>;
  seatWins: number[];
  seatDraws: Record<string, number[]>;
}

export const outcomes: TallyPart<Outcomes> = {
  empty(players) {
    const [wins, seatWins] = [zeros(players), zeros(players)];
    return { games: 0, wins, draws: 0, unfinished: 0, firstUnfinished: null, sharedDraws: {}, seatWins, seatDraws: {} };
  },
  add(total, more) {
    total.games += more.games;
    total.draws += more.draws;
    total.unfinished += more.unfinished;
    if (more.firstUnfinished !== null)
      total.firstUnfinished = Math.min(total.firstUnfinished ?? Infinity, more.firstUnfinished);
    addLists(total.wins, more.wins);
    addLists(total.seatWins, more.seatWins);
    addListsByKey(total.sharedDraws, more.sharedDraws);
    addListsByKey(total.seatDraws, more.seatDraws);
  },
  schema: (z, count) => ({
    games: count.max(limits.gamesPerCell),
    wins: z.array(count).min(1),
    draws: count,
    unfinished: count,
    firstUnfinished: count.nullable(),
    sharedDraws: z.record(z.string().regex(WAYS_KEY), z.array(count)),
    seatWins: z.array(count),
    seatDraws: z.record(z.string().regex(WAYS_KEY), z.array(count)),
  }),
  flaw({ games, wins, seatWins, draws, unfinished, firstUnfinished, sharedDraws, seatDraws }, players, range) {
    const byPlayer = [wins, seatWins, ...Object.values(sharedDraws), ...Object.values(seatDraws)];
    if (byPlayer.some((counts) => counts.length !== players)) return notFor(players);
    const sound = wins.every((won) => won + draws + unfinished <= games) && sumOf(wins) === sumOf(seatWins);
    return sound ? strays([firstUnfinished], range) : UNSOUND;
  },
};
