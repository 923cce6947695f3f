/** What a finding says about seats, and about tables of several sizes. */

import type { CellView } from '../../analysis/cell-view.js';
import { type Fairness, fairnessOf, hasRivalSeats, meanSeatShare, showsSeats } from '../../analysis/compare/seats.js';
import { listed } from '../../engine/words.js';
import type { ResolvedExperiment } from '../../experiment/experiment.js';
import { basisOf } from './basis.js';
import { edgeText, percent, percentWithRange } from './figures.js';
import { bracketed, groupSetting, rulesLabel, subjectOf } from './labels.js';

const MOST_LISTED = 4;
const MEANING = "the best seat's share less the worst's";

const shareText = ({ playerShares }: CellView): string => percentWithRange(playerShares[0] ?? { value: 0 });

/** To as many digits as player 1's share, beside which it stands. */
export const tableMeanText = (cell: CellView): string =>
  percent({ ...cell.playerShares[0], value: meanSeatShare(cell) });

function fairest({ ranking: [{ cell, edge }], tied }: Fairness, detail = ''): string {
  if (tied.length === 0) return `fairest is ${rulesLabel(cell)}${detail}`;
  const others = listed(tied.map(rulesLabel).map(bracketed), 'or', MOST_LISTED);
  return edge.low < edge.high
    ? `${rulesLabel(cell)} looks fairest${detail}, but cannot be told from ${others}`
    : `fairest is ${rulesLabel(cell)}${detail}, level with ${others}`;
}

/** Where the players are alike, a designer is after the rules that give no seat an edge. A clause, or nothing. */
export function fairestClause(cells: readonly CellView[], confidence: number): string {
  if (!showsSeats(cells)) return '';
  const fairness = fairnessOf(cells, confidence);
  const { clear } = basisOf(cells[0]);
  if (fairness.ranking.every(({ edge }) => edge.value === 0)) return '';
  if (!fairness.uneven) return `; no seat has a ${clear}edge under any of these rules`;
  const detail = `, with a seat edge (${MEANING}) of ${edgeText(fairness.ranking[0].edge)}`;
  return `; ${fairest(fairness, detail)}`;
}

function ofShares(cells: readonly CellView[], { swapSeats }: ResolvedExperiment): string {
  const shares = cells.map((cell) => {
    const where = [groupSetting(cell, 'rules'), `with ${bracketed(rulesLabel(cell))}`].filter(Boolean).join(' ');
    return `${shareText(cell)} ${where} (the table's mean is ${tableMeanText(cell)})`;
  });
  const largest = cells.reduce((a, b) => (b.players > a.players ? b : a));
  return `${subjectOf(largest, swapSeats)} takes a share of ${listed(shares, 'and', MOST_LISTED)}.`;
}

/** Shares at tables of several sizes are never set against each other: seats are, or a player and their own table. */
export function ofTables(cells: readonly CellView[], experiment: ResolvedExperiment): string {
  const shares = () =>
    listed(
      cells.map((cell) => `${shareText(cell)} with ${bracketed(rulesLabel(cell))}`),
      'and',
      MOST_LISTED,
    );
  if (cells[0].team && !cells.some(hasRivalSeats)) return `The team wins ${shares()}.`;
  const fairness = showsSeats(cells) ? fairnessOf(cells, experiment.confidence) : undefined;
  if (fairness === undefined || fairness.ranking.length === 0) return ofShares(cells, experiment);
  const { ranking, uneven } = fairness;
  if (ranking.every(({ edge }) => edge.value === 0)) return `Every seat takes the same share: ${shares()}.`;
  const at = ({ cell, edge }: Fairness['ranking'][number]) => `${edgeText(edge)} with ${bracketed(rulesLabel(cell))}`;
  const edges =
    ranking.length <= MOST_LISTED
      ? `is ${listed(ranking.map(at))}`
      : `runs from ${at(ranking[0])} to ${at(ranking[ranking.length - 1])}`;
  const verdict = uneven ? ranking.length > 1 && fairest(fairness) : 'no seat has a clear edge';
  return `The seat edge (${MEANING}) ${edges}${verdict ? `; ${verdict}` : ''}.`;
}
