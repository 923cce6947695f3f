import { withPlan } from '../../src/analysis/job.js';
import { run, runResult } from '../../src/analysis/run.js';
import { cellResult, identityOf } from '../../src/analysis/sampled/cell-result.js';
import { Match } from '../../src/engine/match.js';
import { Streams } from '../../src/engine/random/streams.js';
import { RuleSet } from '../../src/engine/ruleset.js';
import { DEFAULT_MAX_STEPS } from '../../src/experiment/experiment.js';
import { objectiveFor } from '../../src/experiment/objective.js';
import { playerFor } from '../../src/experiment/players.js';
import { seatingsFor } from '../../src/experiment/seating.js';
import { openJob } from '../../src/node/open-job.js';
import { worded } from '../../src/report/words/worded.js';
import { Ledger } from '../../src/sim/ledger.js';
import { PlainPlayer } from '../../src/sim/plain-player.js';
import { Runner } from '../../src/sim/runner.js';
import { ThisThread } from '../../src/sim/this-thread.js';
import { times } from './chance.js';

/** The results of an experiment under the seeds 1 to `seeds`. It is planned and set up once, to keep that quick. */
export async function underSeeds(seeds, experiment) {
  const { plan, sources } = await openJob(experiment, {}, {});
  const { n, confidence } = plan.experiment;
  const objective = objectiveFor(plan);
  const tables = plan.cells.map((cell) => {
    const ruleSet = new RuleSet(sources.game(plan.game), cell.rules);
    return { cell, ruleSet, players: cell.lineup.map((at) => playerFor(plan.strategies[at], ruleSet, sources, {})) };
  });
  return times(seeds, (index) => {
    const streams = new Streams(String(index + 1));
    const cells = tables.map(({ cell, ruleSet, players }) => {
      const match = new Match(ruleSet, players, streams, seatingsFor(plan.experiment, cell.players));
      const player = new PlainPlayer(match, DEFAULT_MAX_STEPS, new Ledger(match, objective.measure));
      const { tally } = player.play({ first: 1, count: n }, Infinity);
      return cellResult(identityOf(plan, cell), { tally, stoppedBy: 'n', checkpoints: [] }, confidence, objective);
    });
    return worded(runResult(plan, cells));
  });
}

export const shareWhere = (items, holds) => items.filter(holds).length / items.length;
export const coverage = (intervals, exact) => shareWhere(intervals, ({ low, high }) => low <= exact && exact <= high);

/** The same for runs that decide when to stop, and so need the real runner. The results have no words. */
export async function stoppingUnderSeeds(seeds, experiment) {
  const job = await openJob({ ...experiment, engine: 'plain' }, {}, {});
  const runner = new Runner(async () => new ThisThread(job.sources));
  const results = [];
  for (let seed = 1; seed <= seeds; seed++) {
    const inquiry = await run.begin(
      withPlan(job, { experiment: { ...job.plan.experiment, seed: String(seed) } }),
      runner,
      {},
    );
    await inquiry.pursue({});
    results.push(inquiry.result());
  }
  return results;
}
