import { InputError } from '../engine/errors.js';
import { keyOf } from '../engine/plain-data.js';
import { listed } from '../engine/words.js';
import { CellSolvers, type Purpose } from '../sim/exact/cell-solvers.js';
import { exactCell } from '../sim/exact/exact-cell.js';
import { solveFinding } from '../sim/exact/notes.js';
import { solvedCell } from '../sim/exact/solved-cell.js';
import type { Cell, StrategySpec } from '../sim/experiment/experiment.js';
import { type AnyRecord, provenanceOf, RECORD_FILE, writeRecord } from '../sim/record/record.js';
import type { ExactCell, ExactResult, SolvedCell, SolveResult } from '../sim/results.js';
import { identityOf } from '../sim/stats/cell-result.js';
import { findingOf } from '../sim/stats/finding.js';
import { exactGroups } from '../sim/stats/groups.js';
import { exactRoundRobins } from '../sim/stats/round-robin.js';
import { commonFields, partlyScored } from '../sim/stats/run-result.js';
import type { OddsIn } from '../solve/explore/odds.js';
import type { Job } from './job.js';
import type { CommandOptions, Options } from './options.js';
import type { Outcome } from './play-out.js';
import { type Mismatch, mismatches } from './reproduce.js';
import { claimFolder } from './run.js';

/** Calls `visit` for each cell in turn, with the cell's number in the progress of a larger experiment. */
async function eachCell<T>(
  { plan, sources }: Job,
  options: Options,
  purpose: Purpose,
  visit: (solvers: CellSolvers, cell: Cell) => Promise<T>,
) {
  const found: T[] = [];
  const { length } = plan.cells;
  const solvers = new CellSolvers(plan, sources, {
    purpose,
    maxStates: options.maxStates,
    signal: options.signal,
    onProgress: (task, done, total) =>
      options.onProgress?.(
        length === 1
          ? { stage: 'solving', task, done, total }
          : { stage: 'solving', task: 'Solving cells', done: found.length, total: length },
      ),
  });
  for (const cell of plan.cells) found.push(await visit(solvers, cell));
  return { found, prepared: solvers.prepared };
}

export async function withSolvedStrategies(job: Job, options: Options): Promise<Job> {
  const { found, prepared } = await eachCell(job, options, 'strategies', (solvers, cell) => solvers.lineupOf(cell));
  const indices = new Map<string, number>();
  const strategies: StrategySpec[] = [];
  const indexOf = (spec: StrategySpec): number => {
    const index = indices.get(keyOf(spec)) ?? strategies.push(spec) - 1;
    indices.set(keyOf(spec), index);
    return index;
  };
  const cells = job.plan.cells.map((cell, at) => ({ ...cell, lineup: found[at].map(indexOf) }));
  return { ...job, plan: { ...job.plan, strategies, prepared, cells } };
}

export async function exactCells(job: Job, options: CommandOptions): Promise<ExactCell[]> {
  const { found } = await eachCell(job, options, options.exact ? 'besideRun' : 'exact', async (solvers, cell) => {
    const lineup = await solvers.lineupOf(cell);
    const evaluations = [];
    for (const rotation of solvers.rotations(cell)) {
      evaluations.push(await solvers.solverFor(cell).evaluate(solvers.seated(cell, lineup, rotation) as OddsIn[]));
    }
    return exactCell(identityOf(job.plan, cell), cell.players, evaluations);
  });
  return found;
}

async function solvedCells(job: Job, options: Options): Promise<SolvedCell[]> {
  const { found } = await eachCell(job, options, 'solve', async (solvers, cell) => {
    const opponent = job.plan.strategies[cell.lineup[1]];
    if (opponent?.name === 'best-response')
      throw new InputError('The opponent must be a fixed strategy, which best-response is not.');
    return solvedCell(solvers, cell);
  });
  return found;
}

function isPartlyScored({ scores: [first], neverEnds }: ExactCell): boolean {
  return (
    first !== undefined && Object.values(first.chances).reduce((sum, chance) => sum + chance, neverEnds) < 1 - 1e-9
  );
}

