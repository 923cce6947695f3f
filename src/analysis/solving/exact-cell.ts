import { average } from 'simple-statistics';
import { shareOf } from '../../engine/ending.js';
import type { Seatings } from '../../engine/seatings.js';
import { zeros } from '../../sim/tally/parts/part.js';
import type { Evaluation } from '../../solve/evaluate/evaluate.js';
import { marginOf } from '../../solve/goal.js';
import type { MetricMean } from '../../solve/metric-means.js';
import { type Counts, quantile, sortedCounts } from '../../stats/intervals.js';
import type { CellIdentity } from '../results.js';
import type { ExactCell, ExactSpread } from './cell-results.js';

/** Lengths past the point where this little is left are not listed; they count towards the tail. */
const UNLISTED = 1e-12;
/** A sum of chances can pass 1 in its last digit. */
const asChance = (sum: number): number => Math.min(1, sum);

/** As a part of the mean's square: a variance this small is rounding, which a square root would make visible. */
const ROUNDING = 1e-14;

function spread(chances: Counts, total: number, [sum, squares]: readonly number[]): ExactSpread {
  const mean = sum / total;
  // A cumulative chance that is exactly a half must not miss it by rounding.
  const [median, p99] = [50, 99].map((percent) => quantile(sortedCounts(chances), total * (1 - 1e-12), percent));
  const variance = squares / total - mean * mean;
  return { mean, sd: variance <= ROUNDING * mean * mean ? 0 : Math.sqrt(variance), median, p99 };
}

function listedLengths(evaluations: readonly Evaluation[]): { lengthChances: Counts; unlisted: number } {
  const all: number[] = [];
  for (const { lengthChances } of evaluations) {
    if (lengthChances === undefined) return { lengthChances: {}, unlisted: 0 };
    for (const [length, chance] of lengthChances.entries())
      all[length] = (all[length] ?? 0) + chance / evaluations.length;
  }
  let unlisted = 0;
  while (all.length > 0 && unlisted + all[all.length - 1] < UNLISTED) unlisted += all.pop() ?? 0;
  return { lengthChances: Object.fromEntries([...all.entries()].filter(([, chance]) => chance > 0)), unlisted };
}

type Counted = Evaluation & { metrics: readonly MetricMean[] };

/** Turns the seats of each rotation into players. */
function metricsOver(seatings: Seatings, evaluations: readonly Counted[]): MetricMean[] {
  return evaluations[0].metrics.map(({ name, player }, column) => {
    const own = evaluations.map(
      ({ metrics }, rotation) =>
        metrics[player === null ? column : column - (player - 1) + seatings.seatOf(player - 1, rotation)],
    );
    const unknown = own.find(({ mean }) => mean === null);
    return { ...(unknown ?? { mean: average(own.map(({ mean }) => mean ?? 0)) }), name, player };
  });
}

/** `evaluations` go by seat rotation, and count equally. */
export function exactCell(identity: CellIdentity, seatings: Seatings, evaluations: readonly Counted[]): ExactCell {
  const { players } = seatings;
  const [winChances, playerShares, seatShares] = [zeros(players), zeros(players), zeros(players)];
  const scoreChances: Counts[] = [];
  let [drawChance, lossChance, ends, scored, margins] = [0, 0, 0, 0, 0];
  evaluations.forEach(({ endings }, rotation) => {
    for (const { ending, chance: whole } of endings) {
      const chance = whole / evaluations.length;
      ends += chance;
      if (ending.scores !== undefined && players > 1) {
        scored += chance;
        margins += chance * marginOf(ending.scores, seatings.seatOf(0, rotation));
      }
      if (ending.drawn) drawChance += chance;
      else if (!ending.seats.includes(seatings.seatOf(0, rotation))) lossChance += chance;
      for (let seat = 0; seat < players; seat++) {
        const player = seatings.playerIn(seat, rotation);
        if (!ending.drawn && ending.seats.includes(seat)) winChances[player] += chance;
        playerShares[player] += chance * shareOf(ending, seat);
        seatShares[seat] += chance * shareOf(ending, seat);
        if (ending.scores === undefined) continue;
        scoreChances[player] ??= {};
        scoreChances[player][ending.scores[seat]] = (scoreChances[player][ending.scores[seat]] ?? 0) + chance;
      }
    }
  });
  const mean = (read: (evaluation: Evaluation) => number) => average(evaluations.map(read));
  const { lengthChances, unlisted } = listedLengths(evaluations);
  const moments = [0, 1].map((power) => mean(({ lengthMoments }) => lengthMoments[power]));
  return {
    ...identity,
    winRate: { value: asChance(winChances[0]) },
    share: { value: asChance(playerShares[0]) },
    winChances: winChances.map(asChance),
    playerShares: playerShares.map(asChance),
    seatShares: seatShares.map(asChance),
    drawChance: asChance(drawChance),
    lossChance: asChance(lossChance),
    neverEnds: asChance(mean(({ neverEnds }) => neverEnds)),
    length: ends === 0 ? null : spread(lengthChances, ends, moments),
    lengthChances,
    tail: mean(({ tail }) => tail) + unlisted,
    scores: scoreChances.map((chances) => {
      const moment = (power: number) =>
        sortedCounts(chances).reduce((sum, [score, chance]) => sum + chance * score ** power, 0);
      return { ...spread(chances, moment(0), [moment(1), moment(2)]), chances };
    }),
    states: Math.max(...evaluations.map(({ states }) => states)),
    margin: scored === 0 ? null : margins / scored,
    metrics: metricsOver(seatings, evaluations),
  };
}
