/** The verdict on two that the reader has picked. The page's script words it, from figures that are ready. */

/** For the one that ranks higher. A `test` is an interval and a p-value, which exact figures lack. */
export type PairFigures = [verdict: 'clear' | 'close' | 'open', gap: string, ...test: string[]];

/** Why two cannot be compared. */
const OBSTACLES = {
  tables: 'they seat different numbers of players, and more players leave each a smaller part of the wins',
  unended: 'no game of one of them ended',
  unmeasured: 'one of them has too few games with that figure',
};
export type Obstacle = keyof typeof OBSTACLES;

export interface PairField {
  setting: string;
  /** Best first. */
  labels: string[];
  /** At [b][a], where a ranks above b. */
  pairs: (PairFigures | Obstacle)[][];
}

export interface PairWords {
  /** Between the two names, where one is clearly ahead and where neither is. */
  ahead: string;
  tied: string;
  gapUnit: string;
  interval: string | false;
}

export interface Pairs {
  words: PairWords;
  fields: PairField[];
}

export function pairVerdict({ labels, pairs }: PairField, one: number, other: number, words: PairWords): string {
  if (one === other) return 'Pick two that differ.';
  const [a, b] = [Math.min(one, other), Math.max(one, other)];
  const [first, second, figures] = [labels[a], labels[b], pairs[b][a]];
  if (typeof figures === 'string') return `${first} and ${second} cannot be compared: ${OBSTACLES[figures]}.`;
  const [verdict, gap, range, p] = figures;
  if (verdict === 'open')
    return `Between ${first} and ${second} there is no verdict: the unfinished games could reverse it.`;
  const test = range === undefined ? '' : ` (${words.interval} ${range}; Holm's p ${p})`;
  const size = gap + (gap === '1' ? words.gapUnit.replace(/s$/, '') : words.gapUnit);
  if (verdict === 'clear') return `${first} ${words.ahead} ${second} by ${size}${test}.`;
  return `${first} ${words.tied} ${second}${test && `: a difference of ${size} may be luck${test}`}.`;
}
