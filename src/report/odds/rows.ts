/** The totals of several rolls on one scale, for tables and charts. */
import type { TotalOdds } from '../../analysis/odds.js';
import { type Bins, binsFor } from '../charts/bins.js';
import { amountText, type Roll } from './answer.js';

export const MEASURES = [
  ['exactly', 'Exactly'],
  ['atLeast', 'At least'],
  ['atMost', 'At most'],
] as const;

export type Measure = (typeof MEASURES)[number][0];

/** One total, or a run of them. `atLeast` is that of the first, and `atMost` that of the last. */
export interface Row {
  first: number;
  last: number;
  /** By roll. */
  odds: Record<Measure, number>[];
}

export const rowLabel = ({ first, last }: Row): string =>
  first === last ? amountText(first) : `${amountText(first)} to ${amountText(last)}`;

/** A row for each total that some roll can give, less those at the ends whose chance together is below `rare`. */
export function rowsOf(rolls: readonly Roll[], rare = 0): Row[] {
  const isCommon = ({ atLeast, atMost }: TotalOdds) => Math.min(atLeast, atMost) >= rare;
  const shown = new Set(rolls.flatMap(({ totals }) => totals.filter(isCommon).map(({ total }) => total)));
  const places = rolls.map(() => 0);
  return [...shown]
    .sort((a, b) => a - b)
    .map((total) => ({
      first: total,
      last: total,
      odds: rolls.map(({ totals }, roll) => {
        while (totals[places[roll]]?.total < total) places[roll]++;
        const [before, next] = [totals[places[roll] - 1], totals[places[roll]]];
        return next?.total === total ? next : { exactly: 0, atLeast: next?.atLeast ?? 0, atMost: before?.atMost ?? 0 };
      }),
    }));
}

/** At most about so many runs, each with room for equally many of the totals. */
export const runsFor = (rows: readonly Row[], most: number): Bins =>
  binsFor(
    rows.map(({ first, odds }) => [first, odds.reduce((sum, { exactly }) => sum + exactly, 0)]),
    most,
  );

export function inRuns(rows: readonly Row[], { indexOf }: Bins): Row[] {
  const runs = new Map<number, Row>();
  for (const row of rows) {
    const index = indexOf(row.first);
    const run = runs.get(index);
    const odds = run?.odds.map(({ exactly, atLeast }, roll) => ({
      ...row.odds[roll],
      exactly: exactly + row.odds[roll].exactly,
      atLeast,
    }));
    runs.set(index, { first: run?.first ?? row.first, last: row.last, odds: odds ?? row.odds });
  }
  return [...runs.values()];
}
