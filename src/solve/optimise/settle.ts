import { type Components, membersOf } from '../components.js';
import type { Gains } from '../goal.js';
import type { Graph } from '../graph.js';
import type { Sliced, Work } from '../work.js';
import { SETTLED } from './values.js';

/** A graph to work out, and what to call that in the progress. */
export interface Problem {
  graph: Graph;
  components: Components;
  gains: Gains;
  work: Work;
  task: string;
}

/** By node: its worth, and its mover's choice. */
export type Reply = { values: Float64Array; picks: Int32Array };

export interface Settling {
  /** Called once for a component of several nodes, before its sweeps. */
  enter?(members: Int32Array): void;
  /** Works out each member again, and returns how far a value moved at most. */
  sweep(members: Int32Array): number;
  /** Called after each sweep of a component of several nodes. */
  swept?(members: Int32Array, sweeps: number, isLast: boolean): void;
  /** Sweeps after which a component is left as it is. */
  mostSweeps?: number;
}

function edgesOf({ firstChoice, endChoice, firstEdge }: Graph, members: Int32Array): number {
  let edges = 0;
  for (let at = 0; at < members.length; at++)
    edges += 8 + firstEdge[endChoice[members[at]]] - firstEdge[firstChoice[members[at]]];
  return edges;
}

/** A sweep, where `update` works out one node and returns how far its value moved. */
export const nodeByNode =
  (update: (node: number) => number): Settling['sweep'] =>
  (members) => {
    let moved = 0;
    for (let at = 0; at < members.length; at++) moved = Math.max(moved, update(members[at]));
    return moved;
  };

/**
 * Works back from the end of the game, sweeping each cycle of states until its values stand still. Several settlings
 * take each cycle in turn, while it is in the processor's cache.
 */
export function* settle(
  { graph, components, work, task }: Omit<Problem, 'gains'>,
  ...settlings: Settling[]
): Sliced<void> {
  let arithmetic = work.budget.arithmetic * settlings.length;
  for (let component = 0; component < components.count; component++) {
    const members = membersOf(components, component);
    const effort = edgesOf(graph, members);
    for (let turn = 0; turn < settlings.length; turn++) {
      const settling = settlings[turn];
      const mostSweeps = members.length === 1 ? 1 : (settling.mostSweeps ?? Infinity);
      if (members.length > 1) settling.enter?.(members);
      for (let sweeps = 0, moved = 1; moved > SETTLED && sweeps < mostSweeps; sweeps++) {
        moved = settling.sweep(members);
        if (members.length > 1) settling.swept?.(members, sweeps + 1, moved <= SETTLED);
        arithmetic -= effort;
        if (arithmetic < 0) work.refuse('it circles among many states for too long');
        if (work.isDue(effort / 64, task, components.starts[component], graph.nodes)) yield;
      }
    }
  }
}
