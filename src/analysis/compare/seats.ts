/** How evenly a game treats its seats. */

import type { Difference } from '../../stats/difference.js';
import { differenceOf } from '../../stats/difference.js';
import { pairsAmong } from '../../stats/holm.js';
import type { Estimate } from '../../stats/intervals.js';
import type { CellView } from '../cell-view.js';

import { seatRate } from '../sampled/rates.js';
import type { ExactCell } from '../solving/cell-results.js';
import { EXACT_TIE } from './groups.js';
import type { Scorecard } from './scorecard.js';
import { rateSample } from './share-sample.js';

/** A share means something else at each size of table, so such cells cannot be ranked by it. */
export const tablesDiffer = (cells: readonly CellView[]): boolean =>
  cells.some((cell) => cell.players !== cells[0].players);

/** Whether there are seats to set against each other. A team's all take the same share, unless a trial misjudged it. */
export const hasRivalSeats = ({ players, team, seatShares }: CellView): boolean =>
  players > 1 && !(team && seatShares.every(({ value }) => value === seatShares[0].value));

/** Only where all play alike is a seat's share down to the seat. */
export const showsSeats = (cells: readonly CellView[]): boolean =>
  cells.every((cell) => new Set(cell.strategies).size < 2) && cells.some(hasRivalSeats);

/** What each seat would take if none had an edge. That is 1 / players only if every game has one winner or is drawn. */
export const meanSeatShare = ({ seatShares }: CellView): number =>
  seatShares.reduce((sum, { value }) => sum + value, 0) / seatShares.length;

export function exactSeatEdge({ seatShares, length }: ExactCell): Estimate | null {
  const gap = Math.max(...seatShares) - Math.min(...seatShares);
  const value = gap < EXACT_TIE ? 0 : gap;
  return seatShares.length < 2 || length === null ? null : { value, low: value, high: value };
}

/**
 * The best seat's share less the worst's; null for a lone player or with no game finished. Luck alone sets seats apart,
 * so the interval allows for every pair that might have come out as best and worst, and for the unfinished games.
 */
export function seatEdge(cell: Scorecard, confidence: number): Estimate | null {
  const players = cell.wins.length;
  if (players < 2 || cell.unfinished === cell.games) return null;
  const rates = cell.seatWins.map((_, seat) => seatRate(cell, seat)).sort((a, b) => a.value - b.value);
  const [worst, best] = [rates[0], rates[players - 1]].map((rate) => rateSample(rate, cell.games));
  const { value, low, high } = differenceOf(best, worst, 1 - (1 - confidence) / pairsAmong(players)).difference;
  const open = cell.unfinished / cell.games;
  return { value, low: Math.max(0, low - open), high: Math.min(1, high + open) };
}

export interface Fairness {
  /** The least seat edge first. */
  ranking: { cell: CellView; edge: Estimate }[];
  /** The cells that may be as fair as the first. */
  tied: CellView[];
  /** Whether any cell surely has an edge. */
  uneven: boolean;
}

/** Rules under which nobody ever wins are even, but are not what a designer is after, so they are left out. */
export function fairnessOf(cells: readonly CellView[], confidence: number): Fairness {
  // The claims rest on intervals that hold for all the cells at once.
  const jointly = 1 - (1 - confidence) / cells.length;
  const ranking = cells
    .flatMap((cell) => {
      const [edge, joint] = [cell.seatEdge(), cell.seatEdge(jointly)];
      return edge === null || joint === null || meanSeatShare(cell) === 0 ? [] : { cell, edge, joint };
    })
    .sort((a, b) => Math.round((a.edge.value - b.edge.value) / EXACT_TIE));
  const tied = ranking.slice(1).filter(({ joint }) => joint.low < ranking[0].joint.high + EXACT_TIE);
  return { ranking, tied: tied.map(({ cell }) => cell), uneven: ranking.some(({ joint }) => joint.low > 0) };
}

/** The search for a p-value goes down to 10 to this power, halving its range this often. */
const [LEAST_POWER, HALVINGS] = [-12, 12];

/** One cell's seat edge less another's, from intervals that hold for both at once. */
export function seatEdgeDifference(cell: Scorecard, baseline: Scorecard, confidence: number): Difference | undefined {
  const at = (risk: number): Estimate | null => {
    const [a, b] = [cell, baseline].map((each) => seatEdge(each, 1 - risk / 2));
    return a && b && { value: a.value - b.value, low: a.low - b.high, high: a.high - b.low };
  };
  const difference = at(1 - confidence);
  if (difference === null) return undefined;
  let [unclear, clear] = [LEAST_POWER, 0];
  for (let step = 0; step < HALVINGS; step++) {
    const power = (unclear + clear) / 2;
    const { low, high } = at(10 ** power) ?? difference;
    if (low > 0 || high < 0) clear = power;
    else unclear = power;
  }
  return { difference, method: 'unpaired', p: 10 ** clear };
}
