import { joined } from '../../engine/joined.js';
import type { Objective } from '../../engine/objective.js';
import { SHARE } from '../../engine/objective.js';
import type { Cell, Plan } from '../../experiment/experiment.js';
import type { Played, StopReason } from '../../sim/cell-progress.js';
import type { Tally } from '../../sim/tally/tally.js';
import { meanOfSums, type Rate, spreadOf, wilson, wilsonAt } from '../../stats/intervals.js';
import { zFor } from '../../stats/tails.js';
import type { CellIdentity, CellResult } from '../results.js';
import { actionFigures } from './action-figures.js';
import { detailsOf } from './details.js';
import { sampledObjective } from './objective.js';
import { playerRate, seatRate } from './rates.js';

export function identityOf(plan: Plan, { rules, variant, swept, lineup }: Cell): CellIdentity {
  const strategies = lineup.map((index) => plan.strategies[index].label);
  return identity({ rules, variant, swept, strategies, team: plan.facts.cooperative });
}

export const identity = ({ rules, variant, swept, strategies, team }: CellIdentity): CellIdentity => ({
  rules,
  variant,
  swept,
  strategies,
  ...(team && { team }),
});

export const lossesIn = ({ games, unfinished, wins, draws }: Tally): number => games - unfinished - wins[0] - draws;

export function cellResult(
  cell: CellIdentity,
  { tally, stoppedBy, checkpoints }: Omit<Played, 'checksums'> & { stoppedBy: StopReason },
  confidence: number,
  objective: Objective = SHARE,
): CellResult {
  const { games, wins, unfinished, seatWins } = tally;
  const finished = games - unfinished;
  const estimate = ({ value, trials }: Rate) => wilsonAt(value, trials, zFor(confidence));
  const playerShares = games === 0 ? [] : wins.map((_, player) => estimate(playerRate(tally, player)));
  const metrics = tally.metrics.map(({ name, player, sum, sumOfSquares }) => {
    const { mean, low, high, sd } =
      finished === 0
        ? { mean: null, low: null, high: null, sd: null }
        : meanOfSums(BigInt(sum), BigInt(sumOfSquares), finished, confidence);
    return { name, player, mean, low, high, sd, sum, sumOfSquares };
  });
  const result = joined(joined(identity(cell), tally), {
    losses: lossesIn(tally),
    ...detailsOf(tally, confidence),
    stoppedBy,
    winRate: games === 0 ? null : wilson(wins[0], games, confidence),
    share: playerShares[0] ?? null,
    playerShares,
    seatShares: games === 0 ? [] : seatWins.map((_, seat) => estimate(seatRate(tally, seat))),
    length: spreadOf(tally.lengthCounts, confidence),
    metrics,
    scores: tally.scoreCounts.flatMap((counts) => spreadOf(counts, confidence) ?? []),
    checkpoints,
    ...(tally.actionSums && { actions: actionFigures(tally.actionSums, objective, confidence) }),
  });
  return joined(result, { objective: sampledObjective(result, objective, confidence) });
}
