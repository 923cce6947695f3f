import { BUCKETS } from './buckets.js';
import { sumOf, type TallyPart, UNSOUND } from './part.js';

/** The objective over the games that have it. The sums are whole numbers of units of 2^-bits, in decimal text. */
export interface ObjectiveSums {
  bits: number;
  /** In buckets by game number, for paired comparisons. */
  games: number[];
  sums: string[];
  squares: string;
  cubes: string;
  least: number;
  most: number;
}

function addSums(a: ObjectiveSums | undefined, b: ObjectiveSums): ObjectiveSums {
  if (a === undefined) return b;
  const bits = Math.max(a.bits, b.bits);
  const add = (ofA: string, ofB: string, power: number): string =>
    String((BigInt(ofA) << BigInt(power * (bits - a.bits))) + (BigInt(ofB) << BigInt(power * (bits - b.bits))));
  return {
    bits,
    games: a.games.map((games, bucket) => games + b.games[bucket]),
    sums: a.sums.map((sum, bucket) => add(sum, b.sums[bucket], 1)),
    squares: add(a.squares, b.squares, 2),
    cubes: add(a.cubes, b.cubes, 3),
    least: Math.min(a.least, b.least),
    most: Math.max(a.most, b.most),
  };
}

/** The finest double is 2^-1074. */
const MOST_BITS = 1088;

/** Absent until a game has the objective, and where the other parts already say all about it. */
export const objective: TallyPart<{ objectiveSums?: ObjectiveSums }> = {
  empty: () => ({ objectiveSums: undefined }),
  add(total, { objectiveSums }) {
    if (objectiveSums !== undefined) total.objectiveSums = addSums(total.objectiveSums, objectiveSums);
  },
  schema(z, count) {
    const whole = z.string().regex(/^-?\d+$/);
    const buckets = { games: z.array(count).length(BUCKETS), sums: z.array(whole).length(BUCKETS) };
    const overall = { squares: whole, cubes: whole, least: z.number(), most: z.number() };
    return { objectiveSums: z.object({ bits: count.max(MOST_BITS), ...buckets, ...overall }).optional() };
  },
  flaw: ({ objectiveSums: sums, games }) =>
    sums !== undefined && (sumOf(sums.games) < 1 || sumOf(sums.games) > games) && UNSOUND,
};
