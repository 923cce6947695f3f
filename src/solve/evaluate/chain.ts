import { type Components, componentsOf } from '../components.js';
import type { Graph } from '../graph.js';

/** A graph with one choice at every node, so that a node's edges are `firstEdge[node]` up to the next node's. */
export interface Chain {
  graph: Pick<Graph, 'nodes' | 'firstEdge' | 'targets' | 'chances' | 'lengths' | 'counts' | 'width' | 'endings'>;
  /** The nodes that can be reached, as the game flows, which lets one sweep carry chances far. */
  order: Int32Array;
  /** Where in that order each component starts, and last its length. */
  starts: Int32Array;
  /** By node: whether any ending can still be reached. */
  canEnd: Uint8Array;
  /** By node, if those out of reach were left out: its number in the graph that was given. */
  originals: Int32Array | undefined;
}

/** A copy of the part within reach is worth its memory where that is less than this of the whole. */
const SMALL_PART = 1 / 2;

function renumbered(graph: Graph, originals: Int32Array): Chain['graph'] {
  const { width, endings } = graph;
  const nodes = originals.length;
  const choices = originals.map((original) => graph.firstChoice[original]);
  const numbers = new Int32Array(graph.nodes);
  const firstEdge = new Int32Array(nodes + 1);
  for (let node = 0; node < nodes; node++) {
    numbers[originals[node]] = node;
    firstEdge[node + 1] = firstEdge[node] + graph.firstEdge[choices[node] + 1] - graph.firstEdge[choices[node]];
  }
  const targets = new Int32Array(firstEdge[nodes]);
  const lengths = new Int32Array(targets.length);
  const chances = new Float64Array(targets.length);
  const counts = new Float64Array(nodes * width);
  for (let node = 0; node < nodes; node++) {
    const choice = choices[node];
    for (let edge = firstEdge[node], from = graph.firstEdge[choice]; edge < firstEdge[node + 1]; edge++, from++) {
      const target = graph.targets[from];
      targets[edge] = target < 0 ? target : numbers[target];
      chances[edge] = graph.chances[from];
      lengths[edge] = graph.lengths[from];
    }
    for (let column = 0; column < width; column++)
      counts[node * width + column] = graph.counts[choice * width + column];
  }
  return { nodes, firstEdge, targets, chances, lengths, counts, width, endings };
}

/** By component. */
function whichCanEnd(
  { firstChoice, firstEdge, targets }: Graph,
  { count, starts, flowing, of }: Components,
): Uint8Array {
  const canEnd = new Uint8Array(count);
  for (let at = 0; at < starts[count]; at++) {
    const node = flowing[at];
    const choice = firstChoice[node];
    for (let edge = firstEdge[choice]; canEnd[of[node]] === 0 && edge < firstEdge[choice + 1]; edge++)
      if (targets[edge] < 0 || canEnd[of[targets[edge]]]) canEnd[of[node]] = 1;
  }
  return canEnd;
}

/** Whether a graph with one choice at every node can get from its first node to where it cannot end. */
export function mayNeverEnd(graph: Graph): boolean {
  return whichCanEnd(graph, componentsOf(graph, 1)).includes(0);
}

export function chainOf(graph: Graph): Chain {
  const components = componentsOf(graph, 1);
  const { count, starts, flowing, of } = components;
  const componentCanEnd = whichCanEnd(graph, components);
  const reached = flowing.subarray(0, starts[count]).reverse();
  const hasUnusedChoices = graph.firstEdge.length > graph.nodes + 1;
  const isCopied = hasUnusedChoices || reached.length < SMALL_PART * graph.nodes;
  const order = isCopied ? reached.map((_, node) => node) : reached;
  const canEnd = new Uint8Array(isCopied ? reached.length : graph.nodes);
  for (let at = 0; at < order.length; at++) canEnd[order[at]] = componentCanEnd[of[reached[at]]];
  return {
    graph: isCopied ? renumbered(graph, reached) : graph,
    order,
    starts: starts.subarray(0, count + 1).map((_, component) => reached.length - starts[count - component]),
    canEnd,
    originals: isCopied ? reached : undefined,
  };
}
