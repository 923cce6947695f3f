import { type Components, inFlowOrder } from '../components.js';
import type { Gains } from '../goal.js';
import type { Graph } from '../graph.js';
import type { Sliced, Work } from '../work.js';
import { clearPlay } from './clear-play.js';
import { bestEndingPlay } from './ending-play.js';
import { type Problem, type Reply, settle } from './settle.js';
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
 * Values rise from a floor that is surely within reach, so a cycle can never hold up a value that no play achieves.
 * Where the mover cannot stay in a component, every start leads to the same values, and a good guess saves the sweeps.
 */
function* risingValues(problem: Problem, guess?: (node: number) => number): Sliced<Reply> {
  const { graph, components, gains } = problem;
  const values = new Values(graph, gains);
  const { ofNode } = values;
  const picks = new Int32Array(graph.nodes).fill(-1);
  const floor = gains.ofEnding.reduce((least, gain) => Math.min(least, gain), 0);
  yield* settle(problem, {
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
  task: string,
): Sliced<Reply> {
  const problem = { graph, components, gains, work, task };
  if (gains.mustEnd) return yield* bestEndingPlay(problem);
  return (yield* clearPlay(problem)) ?? (yield* risingValues(problem));
}

/** The values of the best reply, for whoever has a guess at them and no use for its play. */
export function* replyValues(problem: Problem, guess: (node: number) => number): Sliced<Float64Array> {
  if (problem.gains.mustEnd) return (yield* bestEndingPlay(problem)).values;
  return (yield* risingValues({ ...problem, components: inFlowOrder(problem.components) }, guess)).values;
}
