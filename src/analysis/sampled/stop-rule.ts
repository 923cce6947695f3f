import type { ResolvedExperiment } from '../../experiment/experiment.js';
import type { Goal, StopRule } from '../../sim/cell-progress.js';
import type { Tally } from '../../sim/tally/tally.js';
import { halfWidth, wilson } from '../../stats/intervals.js';

/** A run's games: all of them, unless the win rate is known well enough sooner, or most games never end. */
export function goalOf({ n, precision, confidence, maxSteps }: ResolvedExperiment): Goal {
  const reach = ({ wins, games }: Tally) => halfWidth(wilson(wins[0], games, confidence));
  const stop: StopRule = {
    reason(tally) {
      if (maxSteps === null && tally.unfinished > tally.games / 2 && tally.games < n) return 'unfinished';
      return precision !== null && reach(tally) <= precision ? 'precision' : undefined;
    },
    expectedGames(tally) {
      if (precision === null) return n;
      // With all wins or none, the interval shrinks far faster than this supposes.
      return tally.wins[0] % tally.games > 0 ? 0.9 * tally.games * (reach(tally) / precision) ** 2 : 0;
    },
  };
  return { first: 1, count: n, stop };
}
