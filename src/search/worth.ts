import type { BaseTable } from '../engine/base-table.js';
import { DRAWN, UNDER_WAY } from '../engine/ending.js';
import { COUNTERS_PER_METRIC, WHOLE_GAME } from '../engine/metrics.js';
import { lowestWins, metricIn, type Objective, SHARE, signOf } from '../engine/objective.js';
import type { RuleSet } from '../engine/ruleset.js';

/** An imagined game, where it ended or was cut off. Its length and metrics count from where it was taken up. */
export interface Outcome extends Pick<BaseTable, 'result' | 'scored' | 'scores'> {
  length: number;
  counters: Float64Array;
}

type Reader = (outcome: Outcome, seat: number) => number;

function share({ result }: Outcome, seat: number): number {
  if (result === UNDER_WAY || (result & (1 << seat)) === 0) return 0;
  if ((result & DRAWN) === 0) return 1;
  let ways = 0;
  for (let left = result & ~DRAWN; left !== 0; left &= left - 1) ways++;
  return 1 / Math.max(2, ways);
}

function readerOf(measure: string, { game, metrics }: RuleSet): Reader {
  const score: Reader = ({ scored, scores }, seat) => (scored ? scores[seat] : Number.NaN);
  const sign = lowestWins(game.objective) ? -1 : 1;
  const metric = metrics.findIndex(({ name }) => name === metricIn(measure));
  if (metric >= 0) {
    const { perPlayer } = metrics[metric];
    return ({ counters }, seat) => counters[metric * COUNTERS_PER_METRIC + (perPlayer ? seat : WHOLE_GAME)];
  }
  switch (measure) {
    case 'win':
      return (outcome, seat) => Number(share(outcome, seat) === 1);
    case 'draw':
      return ({ result }) => Number(result !== UNDER_WAY && (result & DRAWN) !== 0);
    case 'length':
      return ({ length }) => length;
    case 'score':
      return score;
    case 'margin':
      return (outcome, seat) => {
        let best = -Infinity;
        for (const [other, theirs] of outcome.scores.entries())
          if (other !== seat) best = Math.max(best, sign * theirs);
        return best === -Infinity ? Number.NaN : score(outcome, seat) - sign * best;
      };
    default:
      return share;
  }
}

/** No player can play for the edge of a seat, which is a figure of the rules. */
export const playable = (objective: Objective): Objective => (objective.measure === 'seatEdge' ? SHARE : objective);

export const isForWinning = ({ measure, direction }: Objective): boolean =>
  direction === 'maximize' && (measure === 'share' || measure === 'win');

/** What an outcome is worth to a seat, where more is better. NaN if it lacks the measure. */
export function worthFor(objective: Objective, ruleSet: RuleSet): Reader {
  const read = readerOf(objective.measure, ruleSet);
  return signOf(objective) > 0 ? read : (outcome, seat) => -read(outcome, seat);
}
