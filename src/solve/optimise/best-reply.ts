import type { Components } from '../components.js';
import type { Gains } from '../goal.js';
import type { Graph } from '../graph.js';
import type { Sliced, Work } from '../work.js';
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

/**
 * The most that the one mover of a graph can get, with an endless game worth 0. Values rise from a floor that is surely
 * within reach, so a cycle can never hold up a value that no play achieves.
 */
export function* bestReply(
  graph: Graph,
  components: Components,
  gains: Gains,
  work: Work,
  task = 'Finding the best response',
): Sliced<{ values: Float64Array; picks: Int32Array }> {
  if (gains.mustEnd) return yield* bestEndingPlay(graph, components, gains, work, task);
  const values = new Values(graph, gains);
  const { ofNode } = values;
  const picks = new Int32Array(graph.nodes).fill(-1);
  const floor = gains.ofEnding.reduce((least, gain) => Math.min(least, gain), 0);
  yield* settle(graph, components, work, {
    task,
    enter(members) {
      findStayingPicks(graph, components, members, picks);
      for (const node of members) ofNode[node] = picks[node] < 0 ? floor : 0;
    },
    update(node) {
      const before = ofNode[node];
      ofNode[node] = values.improve(node, picks, 1);
      return ofNode[node] - before;
    },
  });
  return { values: ofNode, picks };
}
