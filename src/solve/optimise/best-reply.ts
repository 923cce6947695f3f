import { type Components, inFlowOrder } from '../components.js';
import type { Gains } from '../goal.js';
import type { Graph } from '../graph.js';
import type { Sliced, Work } from '../work.js';
import { clearPlay } from './clear-play.js';
import { bestEndingPlay } from './ending-play.js';
import { nodeByNode, type Problem, type Reply, type Settling, settle } from './settle.js';
import { Values } from './values.js';

/** Sets the pick of each member from which the mover can keep the game in the component for ever; -1 for the rest. */
function findStayingPicks(graph: Graph, { of }: Components, members: Int32Array, picks: Int32Array): void {
  const component = of[members[0]];
  const { firstChoice, endChoice, firstEdge, targets } = graph;
  const stays = (choice: number): boolean => {
    for (let edge = firstEdge[choice]; edge < firstEdge[choice + 1]; edge++) {
      if (targets[edge] < 0 || of[targets[edge]] !== component || picks[targets[edge]] < 0) return false;
    }
    return true;
  };
  for (let at = 0; at < members.length; at++) picks[members[at]] = 0;
  for (let shrinking = true; shrinking; ) {
    shrinking = false;
    for (let at = 0; at < members.length; at++) {
      const node = members[at];
      if (picks[node] < 0) continue;
      while (firstChoice[node] + picks[node] < endChoice[node] && !stays(firstChoice[node] + picks[node]))
        picks[node]++;
      if (firstChoice[node] + picks[node] < endChoice[node]) continue;
      picks[node] = -1;
      shrinking = true;
    }
  }
}

/**
 * Values rise from a floor that is surely within reach, so a cycle can never hold up a value that no play achieves.
 * Where the mover cannot stay in a component, every start leads to the same values, and a good guess saves the sweeps.
 */
function risingValues({ graph, components, gains }: Problem, guess?: (node: number) => number): Settling & Reply {
  const values = new Values(graph, gains);
  const { ofNode } = values;
  const picks = new Int32Array(graph.nodes).fill(-1);
  const floor = gains.ofEnding.reduce((least, gain) => Math.min(least, gain), 0);
  return {
    values: ofNode,
    picks,
    enter(members) {
      findStayingPicks(graph, components, members, picks);
      const guesses = guess !== undefined && members.every((node) => picks[node] < 0);
      for (let at = 0; at < members.length; at++) {
        const node = members[at];
        ofNode[node] = guesses ? guess(node) : picks[node] < 0 ? floor : 0;
      }
    },
    sweep: nodeByNode((node) => {
      const before = ofNode[node];
      ofNode[node] = values.improve(node, picks, 1);
      return Math.abs(ofNode[node] - before);
    }),
  };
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
  const clear = yield* clearPlay(problem);
  if (clear !== undefined) return clear;
  const rising = risingValues(problem);
  yield* settle(problem, rising);
  return rising;
}

/**
 * The values of the best reply in graphs that have the same components, for whoever has a guess at them and no use for
 * the play.
 */
export function* replyValues(problems: readonly (Problem & { guess(node: number): number })[]): Sliced<Float64Array[]> {
  const [first] = problems;
  const replies: Reply[] = [];
  if (first.gains.mustEnd) for (const problem of problems) replies.push(yield* bestEndingPlay(problem));
  else {
    const rising = problems.map((problem) => risingValues(problem, problem.guess));
    yield* settle({ ...first, components: inFlowOrder(first.components) }, ...rising);
    replies.push(...rising);
  }
  return replies.map(({ values }) => values);
}
