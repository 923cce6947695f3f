import { banIn } from '../../experiment/bans.js';
import type { CellView } from '../cell-view.js';

export interface Ban {
  action: string;
  cell: CellView;
  /** The same line-up and rules, unbanned. */
  baseline: CellView;
}

/** A ban's baseline is the last cell before it that has none. */
export function bansIn(cells: readonly CellView[]): Ban[] {
  let [baseline] = cells;
  return cells.flatMap((cell) => {
    const action = banIn(cell);
    if (action === undefined) baseline = cell;
    return action === undefined ? [] : [{ action, cell, baseline }];
  });
}
