import type { MetricColumn } from '../../../engine/metrics.js';
import { sumOf, type TallyPart, UNSOUND } from './part.js';

export const MOST_BINS = 200;

/** The games with a value from `from` up to the next bin, by whether the player won. */
export type Bin = [from: number, won: number, notWon: number];

/** The least or the greatest value, which stays exact however wide the bins are. */
export interface End {
  value: number;
  games: number;
}

/** A metric over the finished games. Its own player's wins split it, or player 1's if it is of the whole game. */
export interface MetricCounts extends MetricColumn {
  /** The least power of two at which the values fill at most `MOST_BINS` bins, whatever order they came in. */
  width: number;
  /** In ascending order, without the empty ones. */
  bins: Bin[];
  min: End;
  max: End;
  /** In decimal text, like the sums over all games. */
  sumInWins: string;
  sumOfSquaresInWins: string;
}

export interface Distributions {
  /** In the order of `metrics`. */
  distributions?: MetricCounts[];
}

/** Pools bins that are in ascending order into ones at least this wide. */
export function binned(bins: readonly Bin[], leastWidth: number): Pick<MetricCounts, 'width' | 'bins'> {
  for (let width = leastWidth; ; width *= 2) {
    const pooled: Bin[] = [];
    for (const [value, won, notWon] of bins) {
      const from = Math.floor(value / width) * width;
      if (pooled.at(-1)?.[0] !== from && pooled.push([from, 0, 0]) > MOST_BINS) break;
      pooled[pooled.length - 1][1] += won;
      pooled[pooled.length - 1][2] += notWon;
    }
    if (pooled.length <= MOST_BINS) return { width, bins: pooled };
  }
}

export const gamesInBins = (bins: readonly Bin[]): number => sumOf(bins.map(([, won, notWon]) => won + notWon));

function further(a: End, b: End, sign: number): End {
  if (a.value === b.value) return { value: a.value, games: a.games + b.games };
  return sign * (a.value - b.value) > 0 ? a : b;
}

export function addedCounts(a: MetricCounts | undefined, b: MetricCounts): MetricCounts {
  if (a === undefined) return b;
  const alike =
    a.width === b.width && a.bins.length === b.bins.length && a.bins.every((bin, at) => bin[0] === b.bins[at][0]);
  const { width, bins } = alike
    ? { width: a.width, bins: a.bins.map((bin, at): Bin => [bin[0], bin[1] + b.bins[at][1], bin[2] + b.bins[at][2]]) }
    : binned(
        a.bins.concat(b.bins).sort((one, other) => one[0] - other[0]),
        Math.max(a.width, b.width),
      );
  return {
    name: b.name,
    player: b.player,
    width,
    bins,
    min: further(a.min, b.min, -1),
    max: further(a.max, b.max, 1),
    sumInWins: String(BigInt(a.sumInWins) + BigInt(b.sumInWins)),
    sumOfSquaresInWins: String(BigInt(a.sumOfSquaresInWins) + BigInt(b.sumOfSquaresInWins)),
  };
}

export const distributions: TallyPart<Distributions> = {
  empty: () => ({ distributions: undefined }),
  add(total, more) {
    if (more.distributions === undefined) return;
    total.distributions = more.distributions.map((counts, at) => addedCounts(total.distributions?.[at], counts));
  },
  schema(z, count) {
    const [whole, end] = [z.string().regex(/^-?\d+$/), z.object({ value: z.int(), games: count })];
    const counts = z.object({
      name: z.string(),
      player: count.nullable(),
      width: count.min(1),
      bins: z
        .array(z.tuple([z.int(), count, count]))
        .min(1)
        .max(MOST_BINS),
      min: end,
      max: end,
      sumInWins: whole,
      sumOfSquaresInWins: whole,
    });
    return { distributions: z.array(counts).optional() };
  },
  flaw({ distributions = [], games, unfinished, wins }) {
    const isSound = ({ bins, player }: MetricCounts) =>
      gamesInBins(bins) === games - unfinished && sumOf(bins.map(([, won]) => won)) === wins[(player ?? 1) - 1];
    return !distributions.every(isSound) && UNSOUND;
  },
  bare: ({ distributions }) =>
    distributions === undefined
      ? {}
      : {
          distributions: distributions.map(
            ({ name, player, width, bins, min, max, sumInWins, sumOfSquaresInWins }) => ({
              ...{ name, player, width, bins, min, max, sumInWins, sumOfSquaresInWins },
            }),
          ),
        },
};
