import { isRate, type Objective, SHARE } from '../../engine/objective.js';
import type { ResolvedExperiment } from '../../experiment/experiment.js';
import type { Goal, StopRule } from '../../sim/cell-progress.js';
import type { Tally } from '../../sim/tally/tally.js';
import { halfWidth } from '../../stats/intervals.js';
import { restsOnFew } from '../../stats/leaning-mean.js';
import type { CellResult } from '../results.js';
import { cellResult } from './cell-result.js';
import { momentsIn } from './objective.js';

const NAMELESS = { rules: {}, variant: null, swept: {}, strategies: [] };
/** The parts of a tally that no objective is read from, which are too costly to work out at every checkpoint. */
const BESIDE_THE_OBJECTIVE: Partial<Tally> = {
  scoreCounts: [],
  metrics: [],
  distributions: undefined,
  course: undefined,
  actionSums: undefined,
};
/** With no score in this many games, more games are unlikely to pin the mean down. */
const MOST_GAMES_WITHOUT = 1_000_000;

/** How closely a cell knows what `precision` is about: the objective or, where none is given, the win rate. */
export function reachOf(cell: CellResult, objective: Objective): number {
  const { value = null, low = null, high = null } = (objective === SHARE ? cell.winRate : cell.objective) ?? {};
  return value === null || low === null || high === null ? Infinity : halfWidth({ value, low, high });
}

/** A run's games: all of them, unless the objective is known well enough sooner, or most games never end. */
export function goalOf({ n, precision, confidence, maxSteps }: ResolvedExperiment, objective = SHARE): Goal {
  const known = new WeakMap<Tally, { games: number; reach: number }>();
  const reach = (tally: Tally): number => {
    const last = known.get(tally);
    if (last?.games === tally.games) return last.reach;
    const bare = { ...tally, ...BESIDE_THE_OBJECTIVE };
    const cell = cellResult(NAMELESS, { tally: bare, stoppedBy: 'n', checkpoints: [] }, confidence, objective);
    known.set(tally, { games: tally.games, reach: reachOf(cell, objective) });
    return reachOf(cell, objective);
  };
  const isRough = ({ objectiveSums: sums }: Tally) =>
    !isRate(objective.measure) && sums !== undefined && restsOnFew(momentsIn(sums));
  const stop: StopRule = {
    reason(tally) {
      if (maxSteps === null && tally.unfinished > tally.games / 2 && tally.games < n) return 'unfinished';
      if (precision === null) return undefined;
      if (reach(tally) === Infinity && tally.games >= MOST_GAMES_WITHOUT) return 'n';
      return reach(tally) <= precision && !isRough(tally) ? 'precision' : undefined;
    },
    expectedGames(tally) {
      if (precision === null) return n;
      // With every game alike, the interval shrinks far faster than this supposes.
      const { objectiveSums: sums, wins, games } = tally;
      const varies = sums === undefined ? wins[0] % games > 0 : sums.least < sums.most;
      return varies && reach(tally) < Infinity ? 0.9 * games * (reach(tally) / precision) ** 2 : 0;
    },
  };
  return { first: 1, count: n, stop };
}
