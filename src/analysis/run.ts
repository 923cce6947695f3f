/** What happens in simulated games? */

import type { Plan } from '../experiment/experiment.js';
import { objectiveFor } from '../experiment/objective.js';
import { CellProgress, gamesIn, type Played } from '../sim/cell-progress.js';
import type { PlayOptions, Runner } from '../sim/runner.js';
import { tallyIn } from '../sim/tally/tally.js';
import { compareCells } from './compare/comparisons.js';
import { roundRobinsOf } from './compare/round-robin.js';
import { type Controls, type Job, withPlan } from './job.js';
import { mismatches } from './mismatches.js';
import { prepareStrategies } from './prepare.js';
import { commonFields, type Inquiry, type Question, type RowSink, type Saved } from './question.js';
import { fieldsOf } from './race/fields.js';
import { Races } from './race/races.js';
import type { CellResult, RunResult } from './results.js';
import { cellResult, identityOf } from './sampled/cell-result.js';
import { checkAgainst, type ExactFigures, exactFigures } from './sampled/exact-check.js';
import { countsOf, differences } from './sampled/saved-games.js';
import { cellConfidence, goalOf } from './sampled/stop-rule.js';

/** Machines may differ in the last bits of an interval. */
const ROUNDING = 1e-9;

function conclusionsFrom(plan: Plan, cells: CellResult[], brief: boolean, races: Races | undefined) {
  const { experiment } = plan;
  const none = { comparisons: [], groups: [], roundRobins: [] };
  if (brief) return none;
  if (races !== undefined) return { ...none, ...races.conclusions(cells) };
  if (experiment.roundRobin) return { ...none, roundRobins: roundRobinsOf(cells, experiment.confidence) };
  return { ...none, ...compareCells(cells, experiment, objectiveFor(plan)) };
}

export const runResult = (plan: Plan, cells: CellResult[], brief = false, races?: Races): RunResult => ({
  kind: 'run',
  ...commonFields(plan),
  seed: plan.experiment.seed,
  complete: cells.every((cell) => cell.stoppedBy !== 'interrupt'),
  cells,
  ...conclusionsFrom(plan, cells, brief, races),
});

const racesOf = (plan: Plan, saved?: Saved<RunResult>): Races | undefined =>
  plan.experiment.untilBest ? new Races(plan, saved) : undefined;

const playedIn = (saved: Saved<RunResult>, index: number): Played => ({
  tally: tallyIn(saved.cells[index]),
  checkpoints: saved.cells[index].checkpoints,
  checksums: saved.checksums?.[index] ?? {},
});

class Run implements Inquiry<RunResult> {
  private readonly cells: CellProgress[];
  private readonly results: CellResult[] = [];
  private readonly races: Races | undefined;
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
    this.races = racesOf(plan, earlier);
    this.gamesBefore = gamesIn(this.cells);
  }

  get work(): unknown {
    return this.races?.states;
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
    const options: PlayOptions = { ...controls, onWarning, onRows: rows && ((cell, text) => rows.append(cell, text)) };
    return this.races?.play(this.runner, cells, options) ?? this.runner.play(plan, cells, options);
  }

  /** A cell that has not changed is the same object as the last time. */
  result(brief?: boolean): RunResult {
    const { plan, results, exact, races } = this;
    const cells = this.cells.map(({ cell, games, played, stoppedBy: own }, index) => {
      const stoppedBy = races?.stopReason(index, games) ?? own;
      if (results[index]?.games === games && results[index].stoppedBy === stoppedBy) return results[index];
      results[index] = cellResult(
        identityOf(plan, cell),
        { ...played, stoppedBy },
        cellConfidence(plan.experiment),
        objectiveFor(plan),
      );
      if (exact[index] !== undefined) results[index].exact = checkAgainst(results[index], exact[index]);
      return results[index];
    });
    return runResult({ ...plan, warnings: plan.warnings.concat(this.warning ?? []) }, cells, brief, races);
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

/** Runs a finished race again from its start, since its decisions have to come out the same as well as its games. */
async function raceDifferences({ plan }: Job, runner: Runner, controls: Controls, saved: Saved<RunResult>) {
  const again = new Run({ ...plan, experiment: { ...plan.experiment, n: saved.experiment.n } }, runner, [], undefined);
  await again.pursue(controls);
  controls.signal?.throwIfAborted();
  const found = again.result();
  const decisions = ({ races = [] }: RunResult) =>
    new Map(races.flatMap(({ standings }) => standings.map(({ cell, ...standing }) => [cell, standing])));
  const [before, now] = [saved, found].map(decisions);

  return [
    ...mismatches(1, { seed: saved.seed }, plan.experiment),
    ...saved.cells.flatMap((cell, at) => [
      ...mismatches(at + 1, countsOf(cell), countsOf(found.cells[at])),
      ...mismatches(
        at + 1,
        { stoppedBy: cell.stoppedBy, ...before.get(at + 1) },
        { ...found.cells[at], ...now.get(at + 1) },
        ROUNDING,
      ),
    ]),
  ];
}

export const run: Question<RunResult> = {
  async begin(given, runner, controls, earlier) {
    // A race that makes no sense is refused before any long solve.
    if (given.plan.experiment.untilBest) fieldsOf(given.plan);
    const job = await prepareStrategies(withItsTracks(given), controls);
    const exact = controls.exact ? await exactBeside(job, controls) : (earlier?.cells.map((cell) => cell.exact) ?? []);
    return new Run(job.plan, runner, exact, earlier);
  },
  differences: (job, runner, controls, saved, inFull) =>
    inFull && saved.complete && saved.races !== undefined
      ? raceDifferences(job, runner, controls, saved)
      : differences(job, runner, controls, saved, inFull),
  restate(plan, saved) {
    const cells = saved.cells.map((cell, index) => ({
      ...cellResult(
        cell,
        { ...playedIn(saved, index), stoppedBy: cell.stoppedBy },
        cellConfidence(plan.experiment),
        objectiveFor(plan),
      ),
      exact: cell.exact,
    }));
    return runResult(plan, cells, false, racesOf(plan, saved));
  },
};
