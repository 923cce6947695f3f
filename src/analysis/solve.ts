/** What is the best play? */
import { InputError } from '../engine/errors.js';
import type { Cell } from '../experiment/experiment.js';
import type { Controls, Job } from './job.js';
import type { Question } from './question.js';
import type { SolveResult } from './results.js';
import type { SolvedCell } from './solving/cell-results.js';
import type { CellSolvers } from './solving/cell-solvers.js';
import { guideTo } from './solving/guide.js';
import { type PolicyTable, policyTable } from './solving/policy-table.js';
import { cellByCell, solveCells } from './solving/solve-cells.js';
import { playIn, solvedCell } from './solving/solved-cell.js';

/** This keeps the record and the page of a long sweep small. */
const MOST_GUIDES = 8;

async function guidedCell(solvers: CellSolvers, cell: Cell, index: number): Promise<SolvedCell> {
  const { plan, controls } = solvers;
  if (plan.strategies[cell.lineup[1]]?.name === 'best-response')
    throw new InputError('The opponent must be a fixed strategy, which best-response is not.');
  if (plan.experiment.ban.length > 0)
    throw new InputError(
      '`sim solve` takes no ban. For the best play without an action, use `sim exact --strategy optimal`.',
    );
  const play = await playIn(solvers, cell);
  const { solution, evaluation } = play;
  const solved = await solvedCell(solvers, cell, play);
  const guide = index < MOST_GUIDES ? await guideTo(solution, evaluation.visits) : undefined;
  if (plan.experiment.policy) controls.onPolicy?.(index, policyTable(solution, evaluation.visits));
  return guide === undefined ? solved : { ...solved, guide };
}

/** By cell. Those that are `known` are not solved again. */
export async function policyTables(
  job: Job,
  controls: Controls,
  known: readonly PolicyTable[],
): Promise<PolicyTable[]> {
  const { found } = await solveCells(job, controls, 'solve', async (solvers, cell, index) => {
    if (known[index] !== undefined) return known[index];
    const { solution, evaluation } = await playIn(solvers, cell);
    return policyTable(solution, evaluation.visits);
  });
  return found;
}

export const solve: Question<SolveResult> = cellByCell<SolveResult>({
  purpose: 'solve',
  cell: guidedCell,
  conclude: (common, cells) => ({ kind: 'solve', ...common, cells }),
  // Equilibria need not be unique, so only the value has to come out the same.
  figures: ({ value, objective }) => ((objective?.measure ?? 'share') === 'share' ? { value } : {}),
});
