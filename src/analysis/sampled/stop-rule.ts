import { isRate, type Objective, SHARE } from '../../engine/objective.js';
import type { ResolvedExperiment } from '../../experiment/experiment.js';
import type { Goal, StopRule } from '../../sim/cell-progress.js';
import type { Tally } from '../../sim/tally/tally.js';
import { halfWidth } from '../../stats/intervals.js';
import { restsOnFew } from '../../stats/leaning-mean.js';
import { levelAtEachLook } from '../../stats/repeated-tests.js';
import type { Scorecard } from '../compare/scorecard.js';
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
export const MOST_GAMES_WITHOUT = 1_000_000;

/** Whether so many games never end that playing on is a waste, unless the user chose the cap. */
export const isStuck = ({ unfinished, games }: Scorecard, { maxSteps }: ResolvedExperiment): boolean =>
  maxSteps === null && unfinished > games / 2;

/** Whether the objective rests on too few games for a narrow interval to be trusted. */
export const isRough = ({ objectiveSums: sums }: Scorecard, { measure }: Objective): boolean =>
  !isRate(measure) && sums !== undefined && restsOnFew(momentsIn(sums));

/** The level that a cell's intervals are worked out at. In a race they have to hold wherever the cell stops. */
export const cellConfidence = ({ confidence, untilBest }: ResolvedExperiment): number =>
  untilBest ? levelAtEachLook(confidence) : confidence;

/** How closely a cell knows what `precision` is about: the objective or, where none is given, the win rate. */
export function reachOf(cell: CellResult, objective: Objective): number {
  const { value = null, low = null, high = null } = (objective === SHARE ? cell.winRate : cell.objective) ?? {};
  return value === null || low === null || high === null ? Infinity : halfWidth({ value, low, high });
}

/** A run's games: all of them, unless the objective is known well enough sooner, or most games never end. */
export function goalOf(experiment: ResolvedExperiment, objective = SHARE): Goal {
  const { n, precision, confidence } = experiment;
  const known = new WeakMap<Tally, { games: number; reach: number }>();
  const reach = (tally: Tally): number => {
    const last = known.get(tally);
    if (last?.games === tally.games) return last.reach;
    const bare = { ...tally, ...BESIDE_THE_OBJECTIVE };
    const cell = cellResult(NAMELESS, { tally: bare, stoppedBy: 'n', checkpoints: [] }, confidence, objective);
    known.set(tally, { games: tally.games, reach: reachOf(cell, objective) });
    return reachOf(cell, objective);
  };
  const stop: StopRule = {
    reason(tally) {
      if (isStuck(tally, experiment) && tally.games < n) return 'unfinished';
      if (precision === null) return undefined;
      if (reach(tally) === Infinity && tally.games >= MOST_GAMES_WITHOUT) return 'n';
      return reach(tally) <= precision && !isRough(tally, objective) ? 'precision' : undefined;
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
