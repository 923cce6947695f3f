/** A measure for any player of a cell, and its mean over several players or cells. */
import { average } from 'simple-statistics';
import { metricIn } from '../../engine/objective.js';
import { type CellView, type Figure, figureOf } from '../cell-view.js';

export const negated = ({ value, low, high }: Figure): Figure => ({
  value: -value,
  low: high && -high,
  high: low && -low,
});

/** Null where the cell lacks it. Wins are not in a view for every player, so the caller gives them. */
export function playerFigure(cell: CellView, player: number, measure: string, wins: () => Figure): Figure | null {
  if (measure === 'share') return cell.playerShares[player];
  if (measure === 'win') return wins();
  if (measure === 'score') return cell.scores[player] ?? null;
  if (measure !== 'margin')
    return cell.metrics.find((each) => each.name === metricIn(measure) && each.player === player + 1) ?? null;
  const margin = cell.players === 2 ? figureOf(cell, 'margin') : null;
  return margin && (player === 0 ? margin : negated(margin));
}

/** Cells share their luck, so the mean of their bounds is the interval that holds however they correlate. */
export function meanFigure(figures: readonly (Figure | null)[]): Figure | null {
  const known = figures.filter((figure) => figure !== null);
  if (known.length === 0 || known.length < figures.length) return null;
  const bound = (side: 'low' | 'high') => {
    if (known[0][side] === undefined) return undefined;
    return known.some((figure) => figure[side] === null) ? null : average(known.map((figure) => figure[side] ?? 0));
  };
  return { value: average(known.map(({ value }) => value)), low: bound('low'), high: bound('high') };
}
