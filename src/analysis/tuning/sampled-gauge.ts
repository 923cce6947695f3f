import { GameFault } from '../../engine/errors.js';
import { keyOf } from '../../engine/plain-data.js';
import { nextTurn } from '../../engine/portable.js';
import { grouped } from '../../engine/words.js';
import { DEFAULT_MAX_STEPS, type Plan, specsOf } from '../../experiment/experiment.js';
import { CellProgress } from '../../sim/cell-progress.js';
import type { Runner } from '../../sim/runner.js';
import type { Tally } from '../../sim/tally/tally.js';
import { isSolved, strategiesOf } from '../../strategies/catalogue.js';
import { type Controls, type Job, withPlan } from '../job.js';
import { prepareStrategies } from '../prepare.js';
import { measuresOf } from './aims.js';
import { playWords } from './commands.js';
import { type Gauge, isSkip, type Outcome, type Request, readingOf, type Skip } from './gauge.js';
import { blamed, type RuleSets, type Setup, unlessDeclined } from './rule-sets.js';
import { sampledFigure } from './sampled-figures.js';

/** What is played at once, and so saved at once. Solved strategies are large. */
const MOST_AT_ONCE = { plain: 400, solved: 24 };
/** With more of its games unfinished than this, a rule set's games do not end. */
const MOST_UNFINISHED = 0.01;

type Ready = Setup & { prepared: Plan['prepared'] };

function outcomeOf(tally: Tally, { experiment }: Plan): Outcome {
  const { games, unfinished } = tally;
  if (unfinished > MOST_UNFINISHED * games) {
    const steps = grouped(experiment.maxSteps ?? DEFAULT_MAX_STEPS);
    const message = `${grouped(unfinished)} of ${grouped(games)} games had not ended after ${steps} steps.`;
    return { why: 'endless', message, games };
  }
  const figureOf = (measure: string) => sampledFigure(tally, measure, experiment.confidence);
  return readingOf(measuresOf(experiment), figureOf, tally);
}

/** Measures rule sets by playing them. */
export function sampledGauge(job: Job, ruleSets: RuleSets, runner: Runner, controls: Controls): Gauge {
  const catalogue = strategiesOf(ruleSets.game);
  const solves = job.plan.strategies.some(({ name = '' }) => isSolved(catalogue[name]));
  const atOnce = MOST_AT_ONCE[solves ? 'solved' : 'plain'];

  const recent = new Map<string, Ready | Skip>();

  async function prepare({ varied }: Request): Promise<Ready | Skip> {
    const setup = ruleSets.trySetUp(varied);
    if (isSkip(setup)) return setup;
    if (!solves) return { ...setup, prepared: {} };
    const solved = await unlessDeclined(varied, prepareStrategies(withPlan(job, ruleSets.planOf([setup])), controls));
    if (isSkip(solved)) return solved;
    return { ...setup, specs: specsOf(solved.plan, solved.plan.cells[0]), prepared: solved.plan.prepared };
  }

  async function readied(request: Request): Promise<Ready | Skip> {
    const key = keyOf(request.varied);
    const ready = recent.get(key) ?? (await prepare(request));
    recent.delete(key);
    recent.set(key, ready);
    if (recent.size > 2 * atOnce) recent.delete(recent.keys().next().value as string);
    return ready;
  }

  async function play(requests: readonly Request[], setups: readonly Ready[]): Promise<Tally[]> {
    const plan = { ...ruleSets.planOf(setups), prepared: Object.assign({}, ...setups.map(({ prepared }) => prepared)) };
    // Every other measure is in every tally.
    const maximize = measuresOf(job.plan.experiment).includes('margin') ? 'margin' : 'share';
    const cells = plan.cells.map((cell, at) => new CellProgress(cell, requests[at]));
    await runner.play({ ...plan, experiment: { ...plan.experiment, maximize } }, cells, controls).catch((error) => {
      if (!(error instanceof GameFault) || error.cell === undefined) throw error;
      const setup = setups[error.cell - 1];
      const [what, ...flags] = playWords(job, ruleSets, setup) ?? [];
      error.replay = what === undefined ? [] : [what, String(error.game), ...flags, '--seed', plan.experiment.seed];
      throw blamed(error, setup.varied);
    });
    controls.signal?.throwIfAborted();
    return cells.map(({ played }) => played.tally);
  }

  return async (requests, found) => {
    for (let start = 0; start < requests.length; start += atOnce) {
      const playable: { index: number; setup: Ready }[] = [];
      for (let index = start; index < Math.min(start + atOnce, requests.length); index++) {
        const setup = await readied(requests[index]);
        if (isSkip(setup)) found(index, setup);
        else playable.push({ index, setup });
      }
      // Refusals alone would never let Ctrl-C in.
      await nextTurn();
      controls.signal?.throwIfAborted();
      if (playable.length === 0) continue;
      const tallies = await play(
        playable.map(({ index }) => requests[index]),
        playable.map(({ setup }) => setup),
      );
      for (const [at, { index }] of playable.entries()) found(index, outcomeOf(tallies[at], job.plan));
    }
  };
}
