import { InputError, RunError } from '../engine/errors.js';
import { keyOf } from '../engine/plain-data.js';
import { grouped, listed, plural } from '../engine/words.js';
import { CellSolvers, type Purpose } from '../sim/exact/cell-solvers.js';
import { exactCell } from '../sim/exact/exact-cell.js';
import { solveFinding } from '../sim/exact/notes.js';
import { solvedCell } from '../sim/exact/solved-cell.js';
import type { Cell, StrategySpec } from '../sim/experiment/experiment.js';
import type { RunFolder } from '../sim/record/folder.js';
import { type AnyRecord, provenanceOf, RECORD_FILE, writeRecord } from '../sim/record/record.js';
import type { ExactCell, ExactResult, SolvedCell, SolveResult } from '../sim/results.js';
import { identityOf } from '../sim/stats/cell-result.js';
import { findingOf } from '../sim/stats/finding.js';
import { exactGroups } from '../sim/stats/groups.js';
import { exactRoundRobins } from '../sim/stats/round-robin.js';
import { commonFields, partlyScored } from '../sim/stats/run-result.js';
import type { OddsIn } from '../solve/explore/odds.js';
import { claimFolder, goesOn } from './claim.js';
import type { Job } from './job.js';
import { type Mismatch, mismatches } from './mismatches.js';
import type { CommandOptions, Options } from './options.js';
import type { Outcome } from './play-out.js';
import { SavePace } from './save-pace.js';
import { goneDifferently } from './saved-games.js';

type Kind = 'exact' | 'solve';
type ExactRecord = Exclude<AnyRecord, { kind: 'run' }>;

