import type { CellResult } from '../../analysis/results.js';
import { grouped } from '../../engine/words.js';
import type { ResultView } from '../view.js';
import { ActionWords } from '../words/actions.js';
import { countOf } from '../words/settings.js';
import { type Block, firstRows, MOST_GROUPS } from './blocks.js';

export function actionBlocks(view: ResultView, cells: readonly CellResult[]): Block[] {
  const words = new ActionWords(view, cells);
  if (words.cells.length === 0) return [];
  const tables = words.cells.slice(0, MOST_GROUPS).map((cell): Block => {
    const grid = firstRows(words.headings(cell), words.rows(cell), (row) => row, 'actions.csv');
    const [above, finding] = [words.title(cell), cells.length > 1 && words.finding(cell)];
    const worse = cell.actions?.slice(grid.rows.length).filter(({ verdict }) => verdict === 'worse').length;
    const more = grid.below && `${grid.below}${worse ? `, ${grouped(worse)} of them clearly worse` : ''}`;
    const below = [more, finding, ...words.gaps(cell)].filter(Boolean).join('\n');
    return grid.rows.length > 0 ? { ...grid, above, below } : `${above}\n${below}`;
  });
  const rest = words.cells.length - tables.length;
  return [
    ...tables,
    rest > 0 && `... and the actions of ${countOf(cells, rest).replace(' ', ' more ')} in actions.csv`,
    [words.method, ...words.caution].join('\n'),
  ];
}
