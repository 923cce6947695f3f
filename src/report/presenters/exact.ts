import { withObjective } from '../../analysis/cell-view.js';
import type { ExactResult, SolveResult } from '../../analysis/results.js';
import { exactView } from '../../analysis/solving/exact-view.js';
import { objectiveFor } from '../../experiment/objective.js';
import { exactTables } from '../csv/exact.js';
import { chartsFor } from '../html/choose-charts.js';
import { comparisonsSection } from '../html/comparisons-section.js';
import { cyclesSection } from '../html/cycles-section.js';
import { html } from '../html/markup.js';
import { metricsTable } from '../terminal/metrics.js';
import { exactCell } from '../terminal/one-cell.js';
import { comparedCells } from '../terminal/rankings.js';
import { powerAbove } from '../words/figures.js';
import { findingOf } from '../words/finding.js';
import { countOf } from '../words/settings.js';
import { unknownMetrics } from '../words/unknown-metrics.js';
import { exactWarnings } from '../words/warnings.js';
import type { Presenter } from './presenter.js';

/** `finding` is for a result that is complete. */
export function exactPresenter(result: ExactResult | SolveResult, finding = findingOf): Presenter {
  const { cells } = result;
  const uncompared = { groups: [], roundRobins: [], comparisons: [] };
  const views = cells.map((cell, index) => withObjective(exactView(cell, index), objectiveFor(result)));
  const view = { ...uncompared, ...result, sampled: false, ranked: true, cells: views };
  const tail = cells.reduce((most, cell) => Math.max(most, cell.tail), 0);
  const cut = tail > 0 ? `the tail that was cut off is below ${powerAbove(tail)}` : 'nothing was cut off';
  const partial = `There is no answer yet: the work stopped after ${countOf(cells)}.`;
  return {
    view,
    title: 'Exact result',
    worded: () => ({
      ...result,
      warnings: [...result.warnings, ...exactWarnings(result)],
      finding: result.complete ? finding(view) : partial,
    }),
    terminal: () => [
      ...(comparedCells(view) ?? [exactCell(view), metricsTable(view)]),
      unknownMetrics(cells).join('\n'),
    ],
    remarks: () => unknownMetrics(cells).map((line) => html`<p class="note">${line}</p>`),
    sections: () => [cyclesSection(view), comparisonsSection(view)],
    csvTables: () => exactTables(view, cells),
    charts: () => chartsFor(view),
    method: [['Method', `exact; ${cut}`]],
  };
}
