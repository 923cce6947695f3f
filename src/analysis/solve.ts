/** What is the best play? */
import { InputError } from '../engine/errors.js';
import type { Question } from './question.js';
import type { SolveResult } from './results.js';
import { cellByCell } from './solving/solve-cells.js';
import { solvedCell } from './solving/solved-cell.js';

export const solve: Question<SolveResult> = cellByCell<SolveResult>({
  purpose: 'solve',
  cell(solvers, cell) {
    if (solvers.plan.strategies[cell.lineup[1]]?.name !== 'best-response') return solvedCell(solvers, cell);
    throw new InputError('The opponent must be a fixed strategy, which best-response is not.');
  },
  conclude: (common, cells) => ({ kind: 'solve', ...common, cells }),
  // Equilibria need not be unique, so only the value has to come out the same.
  figures: ({ value, objective }) => ((objective?.measure ?? 'share') === 'share' ? { value } : {}),
});
