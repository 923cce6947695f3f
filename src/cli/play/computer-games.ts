import { type Job, withRunner } from '../../analysis/job.js';
import { goalOf } from '../../analysis/sampled/stop-rule.js';
import { Match } from '../../engine/match.js';
import { DEFAULT_MAX_STEPS } from '../../experiment/experiment.js';
import { matchFor } from '../../experiment/players.js';
import { nodeHost } from '../../node/host.js';
import type { CommandOptions } from '../../node/options.js';
import { CellProgress } from '../../sim/cell-progress.js';
import { type GameResult, gameResult } from '../../sim/game-result.js';
import { playGame } from '../../sim/spot-check.js';
import type { Tally } from '../../sim/tally/tally.js';
import type { Range } from '../../sim/task.js';

export const RESULTS_SHOWN = 100;
/** More threads than one take longer to start than this many games take to play. */
const MOST_GAMES_FOR_ONE_THREAD = 10_000;

/** Tells `show` the first results of these games. The tally has fewer games after an abort, or if most do not finish. */
export async function playByComputer(
  job: Job,
  { first, count }: Range,
  show: (game: number, result: GameResult) => void,
  options: CommandOptions,
): Promise<Tally> {
  const { plan, sources } = job;
  const match = matchFor(Match, plan, plan.cells[0], sources);
  for (let game = first; game < first + Math.min(count, RESULTS_SHOWN); game++) {
    sources.guard.run(() => playGame(match, game, plan.experiment.maxSteps ?? DEFAULT_MAX_STEPS));
    show(game, gameResult(match.ending(), match));
  }
  const goal = { ...goalOf({ ...plan.experiment, n: count, precision: null }), first };
  const shown = new CellProgress(plan.cells[0], { ...goal, count: Math.min(count, RESULTS_SHOWN) });
  const host = nodeHost(count > MOST_GAMES_FOR_ONE_THREAD ? options : { ...options, workers: 1 });
  await withRunner({ ...job, host }, async (runner) => {
    // The games that were shown are counted however soon Ctrl-C comes.
    await runner.play(plan, [shown]);
    await runner.play(plan, [new CellProgress(shown.cell, goal, shown.played)], options);
  });
  return shown.played.tally;
}
