/** What happens in simulated games? */

import type { Plan } from '../experiment/experiment.js';
import { objectiveFor } from '../experiment/objective.js';
import { CellProgress, gamesIn, type Played } from '../sim/cell-progress.js';
import type { Runner } from '../sim/runner.js';
import { tallyIn } from '../sim/tally/tally.js';
import { compareCells } from './compare/comparisons.js';
import { roundRobinsOf } from './compare/round-robin.js';
import { type Controls, type Job, withPlan } from './job.js';
import { prepareStrategies } from './prepare.js';
import { commonFields, type Inquiry, type Question, type RowSink, type Saved } from './question.js';
import type { CellResult, RunResult } from './results.js';
import { cellResult, identityOf } from './sampled/cell-result.js';
import { checkAgainst, type ExactFigures, exactFigures } from './sampled/exact-check.js';
import { differences } from './sampled/saved-games.js';
import { goalOf } from './sampled/stop-rule.js';

export function runResult(plan: Plan, cells: CellResult[], brief = false): RunResult {
  const { experiment } = plan;
  const { roundRobin, confidence, seed } = experiment;
  return {
    kind: 'run',
    ...commonFields(plan),
    seed,
    complete: cells.every((cell) => cell.stoppedBy !== 'interrupt'),
    cells,
    ...(brief || roundRobin ? { comparisons: [], groups: [] } : compareCells(cells, experiment, objectiveFor(plan))),
    roundRobins: brief || !roundRobin ? [] : roundRobinsOf(cells, confidence),
  };
}

const playedIn = (saved: Saved<RunResult>, index: number): Played => ({
  tally: tallyIn(saved.cells[index]),
  checkpoints: saved.cells[index].checkpoints,
  checksums: saved.checksums?.[index] ?? {},
});

class Run implements Inquiry<RunResult> {
  private readonly cells: CellProgress[];
  private readonly results: CellResult[] = [];
  private gamesBefore: number;
  private warning: string | undefined;

  constructor(
    readonly plan: Plan,
    private readonly runner: Runner,
    private readonly exact: readonly (ExactFigures | undefined)[],
    earlier: Saved<RunResult> | undefined,
  ) {
    const goal = goalOf(plan.experiment, objectiveFor(plan));
    this.cells = plan.cells.map((cell, index) => new CellProgress(cell, goal, earlier && playedIn(earlier, index)));
    this.gamesBefore = gamesIn(this.cells);
  }

  get games(): number {
    return gamesIn(this.cells) - this.gamesBefore;
  }

  get checksums(): Saved['checksums'] {
    return this.cells.map(({ played }) => played.checksums);
  }

  pursue(controls: Controls, rows?: RowSink): Promise<void> {
    const { plan, cells } = this;
    for (const index of rows?.lost ?? [])
      cells[index] = new CellProgress(plan.cells[index], goalOf(plan.experiment, objectiveFor(plan)));
    this.gamesBefore = gamesIn(cells);
    const onWarning = (warning: string) => {
      this.warning ??= warning;
    };
    return this.runner.play(plan, cells, {
      ...controls,
      onWarning,
      onRows: rows && ((cell, text) => rows.append(cell, text)),
    });
  }

  /** A cell that has not changed is the same object as the last time. */
  result(brief?: boolean): RunResult {
    const { plan, results, exact } = this;
    const cells = this.cells.map(({ cell, games, played, stoppedBy }, index) => {
      if (results[index]?.games === games) return results[index];
      results[index] = cellResult(
        identityOf(plan, cell),
        { ...played, stoppedBy },
        plan.experiment.confidence,
        objectiveFor(plan),
      );
      if (exact[index] !== undefined) results[index].exact = checkAgainst(results[index], exact[index]);
      return results[index];
    });
    return runResult({ ...plan, warnings: plan.warnings.concat(this.warning ?? []) }, cells, brief);
  }
}

async function exactBeside(job: Job, controls: Controls): Promise<ExactFigures[]> {
  const [{ solveCells }, { evaluatedCell }] = await Promise.all([
    import('./solving/solve-cells.js'),
    import('./exact.js'),
  ]);
  return (await solveCells(job, controls, 'besideRun', evaluatedCell)).found.map((cell) =>
    exactFigures(cell, objectiveFor(job.plan)),
  );
}

/** A game may have gained or lost tracks since a run began, since they change no game. */
function withItsTracks(job: Job): Job {
  const { tracks: _, ...facts } = job.plan.facts;
  const { tracks } = job.sources.game(job.plan.game);
  return withPlan(job, { facts: { ...facts, ...(tracks && { tracks }) } });
}

export const run: Question<RunResult> = {
  async begin(given, runner, controls, earlier) {
    const job = await prepareStrategies(withItsTracks(given), controls);
    const exact = controls.exact ? await exactBeside(job, controls) : (earlier?.cells.map((cell) => cell.exact) ?? []);
    return new Run(job.plan, runner, exact, earlier);
  },
  differences,
  restate(plan, saved) {
    const cells = saved.cells.map((cell, index) => ({
      ...cellResult(
        cell,
        { ...playedIn(saved, index), stoppedBy: cell.stoppedBy },
        plan.experiment.confidence,
        objectiveFor(plan),
      ),
      exact: cell.exact,
    }));
    return runResult(plan, cells);
  },
};
