import { type Components, inFlowOrder } from '../components.js';
import type { Gains } from '../goal.js';
import type { Graph } from '../graph.js';
import type { Sliced, Work } from '../work.js';
import { clearPlay } from './clear-play.js';
import { bestEndingPlay } from './ending-play.js';
import { settle } from './settle.js';
import { Values } from './values.js';

/** Sets the pick of each member from which the mover can keep the game in the component for ever; -1 for the rest. */
function findStayingPicks(graph: Graph, { of }: Components, members: Int32Array, picks: Int32Array): void {
  const component = of[members[0]];
  const { firstChoice, firstEdge, targets } = graph;
  const stays = (choice: number): boolean => {
    for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++) {
      if (targets[edge] < 0 || of[targets[edge]] !== component || picks[targets[edge]] < 0) return false;
    }
    return true;
  };
  for (const node of members) picks[node] = 0;
  for (let shrinking = true; shrinking; ) {
    shrinking = false;
    for (const node of members) {
      if (picks[node] < 0) continue;
      while (firstChoice[node] + picks[node] < firstChoice[node + 1] && !stays(firstChoice[node] + picks[node]))
        picks[node]++;
      if (firstChoice[node] + picks[node] < firstChoice[node + 1]) continue;
      picks[node] = -1;
      shrinking = true;
    }
  }
}

type Reply = Sliced<{ values: Float64Array; picks: Int32Array }>;

/**
 * Values rise from a floor that is surely within reach, so a cycle can never hold up a value that no play achieves.
 * Where the mover cannot stay in a component, every start leads to the same values, and a good guess saves the sweeps.
 */
function* risingValues(
  graph: Graph,
  components: Components,
  gains: Gains,
  work: Work,
  task: string,
  guess?: (node: number) => number,
): Reply {
  const values = new Values(graph, gains);
  const { ofNode } = values;
  const picks = new Int32Array(graph.nodes).fill(-1);
  const floor = gains.ofEnding.reduce((least, gain) => Math.min(least, gain), 0);
  yield* settle(graph, components, work, {
    task,
    enter(members) {
      findStayingPicks(graph, components, members, picks);
      if (guess !== undefined && members.every((node) => picks[node] < 0))
        for (const node of members) ofNode[node] = guess(node);
      else for (const node of members) ofNode[node] = picks[node] < 0 ? floor : 0;
    },
    update(node) {
      const before = ofNode[node];
      ofNode[node] = values.improve(node, picks, 1);
      return Math.abs(ofNode[node] - before);
    },
  });
  return { values: ofNode, picks };
}

/** The most that the one mover of a graph can get, with an endless game worth 0. */
export function* bestReply(
  graph: Graph,
  components: Components,
  gains: Gains,
  work: Work,
  task = 'Finding the best response',
): Reply {
  if (gains.mustEnd) return yield* bestEndingPlay(graph, components, gains, work, task);
  const clear = yield* clearPlay(graph, components, gains, work, task);
  return clear ?? (yield* risingValues(graph, components, gains, work, task));
}

/** The values of the best reply, for whoever has a guess at them and no use for its play. */
export function* replyValues(
  graph: Graph,
  components: Components,
  gains: Gains,
  work: Work,
  task: string,
  guess: (node: number) => number,
): Sliced<Float64Array> {
  if (gains.mustEnd) return (yield* bestEndingPlay(graph, components, gains, work, task)).values;
  return (yield* risingValues(graph, inFlowOrder(components), gains, work, task, guess)).values;
}
