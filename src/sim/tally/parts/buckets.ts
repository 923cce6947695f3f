import { addListsByKey, sumOf, type TallyPart, UNSOUND, WAYS_KEY, zeros } from './part.js';

export const BUCKETS = 64;

export interface Buckets {
  /** Player 1's wins (under "1") and k-way draws (under k), in buckets by game number, for paired comparisons. */
  buckets: Record<string, number[]>;
}

export const buckets: TallyPart<Buckets> = {
  empty: () => ({ buckets: {} }),
  add: (total, more) => addListsByKey(total.buckets, more.buckets),
  schema: (z, count) => ({ buckets: z.record(z.string().regex(WAYS_KEY), z.array(count)) }),
  flaw: ({ buckets, wins }) =>
    (sumOf(buckets[1] ?? []) !== wins[0] || Object.values(buckets).some(({ length }) => length !== BUCKETS)) && UNSOUND,
};

/** How many of the first `games` games fall in each bucket. Runs of `together` games, a seat rotation, share one. */
export function bucketSizes(games: number, together: number): number[] {
  const cycle = BUCKETS * together;
  const whole = Math.floor(games / cycle) * together;
  return zeros(BUCKETS).map(
    (_, bucket) => whole + Math.max(0, Math.min(together, (games % cycle) - bucket * together)),
  );
}
