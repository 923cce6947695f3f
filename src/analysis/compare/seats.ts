/** How evenly a game treats its seats. */

import { differenceOf } from '../../stats/difference.js';
import { pairsAmong } from '../../stats/holm.js';
import type { Estimate } from '../../stats/intervals.js';
import type { CellResult, ExactCell } from '../results.js';
import { seatRate } from '../sampled/cell-result.js';
import { EXACT_TIE } from './groups.js';
import { rateSample } from './share-sample.js';

type AnyCell = CellResult | ExactCell;

export const playersOf = (cell: AnyCell): number => ('wins' in cell ? cell.wins : cell.winChances).length;

/** A share means something else at each size of table, so such cells cannot be ranked by it. */
export const tablesDiffer = (cells: readonly AnyCell[]): boolean =>
  cells.some((cell) => playersOf(cell) !== playersOf(cells[0]));

/** Only where all play alike is a seat's share down to the seat. */
export const showsSeats = (cells: readonly AnyCell[]): boolean =>
  cells.every((cell) => new Set(cell.strategies).size < 2) && cells.some((cell) => playersOf(cell) > 1);

/** What each seat would take if none had an edge. That is 1 / players only if every game has one winner or is drawn. */
export function meanSeatShare({ seatShares }: AnyCell): number {
  const values = seatShares.map((share) => (typeof share === 'number' ? share : share.value));
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/**
 * The best seat's share less the worst's; null for a lone player or with no game finished. Luck alone sets seats apart,
 * so the interval allows for every pair that might have come out as best and worst, and for the unfinished games.
 */
export function seatEdge(cell: AnyCell, confidence: number): Estimate | null {
  const players = playersOf(cell);
  if (players < 2 || cell.length === null) return null;
  if (!('games' in cell)) {
    const gap = Math.max(...cell.seatShares) - Math.min(...cell.seatShares);
    const value = gap < EXACT_TIE ? 0 : gap;
    return { value, low: value, high: value };
  }
  const rates = cell.seatShares.map((_, seat) => seatRate(cell, seat)).sort((a, b) => a.value - b.value);
  const [worst, best] = [rates[0], rates[players - 1]].map((rate) => rateSample(rate, cell.games));
  const { value, low, high } = differenceOf(best, worst, 1 - (1 - confidence) / pairsAmong(players)).difference;
  const open = cell.unfinished / cell.games;
  return { value, low: Math.max(0, low - open), high: Math.min(1, high + open) };
}

export interface Fairness {
  /** The least seat edge first. */
  ranking: { cell: AnyCell; edge: Estimate }[];
  /** The cells that may be as fair as the first. */
  tied: AnyCell[];
  /** Whether any cell surely has an edge. */
  uneven: boolean;
}

/** Rules under which nobody ever wins are even, but are not what a designer is after, so they are left out. */
export function fairnessOf(cells: readonly AnyCell[], confidence: number): Fairness {
  // The claims rest on intervals that hold for all the cells at once.
  const jointly = 1 - (1 - confidence) / cells.length;
  const ranking = cells
    .flatMap((cell) => {
      const [edge, joint] = [seatEdge(cell, confidence), seatEdge(cell, jointly)];
      return edge === null || joint === null || meanSeatShare(cell) === 0 ? [] : { cell, edge, joint };
    })
    .sort((a, b) => Math.round((a.edge.value - b.edge.value) / EXACT_TIE));
  const tied = ranking.slice(1).filter(({ joint }) => joint.low < ranking[0].joint.high + EXACT_TIE);
  return { ranking, tied: tied.map(({ cell }) => cell), uneven: ranking.some(({ joint }) => joint.low > 0) };
}
