import { figuresTable } from '../../../report/html/page-shell.js';
import { odds } from '../../../report/odds/answer.js';
import { oddsCharts } from '../../../report/odds/charts.js';

import { tableColumns } from '../../../report/odds/files.js';
import type { Given, Returned } from '../protocol.js';

export function oddsAnswer({ expressions, atLeast }: Given<'odds'>): Returned<'odds'> {
  const result = odds(expressions, { atLeast });
  const { finding, rolls, notes } = result;
  const columns = tableColumns(rolls);
  const below = figuresTable(columns, { note: 'The chance of each total.', rows: 'totals', file: 'this table' }).source;
  return {
    finding,
    notes: [...rolls.map(({ expression, reading }) => `${expression}: ${reading}`), ...notes],
    details: { above: '', charts: oddsCharts(result), below, columns },
  };
}
