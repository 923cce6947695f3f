import type { Ending } from '../../engine/ending.js';
import type { Graph } from '../graph.js';
import type { Sliced, Work } from '../work.js';
import { type Chain, chainOf } from './chain.js';
import { lengthsOf } from './lengths.js';
import { visitsFor } from './visits.js';

/** All that can become of a game whose strategies are fixed. */
export interface Evaluation {
  endings: { ending: Ending; chance: number }[];
  neverEnds: number;
  /** The sums of chance × length and chance × length², over games that end. */
  lengthMoments: [number, number];
  /** By length; undefined where there are too many lengths to list. */
  lengthChances: number[] | undefined;
  /** The chance that was cut off. */
  tail: number;
  states: number;
  /** By column of the graph: the mean count in a game. Undefined if some games never end. */
  counts: number[] | undefined;
  /** By length, then by column: the mean count in the step from there. Only where it was asked for. */
  countsByLength?: number[][];
}

/** Sends an amount along every edge, and returns what enters each node, written over `entering`, and what reaches each ending. */
function passOn(
  { nodes, firstEdge, targets, chances, lengths, endings }: Chain['graph'],
  amount: (node: number, length: number) => number,
  entering: Float64Array,
) {
  entering.fill(0);
  const ended = new Float64Array(endings.length);
  for (let node = 0; node < nodes; node++) {
    for (let edge = firstEdge[node]; edge < firstEdge[node + 1]; edge++) {
      const sent = amount(node, lengths[edge]) * chances[edge];
      if (targets[edge] >= 0) entering[targets[edge]] += sent;
      else ended[~targets[edge]] += sent;
    }
  }
  return { entering, ended };
}

/** `given` has one choice at every node. Chances and moments come from linear equations, so cycles cost no accuracy. */
export function* evaluate(
  given: Graph,
  work: Work,
  countByLength = false,
): Sliced<Evaluation & { visits: Float64Array }> {
  const chain = chainOf(given);
  const { graph, originals } = chain;
  const flow = new Float64Array(graph.nodes).fill(1, 0, 1);
  const visits = yield* visitsFor(chain, flow, work);
  const neverEnds = flow.reduce((sum, stuck, node) => sum + (chain.canEnd[node] ? 0 : stuck), 0);
  // The same equations, fed with length in place of chance, sum the length so far over all visits, and then its square.
  const sofar = yield* visitsFor(chain, passOn(graph, (node, length) => visits[node] * length, flow).entering, work);
  const added = (node: number, length: number) => 2 * sofar[node] * length + visits[node] * length ** 2;
  const squares = yield* visitsFor(chain, passOn(graph, added, flow).entering, work);
  const overEndings = (amount: (node: number, length: number) => number) =>
    passOn(graph, amount, flow).ended.reduce((sum, value, index) => sum + (graph.endings[index] ? value : 0), 0);

  const { ended } = passOn(graph, (node) => visits[node], flow);
  const lengths = yield* lengthsOf(chain, work, countByLength);
  const { counts, width } = graph;
  const meanOf = (column: number) =>
    visits.reduce((sum, times, node) => sum + times * counts[node * width + column], 0);
  const visitsAsGiven = originals ? new Float64Array(given.nodes) : visits;
  for (const [node, original] of originals?.entries() ?? []) visitsAsGiven[original] = visits[node];
  return {
    endings: graph.endings.flatMap((ending, index) =>
      ending && ended[index] > 0 ? [{ ending, chance: ended[index] }] : [],
    ),
    neverEnds,
    lengthMoments: [
      overEndings((node, length) => sofar[node] + visits[node] * length),
      overEndings((node, length) => squares[node] + added(node, length)),
    ],
    lengthChances: lengths?.chances,
    tail: (lengths?.tail ?? 0) + (ended[graph.endings.indexOf(undefined)] ?? 0),
    states: given.nodes,
    counts: neverEnds > 0 ? undefined : Array.from({ length: width }, (_, column) => meanOf(column)),
    countsByLength: lengths?.counts,
    visits: visitsAsGiven,
  };
}
