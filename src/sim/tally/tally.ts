import { InputError } from '../../engine/errors.js';
import { limits } from '../../engine/limits.js';
import { grouped } from '../../engine/words.js';
import type { Counts } from '../../stats/intervals.js';

export const BUCKETS = 64;

export interface GameOfLength {
  game: number;
  length: number;
}

/** Whole numbers in decimal text, since they outgrow doubles and JSON has nothing else. */
export interface MetricSums {
  name: string;
  /** From 1, or null for a metric of the whole game. */
  player: number | null;
  sum: string;
  sumOfSquares: string;
}

/** What a set of games came to, in integers only. Tallies add up to the same in any order. */
export interface Tally {
  games: number;
  /** By player. */
  wins: number[];
  /** Games that ended drawn, whoever shared them. */
  draws: number;
  unfinished: number;
  /** By the number of players who shared a draw: how many such draws each player was in. */
  sharedDraws: Record<string, number[]>;
  seatWins: number[];
  seatDraws: Record<string, number[]>;
  /** Player 1's wins (under "1") and k-way draws (under k), in buckets by game number, for paired comparisons. */
  buckets: Record<string, number[]>;
  /** The rest covers finished games only. */
  lengthCounts: Counts;
  longest: GameOfLength | null;
  shortest: GameOfLength | null;
  firstUnfinished: number | null;
  metrics: MetricSums[];
  /** By player; empty for a game without scores. */
  scoreCounts: Counts[];
}

export const zeros = (length: number): number[] => new Array<number>(length).fill(0);

export function emptyTally(players: number): Tally {
  return {
    games: 0,
    wins: zeros(players),
    draws: 0,
    unfinished: 0,
    sharedDraws: {},
    seatWins: zeros(players),
    seatDraws: {},
    buckets: {},
    lengthCounts: {},
    longest: null,
    shortest: null,
    firstUnfinished: null,
    metrics: [],
    scoreCounts: [],
  };
}

/** The tally among the other fields of a cell's result, with only the parts that were kept when that was made. */
export function tallyIn(cell: Tally): Tally {
  const kept = Object.entries(cell).filter(([key]) => key in EMPTY);
  const metrics = cell.metrics.map(({ name, player, sum, sumOfSquares }) => ({ name, player, sum, sumOfSquares }));
  return { ...(Object.fromEntries(kept) as Tally), metrics };
}

const EMPTY = emptyTally(0);

function addLists(total: number[], more: readonly number[]): void {
  for (let index = 0; index < more.length; index++) total[index] += more[index];
}

function addListsByKey(total: Record<string, number[]>, more: Record<string, number[]>): void {
  for (const key in more) {
    total[key] ??= zeros(more[key].length);
    addLists(total[key], more[key]);
  }
}

function addCounts(total: Counts, more: Counts): void {
  for (const value in more) total[value] = (total[value] ?? 0) + more[value];
}

/** The longer (`sign` 1) or shorter (-1) game; a tie goes to the lowest game number. */
function extreme(a: GameOfLength | null, b: GameOfLength | null, sign: number): GameOfLength | null {
  if (a === null || b === null) return a ?? b;
  return (sign * (a.length - b.length) || b.game - a.game) > 0 ? a : b;
}

const addText = (a: string, b: string): string => String(BigInt(a) + BigInt(b));

const MANY_SCORES = 1000;
/** The sizes of large totals, so that adding a few games to one does not take as long as listing it. */
const scoresKnown = new WeakMap<Counts, number>();

/** How many different scores there are in both, which must be within the limit. */
function distinctScores(known: Counts = {}, more: Counts): number {
  let distinct = scoresKnown.get(known) ?? Object.keys(known).length;
  for (const score in more) if (known[score] === undefined) distinct++;
  if (distinct <= limits.distinctScores) return distinct;
  throw new InputError(`The game has more than ${grouped(limits.distinctScores)} different scores. Round them.`);
}

export function addTally(total: Tally, more: Tally): void {
  const distinct = more.scoreCounts.map((counts, player) => distinctScores(total.scoreCounts[player], counts));
  total.games += more.games;
  total.draws += more.draws;
  total.unfinished += more.unfinished;
  addLists(total.wins, more.wins);
  addLists(total.seatWins, more.seatWins);
  addListsByKey(total.sharedDraws, more.sharedDraws);
  addListsByKey(total.seatDraws, more.seatDraws);
  addListsByKey(total.buckets, more.buckets);
  addCounts(total.lengthCounts, more.lengthCounts);
  total.longest = extreme(total.longest, more.longest, 1);
  total.shortest = extreme(total.shortest, more.shortest, -1);
  if (more.firstUnfinished !== null) {
    total.firstUnfinished = Math.min(total.firstUnfinished ?? Infinity, more.firstUnfinished);
  }
  total.metrics =
    more.metrics.length === 0
      ? total.metrics
      : more.metrics.map((metric, index) => {
          const known = total.metrics[index];
          if (known === undefined) return metric;
          return {
            ...metric,
            sum: addText(known.sum, metric.sum),
            sumOfSquares: addText(known.sumOfSquares, metric.sumOfSquares),
          };
        });
  more.scoreCounts.forEach((counts, player) => {
    total.scoreCounts[player] ??= {};
    addCounts(total.scoreCounts[player], counts);
    if (distinct[player] > MANY_SCORES) scoresKnown.set(total.scoreCounts[player], distinct[player]);
  });
}

/** How many of the first `games` games fall in each bucket. Runs of `together` games, a seat rotation, share one. */
export function bucketSizes(games: number, together: number): number[] {
  const cycle = BUCKETS * together;
  const whole = Math.floor(games / cycle) * together;
  return zeros(BUCKETS).map(
    (_, bucket) => whole + Math.max(0, Math.min(together, (games % cycle) - bucket * together)),
  );
}
