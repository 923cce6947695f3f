import { InputError } from '../../engine/errors.js';
import { metricIn } from '../../engine/objective.js';
import { isUse, LEAST_USE } from '../../experiment/tuning/target.js';
import { UNCOUNTABLE } from '../../solve/refusals.js';
import type { Estimate } from '../../stats/intervals.js';
import { figureOf } from '../cell-view.js';
import { evaluatedCell } from '../exact.js';
import { type Controls, type Job, withPlan } from '../job.js';
import type { ExactCell, SolvedCell } from '../solving/cell-results.js';
import { CellSolvers } from '../solving/cell-solvers.js';
import { exactView } from '../solving/exact-view.js';
import { solvedCell } from '../solving/solved-cell.js';
import { measuresOf } from './aims.js';
import { type Gauge, isSkip, type Outcome, type Request, readingOf } from './gauge.js';
import { type RuleSets, unlessDeclined } from './rule-sets.js';

/** A chance this small is what the solver cut off. */
const ROUNDING = 1e-9;

/** The interval is from the least to the most that any optimal play has. */
function useIn({ use: [used = {}], useRange }: SolvedCell, measure: string): Estimate | undefined {
  const uses = Object.entries(used).map(([name, value]) => {
    const { least, most } = useRange?.[0][name] ?? { least: value, most: value };
    const isOne = most - least < 1e-6;
    return { name, value, low: isOne ? value : Math.min(least, value), high: isOne ? value : Math.max(most, value) };
  });
  const wanted = uses.filter(({ name }) => measure === LEAST_USE || measure === `use.${name}`);
  const least = (end: keyof Estimate) => Math.min(...wanted.map((each) => each[end]));
  if (wanted.length > 0) return { value: least('value'), low: least('low'), high: least('high') };
  return uses.length > 0 ? { value: 0, low: 0, high: 0 } : undefined;
}

function figureIn(cell: ExactCell | SolvedCell, measure: string): Estimate | undefined {
  if ('use' in cell && isUse(measure)) return useIn(cell, measure);
  const why = cell.metrics?.find(({ name }) => name === metricIn(measure))?.whyUnknown;
  if (why === 'notes' || why === 'structure')
    throw new InputError(`${measure} cannot be worked out exactly: it ${UNCOUNTABLE[why]}. Leave out --exact.`);
  const value = figureOf(exactView({ ...cell, objective: undefined }, 0), measure)?.value;
  return value === undefined ? undefined : { value, low: value, high: value };
}

/** Measures rule sets by working them out, and solves each anew for the strategies that need it. */
export function exactGauge(job: Job, ruleSets: RuleSets, controls: Controls): Gauge {
  const measures = measuresOf(job.plan.experiment);

  async function workOut({ varied }: Request): Promise<Outcome> {
    const setup = ruleSets.trySetUp(varied);
    if (isSkip(setup)) return setup;
    const plan = ruleSets.planOf([setup]);
    const solves = measures.some(isUse);
    const solvers = new CellSolvers(withPlan(job, plan), solves ? 'solve' : 'besideRun', controls);
    const cell = await unlessDeclined<ExactCell>(
      varied,
      solves ? solvedCell(solvers, plan.cells[0]) : evaluatedCell(solvers, plan.cells[0]),
    );
    if (isSkip(cell)) return cell;
    if (cell.neverEnds > ROUNDING) {
      const message = `${Number((100 * cell.neverEnds).toPrecision(3))}% of games never end.`;
      return { why: 'endless', message, games: 0 };
    }
    return readingOf(measures, (measure) => figureIn(cell, measure), { games: 0, unfinished: 0 });
  }

  return async (requests, found) => {
    for (const [index, request] of requests.entries()) {
      controls.signal?.throwIfAborted();
      found(index, await workOut(request));
    }
  };
}
