/** An objective, as what each ending and each choice of a graph is worth to a seat. */
import { type Ending, shareOf } from '../engine/ending.js';
import { isRate, metricIn, type Objective, signOf } from '../engine/objective.js';
import type { Graph } from './graph.js';

/** More is better. Amounts are in a unit that keeps them near 1, which the solver's tolerances take for granted. */
export interface Gains {
  ofEnding: Float64Array;
  /** The mean gain in the step itself, where the objective adds up as the game goes. */
  ofChoice?: Float64Array;
  /** Whether only play that is sure to end counts. Otherwise an endless game is worth 0. */
  mustEnd?: boolean;
}

export interface Goal extends Gains {
  measure: string;
  seat: number;
  /** The objective's value is `zero + unit * gain`. The unit is negative where less is better. */
  unit: number;
  zero: number;
}

const SAME_SUM = 1e-9;

export const isScored = (measure: string): boolean => measure === 'score' || measure === 'margin';

export const marginOf = (scores: readonly number[], seat: number): number =>
  scores[seat] - Math.max(...scores.filter((_, other) => other !== seat));

/** What an ending adds to a measure. Between two, one that treats both alike is a draw, which keeps the shares' sum at 1. */
function amountOf(ending: Ending, measure: string, seat: number, players: number): number {
  const { drawn, seats, scores = [] } = ending;
  if (measure === 'share')
    return players === 1 ? shareOf(ending, seat) : 0.5 + (shareOf(ending, seat) - shareOf(ending, 1 - seat)) / 2;
  if (measure === 'win') return Number(!drawn && seats.includes(seat));
  if (measure === 'draw') return Number(drawn);
  if (measure === 'score') return scores[seat];
  return measure === 'margin' ? marginOf(scores, seat) : 0;
}

/** For a metric, the graph has counted that alone: once for the game, or once for each seat. */
function amountsByChoice(graph: Graph, measure: string, seat: number): Float64Array | undefined {
  const { firstEdge, chances, lengths, counts, width } = graph;
  if (measure !== 'length' && metricIn(measure) === undefined) return undefined;
  return new Float64Array(firstEdge.length - 1).map((_, choice) => {
    if (measure !== 'length') return counts[choice * width + (width === 1 ? 0 : seat)];
    let length = 0;
    for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++) length += chances[edge] * lengths[edge];
    return length;
  });
}

/** What the two seats' amounts add up to, if that is the same in every game, so that one's gain is the other's loss. */
export function constantSum(graph: Graph, measure: string): number | undefined {
  const sums = graph.endings.flatMap((ending) =>
    ending === undefined ? [] : amountOf(ending, measure, 0, 2) + amountOf(ending, measure, 1, 2),
  );
  const [first, second] = [0, 1].map((seat) => amountsByChoice(graph, measure, seat));
  const cancels = !first || !second || first.every((amount, choice) => Math.abs(amount + second[choice]) < SAME_SUM);
  return cancels && sums.every((sum) => Math.abs(sum - sums[0]) < SAME_SUM) ? (sums[0] ?? 0) : undefined;
}

const largest = (amounts: Float64Array | undefined): number =>
  amounts?.reduce((most, amount) => Math.max(most, Math.abs(amount)), 0) ?? 0;

/** `sum` is given where both seats play for the objective. An endless game then splits it evenly. */
export function goalOf(graph: Graph, objective: Objective, seat: number, players: number, sum?: number): Goal {
  const { measure } = objective;
  const zero = measure === 'share' ? 0.5 : (sum ?? 0) / 2;
  const ofEnding = Float64Array.from(graph.endings, (ending) =>
    ending === undefined ? 0 : amountOf(ending, measure, seat, players) - zero,
  );
  const ofChoice = amountsByChoice(graph, measure, seat);
  // A power of two divides without rounding.
  const size = isRate(measure) ? 1 : 2 ** Math.ceil(Math.log2(Math.max(largest(ofEnding), largest(ofChoice)) || 1));
  const unit = signOf(objective) * size;
  return {
    ofEnding: ofEnding.map((amount) => amount / unit),
    ofChoice: ofChoice?.map((amount) => amount / unit),
    mustEnd: !isRate(measure) && (sum === undefined || ofChoice !== undefined),
    measure,
    seat,
    unit,
    zero,
  };
}

/** The same goal, in the same game with some seats held to their play. */
export const gainsIn = (held: Graph, goal: Goal): Gains => ({
  ...goal,
  ofChoice: amountsByChoice(held, goal.measure, goal.seat)?.map((amount) => amount / goal.unit),
});

export const opposed = ({ ofEnding, ofChoice, mustEnd }: Gains): Gains => ({
  ofEnding: ofEnding.map((gain) => -gain),
  ofChoice: ofChoice?.map((gain) => -gain),
  mustEnd,
});