/** Adds to `found` what `visit` makes of each cell that it lacks, with the cell's number in the progress. */
async function eachCell<T>(
  { plan, sources }: Job,
  options: Options,
  purpose: Purpose,
  visit: (solvers: CellSolvers, cell: Cell) => Promise<T>,
  found: T[] = [],
) {
  const { length } = plan.cells;
  let reported = -Infinity;
  const report = () => {
    reported = performance.now();
    options.onProgress?.({ stage: 'solving', task: 'Solving cells', done: found.length, total: length });
  };
  const solvers = new CellSolvers(plan, sources, {
    purpose,
    maxStates: options.maxStates,
    signal: options.signal,
    onProgress: (task, done, total) =>
      length === 1 ? options.onProgress?.({ stage: 'solving', task, done, total }) : report(),
  });
  for (const cell of plan.cells.slice(found.length)) {
    options.signal?.throwIfAborted();
    found.push(await visit(solvers, cell));
    if (length > 1 && (found.length === 1 || performance.now() - reported > 100)) report();
  }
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

async function evaluatedCell(solvers: CellSolvers, cell: Cell): Promise<ExactCell> {
  const lineup = await solvers.lineupOf(cell);

  const evaluations = [];
  for (const rotation of solvers.rotations(cell)) {
    evaluations.push(await solvers.solverFor(cell).evaluate(solvers.seated(cell, lineup, rotation) as OddsIn[]));
  }
  return exactCell(identityOf(solvers.plan, cell), cell.players, evaluations);
}

function optimalCell(solvers: CellSolvers, cell: Cell): Promise<SolvedCell> {
  if (solvers.plan.strategies[cell.lineup[1]]?.name === 'best-response')
    throw new InputError('The opponent must be a fixed strategy, which best-response is not.');

  return solvedCell(solvers, cell);
}

const CELL_OF = { exact: evaluatedCell, solve: optimalCell };

export const exactCells = async (job: Job, options: Options): Promise<ExactCell[]> =>
  (await eachCell(job, options, 'besideRun', evaluatedCell)).found;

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

/** Cells that are still to come could overturn any ranking, so a partial result has none. */
function resultOf(kind: Kind, job: Job, cells: ExactCell[]): ExactResult | SolveResult {
  const { experiment, facts } = job.plan;
  const complete = cells.length === job.plan.cells.length;
  const partial = `There is no answer yet: ${grouped(cells.length)} of ${plural(job.plan.cells.length, 'cell')} are worked out.`;
  const common = { ...commonFields(job.plan), complete, warnings: warningsOf(job, cells) };
  if (kind === 'solve') {
    const solved = cells as SolvedCell[];
    return { kind, ...common, finding: complete ? solveFinding(solved, facts.actionName) : partial, cells: solved };
  }
  const groups = complete && !experiment.roundRobin ? exactGroups(cells) : [];
  const roundRobins = complete && experiment.roundRobin ? exactRoundRobins(cells) : [];
  const finding = complete ? findingOf({ experiment, cells, groups, roundRobins }) : partial;
  return { kind, ...common, finding, cells, groups, roundRobins };
}

/** Works out the cells that `earlier` lacks. With a folder, the finished ones outlive an abort or a failure. */
async function workOn(
  kind: Kind,
  job: Job,
  folder: RunFolder | undefined,
  earlier: Pick<ExactRecord, 'cells' | 'timing' | 'complete'> | undefined,
  options: CommandOptions,
): Promise<Outcome<ExactResult | SolveResult>> {
  const cells: ExactCell[] = earlier?.complete === false ? [...earlier.cells] : [];
  const started = performance.now() - (cells.length > 0 ? 1000 * (earlier?.timing.seconds ?? 0) : 0);
  const timing = () => ({ seconds: (performance.now() - started) / 1000, workers: 1 });
  let saved = cells.length;
  const save = (to: RunFolder): AnyRecord => {
    const provenance = provenanceOf(kind, job.plan, job.sources, to.path);
    const pending = job.plan.cells.slice(cells.length);
    const plan = { ...provenance.plan, lineups: provenance.plan.lineups.slice(0, cells.length), pending };
    const record = { ...resultOf(kind, job, cells), ...provenance, plan, timing: timing() };
    to.clear([RECORD_FILE]);
    writeRecord(to.path, record);
    saved = cells.length;
    return record;
  };
  // A part of the answer must not take the place of the whole.
  const keeper = earlier?.complete ? undefined : folder;
  const pace = new SavePace(() => keeper && cells.length > saved && save(keeper));
  try {
    const onProgress: Options['onProgress'] = (progress) => {
      pace.ifDue();
      options.onProgress?.(progress);
    };
    await eachCell(job, { ...options, onProgress }, kind, CELL_OF[kind], cells);
  } catch (error) {
    if (keeper === undefined || cells.length === 0) throw error;
    pace.now();
    if (error instanceof InputError || error instanceof RunError) throw Object.assign(error, { folder: keeper.path });
    if (!options.signal?.aborted) throw error;
  }
  const result = resultOf(kind, job, cells);
  const { writeOutputs } = folder ? await import('../report/outputs.js') : {};
  const files = folder && writeOutputs ? [RECORD_FILE, ...writeOutputs(folder.path, save(folder))] : [];
  return { result: { ...result, ...(folder && { folder: folder.path }) }, effort: { games: 0, ...timing(), files } };
}

/** Finishes an interrupted result. Users' code first has to give its first cell again or, `inFull`, every cell. */
export async function workOnFrom(
  job: Job,
  record: ExactRecord,
  folder: RunFolder,
  options: CommandOptions,
  inFull = false,
): Promise<Outcome<ExactResult | SolveResult>> {
  const checked = inFull ? record.cells.length : Number(job.sources.hasUserCode);
  const [mismatch] = await workOutAgain(job, record, options, checked);
  if (mismatch !== undefined) throw goneDifferently('cells', mismatch);
  return workOn(record.kind, job, folder, { ...record, complete: false }, options);
}

export async function workOut(kind: 'exact', job: Job, options: CommandOptions): Promise<Outcome<ExactResult>>;
export async function workOut(kind: 'solve', job: Job, options: CommandOptions): Promise<Outcome<SolveResult>>;
export async function workOut(
  kind: 'exact' | 'solve',
  given: Job,
  options: CommandOptions,
): Promise<Outcome<ExactResult | SolveResult>> {
  const job = withoutSampling(given);
  const claim = await claimFolder(kind, job, options);
  const { folder, earlier } = claim ?? {};
  try {
    if (claim === undefined || earlier === undefined || earlier.kind === 'run')
      return await workOn(kind, job, folder, undefined, options);
    if (!goesOn(claim, job, options))
      return await workOn(kind, job, folder, earlier.complete ? earlier : undefined, options);
    options.onNotice?.(
      `This was interrupted before, so it goes on from ${plural(earlier.cells.length, 'saved cell')}.`,
    );
    return await workOnFrom(job, earlier, claim.folder, options);
  } finally {
    folder?.release();
  }
}

/** Equilibria need not be unique, so of a solution only the value has to come out the same. */
export async function workOutAgain(
  job: Job,
  record: ExactRecord,
  options: Options,
  count = record.cells.length,
): Promise<Mismatch[]> {
  const figures = (cell: ExactCell | SolvedCell) => {
    const { winRate, winChances, drawChance, neverEnds, length } = cell;
    return 'value' in cell
      ? { value: cell.value }
      : { winRate, winChances, drawChance, neverEnds, meanLength: length?.mean };
  };
  const some = { ...job, plan: { ...job.plan, cells: job.plan.cells.slice(0, count) } };
  const { found } = await eachCell<ExactCell>(some, options, record.kind, CELL_OF[record.kind]);
  return found.flatMap((cell, index) => [...mismatches(index + 1, figures(record.cells[index]), figures(cell), 1e-9)]);
}
