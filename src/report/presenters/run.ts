import { sampledView } from '../../analysis/cell-view.js';
import { everyPair } from '../../analysis/compare/every-pair.js';
import type { RunResult } from '../../analysis/results.js';
import { cellConfidence } from '../../analysis/sampled/stop-rule.js';
import { grouped, plural } from '../../engine/words.js';
import { detailTables } from '../csv/details.js';
import { runTables } from '../csv/sampled.js';
import { actionCharts, actionsSection } from '../html/actions.js';
import { chartsFor } from '../html/choose-charts.js';
import { comparisonsSection } from '../html/comparisons-section.js';
import { cyclesSection } from '../html/cycles-section.js';
import { detailCharts } from '../html/detail-charts.js';
import { html } from '../html/markup.js';
import { convergenceChart } from '../html/one-cell-charts.js';
import { actionBlocks } from '../terminal/actions.js';
import { detailBlocks } from '../terminal/details.js';
import { sampledCell } from '../terminal/one-cell.js';
import { comparedCells } from '../terminal/rankings.js';

import { withActions } from '../words/actions.js';
import { detailRemarks, detailWarnings } from '../words/details.js';
import { level } from '../words/figures.js';
import { findingOf } from '../words/finding.js';
import { scaleOf } from '../words/scale.js';
import { nounFor } from '../words/settings.js';
import { runWarnings } from '../words/warnings.js';
import type { Presenter } from './presenter.js';

export function runPresenter(result: RunResult): Presenter {
  const { cells, facts, seed } = result;
  const { n, precision, rng, confidence } = result.experiment;
  const views = cells.map((cell, index) => sampledView(cell, index, cellConfidence(result.experiment)));
  const view = { ...result, sampled: true, ranked: true, cells: views };
  const reach = scaleOf(view).isRate ? level(precision ?? 0) : precision;
  const games = precision === null ? grouped(n) : `until within ±${reach}, and at most ${grouped(n)}`;
  return {
    view,
    title: 'Simulation',
    seed,
    worded: (brief) => ({
      ...result,
      finding: brief ? 'The run is not finished.' : withActions(findingOf(view), view, cells),
      warnings: [...result.warnings, ...runWarnings(result), ...detailWarnings(result)],
    }),
    terminal: () => [
      ...(comparedCells(view) ?? sampledCell(cells[0], view)),
      ...detailBlocks(view, cells),
      ...actionBlocks(view, cells),
    ],
    csvTables: () => [...runTables(view, cells), ...detailTables(cells)],
    charts: () => [
      ...actionCharts(view, cells),
      ...chartsFor(view, () => (scaleOf(view).ofWins ? convergenceChart(cells[0], confidence) : [])),
      ...detailCharts(view, cells),
    ],
    sections: () => [
      cyclesSection(view),
      // A race stops when it sees a gap, which these tests do not allow for.
      result.races === undefined && comparisonsSection(view, (lists) => everyPair(result, scaleOf(view), lists)),
      actionsSection(result, view),
    ],
    remarks: () => detailRemarks(result).map((remark) => html`<p class="note">${remark}</p>`),
    method: [
      ['Seed', seed],
      ['Games', `${games}${cells.length > 1 ? ` for each ${nounFor(cells)[0]}` : ''}`],
      ['Random numbers', `${rng}, stream version ${result.stream}`],
    ],
    replays() {
      const inCell = (index: number) => (cells.length > 1 ? ['--cell', index + 1] : []);
      const length = (index: number) => cells[index].longest?.length ?? -1;
      const longest = cells.reduce((best, _, index) => (length(index) > length(best) ? index : best), 0);
      const open = cells.findIndex((cell) => cell.firstUnfinished !== null);
      const replays: [string, (string | number)[]][] = [];
      if (length(longest) >= 0)
        replays.push([`the longest game, of ${plural(length(longest), facts.unit)}`, ['longest', ...inCell(longest)]]);
      if (open >= 0) replays.push(['a game that did not finish', [cells[open].firstUnfinished ?? 1, ...inCell(open)]]);
      return replays;
    },
  };
}
