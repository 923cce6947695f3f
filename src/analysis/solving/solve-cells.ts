import { metricIn } from '../../engine/objective.js';
import { printable } from '../../engine/words.js';
import type { Cell, Plan } from '../../experiment/experiment.js';
import { UNCOUNTABLE } from '../../solve/refusals.js';
import { type Controls, type Job, withPlan } from '../job.js';
import { mismatches } from '../mismatches.js';
import { commonFields, type Question } from '../question.js';
import type { ExactResult, SolveResult } from '../results.js';
import type { ExactCell } from './cell-results.js';
import { CellSolvers, type Purpose } from './cell-solvers.js';
import { valuedBy } from './exact-view.js';

const REPORT_EVERY_MS = 100;

/** Adds to `found` what `visit` makes of each cell that it lacks, with the cell's number in the progress. */
export async function solveCells<T>(
  job: Job,
  controls: Controls,
  purpose: Purpose,
  visit: (solvers: CellSolvers, cell: Cell, index: number) => Promise<T>,
  found: T[] = [],
): Promise<{ found: T[]; prepared: Plan['prepared'] }> {
  const { cells } = job.plan;
  let reported = -Infinity;
  const report = () => {
    reported = performance.now();
    controls.onProgress?.({ stage: 'solving', task: 'Solving settings', done: found.length, total: cells.length });
  };
  const solvers = new CellSolvers(job, purpose, cells.length === 1 ? controls : { ...controls, onProgress: report });
  for (const cell of cells.slice(found.length)) {
    controls.signal?.throwIfAborted();
    found.push(await visit(solvers, cell, found.length));
    if (cells.length > 1 && (found.length === 1 || performance.now() - reported > REPORT_EVERY_MS)) report();
  }
  return { found, prepared: solvers.prepared };
}

type Exact = ExactResult | SolveResult;

/** A question that the solver answers one cell after another. */
export interface CellByCell<R extends Exact> {
  purpose: Purpose;
  cell(solvers: CellSolvers, cell: Cell, index: number): Promise<R['cells'][number]>;
  /** The result, from all that it has beside its kind and its conclusions. */
  conclude(common: Pick<R, keyof ReturnType<typeof commonFields> | 'complete'>, cells: R['cells'][number][]): R;
  /** The figures that have to come out the same again. */
  figures(cell: R['cells'][number]): object;
}

/** Cells are never ranked by a metric that the solver cannot count. */
function withObjective<C extends ExactCell>({ objective, work }: CellSolvers, cell: C): C {
  const why = cell.metrics?.find(({ name }) => name === metricIn(objective.measure))?.whyUnknown;
  if (why === 'notes' || why === 'structure')
    work.decline(
      `The objective, ${printable(objective.measure)}, cannot be worked out exactly: it ${UNCOUNTABLE[why]}.`,
    );
  return cell.objective === undefined ? valuedBy(objective, cell) : cell;
}

export function cellByCell<R extends Exact>({ purpose, cell: find, conclude, figures }: CellByCell<R>): Question<R> {
  const cell = async (solvers: CellSolvers, each: Cell, index: number) =>
    withObjective(solvers, await find(solvers, each, index));
  // An older record has no objective to hold the new one to.
  const checked = (found: R['cells'][number], saved: ExactCell) => ({
    ...figures(found),
    ...(saved.objective && { objective: found.objective?.value }),
  });
  const resultOf = (plan: Plan, cells: R['cells'][number][]): R =>
    conclude({ ...commonFields(plan), complete: cells.length === plan.cells.length }, [...cells]);
  return {
    async begin(given, _runner, _controls, earlier) {
      // Sampling has no part in an exact answer, so a drawn seed must not make two equal results differ.
      const job = withPlan(given, { experiment: { ...given.plan.experiment, seed: '' } });
      const cells = [...(earlier?.cells ?? [])];
      return {
        plan: job.plan,
        games: 0,
        async pursue(controls) {
          await solveCells(job, controls, purpose, cell, cells).catch((error) => {
            if (cells.length === 0 || error !== controls.signal?.reason) throw error;
          });
        },
        result: () => resultOf(job.plan, cells),
      };
    },
    async differences(job, _runner, controls, saved, inFull) {
      const some = job.plan.cells.slice(0, inFull ? saved.cells.length : Number(job.sources.hasUserCode));
      const { found } = await solveCells(withPlan(job, { cells: some }), controls, purpose, cell);
      return found.flatMap((again, at) => {
        const was = saved.cells[at];
        return [...mismatches(at + 1, checked(was, was), checked(again, was), 1e-9)];
      });
    },
    restate: (plan, saved) => resultOf(plan, saved.cells),
  };
}
