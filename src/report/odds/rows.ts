/** The totals of several rolls on one scale, for tables and charts. */
import type { TotalOdds } from '../../analysis/odds.js';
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

/** 1, 2 or 5 times a power of ten. */
export function widthFor(rows: readonly Row[], most: number): number {
  const least = (rows[rows.length - 1].last - rows[0].first) / most;
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}

/** The rows, joined into runs of this width. */
export function inRuns(rows: readonly Row[], width: number): Row[] {
  const runs = new Map<number, Row>();
  for (const row of rows) {
    const index = Math.floor(row.first / width);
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
