/** A solution's decisions, and what is best in each. */
import { integers } from '../explore/growing.js';
import { BOTH, NOBODY } from '../graph.js';
import { Move } from '../optimise/equilibrium.js';
import { weightsAt } from '../optimise/plays.js';
import { isEndless } from '../optimise/values.js';
import type { Solution } from '../solution.js';

/** Below this, a cost is rounding. */
const NO_COST = 1e-11;

/** A row for each position and each open seat that decides in it. */
export interface Decisions {
  nodes: Int32Array;
  seats: Int32Array;
}

export interface Advice {
  /** Printed actions with their weights, heaviest first. There are several only where both seats move at once. */
  best: [action: string, weight: number][];
  /** The objective, for the seat that moves. Null where no play is sure to end, and one must. */
  value: number | null;
  /** The best of the other actions, and what is lost by taking it this once. Null if there is none. */
  nextBest: string | null;
  cost: number | null;
}

export function decisionsOf({ solved: { graph } }: Solution): Decisions {
  const [nodes, seats] = [integers(), integers()];
  const add = (node: number, seat: number): void => {
    nodes.push(node);
    seats.push(seat);
  };
  for (let node = 0; node < graph.nodes; node++) {
    const mover = graph.movers[node];
    if (mover === BOTH) add(node, 0);
    if (mover !== NOBODY) add(node, mover === BOTH ? 1 : mover);
  }
  return { nodes: nodes.done(), seats: seats.done() };
}

export const hasChoice = ({ solved: { graph } }: Solution, node: number): boolean =>
  graph.endChoice[node] - graph.firstChoice[node] > 1;

/** By action: what the seat gains by it over the node's value, against the other seat's best play. */
function gainsOf({ solved, worth }: Solution, node: number, seat: number): number[] {
  const { graph, plays, values, valuesFor } = solved;
  const sign = seat === valuesFor ? 1 : -1;
  const gains: number[] = [];
  const other = plays.mixes.get(node)?.[1 - seat];
  if (other === undefined) {
    for (let choice = graph.firstChoice[node]; choice < graph.endChoice[node]; choice++) {
      worth.weigh(node, choice);
      gains.push(sign * (worth.gained - worth.leaving * values[node]));
    }
    return gains;
  }
  const { payoffs, columns } = new Move(worth, node).matrix(values[node]);
  payoffs.forEach((payoff, pair) => {
    const actions = [Math.floor(pair / columns), pair % columns];
    gains[actions[seat]] = (gains[actions[seat]] ?? 0) + sign * payoff * other[actions[1 - seat]];
  });
  return gains;
}

export function adviceAt(solution: Solution, node: number, seat: number): Advice {
  const { ruleSet, solved } = solution;
  const value = solution.valueAt(node, seat);
  if (value === null) return { best: [], value, nextBest: null, cost: null };
  const actions = solution.actionsAt(node, seat);
  const played = (weightsAt(solved.graph, solved.plays, node, seat) ?? []).sort(([, a], [, b]) => b - a);
  const best = played.map(([index, weight]): [string, number] => [ruleSet.print(actions[index]), weight]);
  const gains = gainsOf(solution, node, seat);
  for (const [index] of played) gains[index] = -Infinity;
  const next = gains.reduce((most, gain, index) => (gain > gains[most] ? index : most), 0);
  if (isEndless(gains[next])) return { best, value, nextBest: null, cost: null };
  const cost = -gains[next] < NO_COST ? 0 : -gains[next] * Math.abs(solved.goal.unit);
  return { best, value, nextBest: ruleSet.print(actions[next]), cost };
}
