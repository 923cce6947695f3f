import { odds } from '../../../report/odds/answer.js';
import { oddsCharts } from '../../../report/odds/charts.js';

import type { Given, Returned } from '../protocol.js';

export function oddsAnswer({ expressions, atLeast }: Given<'odds'>): Returned<'odds'> {
  const result = odds(expressions, { atLeast });
  const { finding, rolls, notes } = result;
  return {
    finding,
    notes: [...rolls.map(({ expression, reading }) => `${expression}: ${reading}`), ...notes],
    details: { above: '', charts: oddsCharts(result), below: '', columns: [] },
  };
}