function warningsOf({ plan }: Job, cells: readonly ExactCell[]): string[] {
  const unlisted = cells.flatMap((cell, index) =>
    cell.length !== null && Object.keys(cell.lengthChances).length === 0 ? [index + 1] : [],
  );
  const where = cells.length === 1 ? '' : ` in cell ${listed(unlisted, 'and', 5)}`;
  return [
    ...plan.warnings,
    ...(cells.some(isPartlyScored) ? [partlyScored('')] : []),
    ...(plan.experiment.maxSteps === null
      ? []
      : ['Exact answers follow every game to its end, so --max-steps does not apply.']),
    ...(unlisted.length === 0
      ? []
      : [`Games${where} can run too long to list their lengths. The chances and the mean are still exact.`]),
  ];
}

/** Sampling has no part in an exact answer, so a drawn seed must not make two equal results differ. */
const withoutSampling = (job: Job): Job => ({
  ...job,
  plan: { ...job.plan, experiment: { ...job.plan.experiment, seed: '' } },
});

async function exactResult(job: Job, options: Options): Promise<ExactResult> {
  const { experiment } = job.plan;
  const cells = await exactCells(job, options);
  const groups = experiment.roundRobin ? [] : exactGroups(cells);
  const roundRobins = experiment.roundRobin ? exactRoundRobins(cells) : [];
  const finding = findingOf({ experiment, cells, groups, roundRobins });
  return {
    kind: 'exact',
    ...commonFields(job.plan),
    finding,
    warnings: warningsOf(job, cells),
    cells,
    groups,
    roundRobins,
  };
}

async function solveResult(job: Job, options: Options): Promise<SolveResult> {
  const cells = await solvedCells(job, options);
  const finding = solveFinding(cells, job.plan.facts.actionName);
  return { kind: 'solve', ...commonFields(job.plan), finding, warnings: warningsOf(job, cells), cells };
}

export async function workOut(kind: 'exact', job: Job, options: CommandOptions): Promise<Outcome<ExactResult>>;
export async function workOut(kind: 'solve', job: Job, options: CommandOptions): Promise<Outcome<SolveResult>>;
export async function workOut(
  kind: 'exact' | 'solve',
  given: Job,
  options: CommandOptions,
): Promise<Outcome<ExactResult | SolveResult>> {
  const job = withoutSampling(given);
  const folder = await claimFolder(kind, job, options);
  try {
    const started = performance.now();
    const result = await (kind === 'exact' ? exactResult : solveResult)(job, options);
    const timing = { seconds: (performance.now() - started) / 1000, workers: 1 };
    if (folder === undefined) return { result, effort: { games: 0, ...timing, files: [] } };
    const record = { ...result, ...provenanceOf(kind, job.plan, job.sources, folder.path), timing };
    const { writeOutputs } = await import('../report/outputs.js');
    folder.clear([RECORD_FILE]);
    writeRecord(folder.path, record);
    const files = [RECORD_FILE, ...writeOutputs(folder.path, record)];
    return { result: { ...result, folder: folder.path }, effort: { games: 0, ...timing, files } };
  } finally {
    folder?.release();
  }
}

/** Equilibria need not be unique, so of a solution only the value has to come out the same. */
export async function workOutAgain(
  job: Job,
  record: Exclude<AnyRecord, { kind: 'run' }>,
  options: Options,
): Promise<Mismatch[]> {
  const figures = (cell: ExactCell | SolvedCell) => {
    const { winRate, winChances, drawChance, neverEnds, length } = cell;
    return 'value' in cell
      ? { value: cell.value }
      : { winRate, winChances, drawChance, neverEnds, meanLength: length?.mean };
  };
  const cells = record.kind === 'exact' ? await exactCells(job, options) : await solvedCells(job, options);
  return record.cells.flatMap((cell, index) => [...mismatches(index + 1, figures(cell), figures(cells[index]), 1e-9)]);
}
