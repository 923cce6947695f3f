import type { SolveResult } from '../../analysis/results.js';
import { mixTable } from '../csv/exact.js';
import { chartsFor } from '../html/choose-charts.js';
import { guideSection } from '../html/guide-section.js';
import { mixColumns, mixSection } from '../html/mix-section.js';
import { solutionCharts } from '../html/solution-charts.js';
import { type GuidingPresenter, solutionNotes } from '../html/top.js';
import type { Pair } from '../terminal/blocks.js';
import { solutionTables } from '../terminal/solution.js';
import { powerAbove } from '../words/figures.js';
import { notesOn, solveFinding } from '../words/notes.js';
import { meanName, objectiveIn } from '../words/solved-aim.js';
import { exactPresenter } from './exact.js';

/** A solution is an exact result, and the play that leads to it. */
export function solvePresenter(result: SolveResult): GuidingPresenter {
  const { cells, facts } = result;
  const exact = exactPresenter(result, () => solveFinding(cells, facts.actionName));
  const view = { ...exact.view, ranked: false };
  const gain = cells.reduce((most, cell) => Math.max(most, cell.exploitability), 0);
  const check: Pair = [
    'Check',
    `A best response gains a ${meanName(objectiveIn(cells[0]).measure)} of at most ${powerAbove(gain)} over this play`,
  ];
  return {
    view,
    title: 'Optimal play',
    worded(brief) {
      const { finding, warnings } = exact.worded(brief);
      const noted = cells.map((cell) => ({ ...cell, notes: notesOn(cell, facts.actionName) }));
      return { ...result, cells: noted, warnings, finding };
    },
    terminal: () => solutionTables(view, cells),
    csvTables: () => [...exact.csvTables(), mixTable(cells)],
    charts: () => [...solutionCharts(view, cells), ...chartsFor(view)],
    remarks: () => solutionNotes(view, cells),
    // Of several rule sets, the question is which to choose, and only then how to play it.
    guide: () => cells.length === 1 && [mixSection(cells[0]), guideSection(view, cells)],
    sections: () => cells.length > 1 && guideSection(view, cells),
    moreColumns: () => mixColumns(cells),
    otherStrategies: cells.flatMap((cell) => [...cell.strategies, ...cell.bestReplies.map(({ against }) => against)]),
    method: [...exact.method, check],
  };
}
