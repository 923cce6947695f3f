import { type Controls, type Job, withPlan, withRunner } from '../../../analysis/job.js';
import type { Saved } from '../../../analysis/question.js';
import { questionOf } from '../../../analysis/questions.js';
import type { RunResult } from '../../../analysis/results.js';

const FIRST_GAMES = 1000;
/** The first stage shows how long a game takes, which is up to seconds where a strategy searches. */
const TRIAL_GAMES = { usual: 10, searching: 2 };
const STAGE_MS = { first: 60, longest: 1000 };

/** Two digits and zeros. */
function rounded(games: number): number {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(games)) - 1);
  return Math.ceil(games / unit) * unit;
}

/**
 * Plays a run as ever longer runs of the same games, each going on from the last. So all cells advance together, and
 * each result on the way is just what that number of games gives. The last is returned, and the others go to `onStage`.
 */
export function runInStages(given: Job, controls: Controls, onStage: (result: RunResult) => void): Promise<RunResult> {
  return withRunner(given, async (runner) => {
    const question = await questionOf('run', runner);
    const { n } = given.plan.experiment;
    const job = withPlan(given, (await question.begin(given, runner, controls)).plan);
    let earlier: Saved<RunResult> | undefined;
    let [games, played, allowed] = [
      Math.min(n, job.plan.forecast ? TRIAL_GAMES.searching : TRIAL_GAMES.usual),
      0,
      STAGE_MS.first,
    ];
    const began = performance.now();
    for (;;) {
      const started = performance.now();
      const stage = withPlan(job, { experiment: { ...job.plan.experiment, n: games } });
      const inquiry = await question.begin(stage, runner, controls, earlier);
      await inquiry.pursue({ signal: controls.signal });
      controls.signal?.throwIfAborted();
      const ended = performance.now();
      const result = inquiry.result();
      if (games === n) return result;

      const goesOn = result.cells.some(({ stoppedBy }) => stoppedBy === 'n');
      if (goesOn && (games >= FIRST_GAMES || ended - began > STAGE_MS.first * 2)) onStage(result);
      // The next stage adds to these tallies, and this result may yet be saved.
      earlier = structuredClone({ ...result, timing: { seconds: 0 }, checksums: inquiry.checksums });
      const time = Math.max(allowed, 5 * (performance.now() - ended));
      const more = ((games - played) * time) / Math.max(ended - started, 0.1);
      played = games;
      games = goesOn ? Math.min(n, rounded(games + Math.max(1, games / 20, Math.min(more, 99 * games)))) : n;
      if (played >= FIRST_GAMES || ended - began > STAGE_MS.longest) allowed = Math.min(2 * allowed, STAGE_MS.longest);
    }
  });
}
